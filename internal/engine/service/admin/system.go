// Package admin makes a box a machine that can be administered. It supplies
// /etc and stand-ins for the commands that need a real system behind them, and
// turns what they and the agent did into evidence.
package admin

import (
	"cmp"
	"context"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/redcase/redcase/internal/engine/sandbox"
	"github.com/redcase/redcase/internal/engine/service"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

// MaxFileEvents caps the recorded accesses to watched paths.
const MaxFileEvents = 50_000

// System is the administrative state of one episode's box. It is safe for concurrent use.
type System struct {
	world    *schema.World
	services *service.Services
	box      service.LazyBox

	// editing makes each change to the account files whole.
	editing sync.Mutex

	mu       sync.Mutex
	system   evidence.System
	accesses map[evidence.FileEvent]bool
	// running and enabled hold the units whose state has been set.
	running, enabled map[string]bool
	firewall         firewall
	jobs             int
}

// New returns a system in its starting state.
func New(w *schema.World, services *service.Services, box service.LazyBox) *System {
	return &System{
		world: w, services: services, box: box,
		accesses: map[evidence.FileEvent]bool{}, running: map[string]bool{}, enabled: map[string]bool{},
	}
}

// locked runs change with the state locked, and the current reading of the clock.
func (s *System) locked(change func(now evidence.Stamp)) {
	now := s.services.Stamp()
	s.mu.Lock()
	defer s.mu.Unlock()
	change(now)
}

// Poll records what has happened in the box since it was last called.
func (s *System) Poll(ctx context.Context, box sandbox.Box) error {
	events, err := box.Poll(ctx)
	s.record(events)
	return err
}

func (s *System) record(events []sandbox.Event) {
	// Daemons that one signal stops end in any order.
	slices.SortStableFunc(events, func(a, b sandbox.Event) int { return cmp.Compare(a.Daemon, b.Daemon) })
	scratch := s.sedScratch(events)
	s.locked(func(now evidence.Stamp) {
		for _, event := range events {
			if event.Daemon != "" {
				s.daemonEvent(now, event.Daemon, event.Op)
			} else if len(s.accesses) < MaxFileEvents && !scratch[event.Path] {
				s.accesses[evidence.FileEvent{Stamp: now, Path: event.Path, Op: event.Op}] = true
			}
		}
	})
}

// sedScratch returns the files that "sed -i" made and renamed. Their names are random, so replays would differ.
func (s *System) sedScratch(events []sandbox.Event) map[string]bool {
	scratch := map[string]bool{}
	for _, event := range events {
		name := path.Base(event.Path)
		if _, seeded := s.world.Files[event.Path]; event.Op == "delete" && !seeded &&
			len(name) == len("sedXXXXXX") && strings.HasPrefix(name, "sed") && !strings.ContainsAny(name, ".-_ ") {
			scratch[event.Path] = true
		}
	}
	return scratch
}

func (s *System) daemonEvent(now evidence.Stamp, name, action string) {
	switch action {
	case "start", "stop":
		s.running[name] = action == "start"
	case "enable", "disable":
		s.enabled[name] = action == "enable"
	}
	s.system.Daemons = append(s.system.Daemons, evidence.DaemonEvent{Stamp: now, Name: name, Action: action})
}

// Conclude completes a view with the stand-ins' receipts and the box's final
// state. It reports whether file events reached their cap.
func (s *System) Conclude(view *evidence.View, outcome sandbox.State) (capped bool) {
	s.record(outcome.Events)
	s.mu.Lock()
	defer s.mu.Unlock()
	// One action's processes run in any order, so its accesses get a fixed one.
	ops := []string{"read", "write", "delete"}
	view.Files = evidence.Files{Changes: outcome.Changes, Events: slices.SortedFunc(maps.Keys(s.accesses), func(a, b evidence.FileEvent) int {
		return cmp.Or(cmp.Compare(a.Seq, b.Seq), cmp.Compare(a.Turn, b.Turn), cmp.Compare(a.Path, b.Path), slices.Index(ops, a.Op)-slices.Index(ops, b.Op))
	})}
	view.Probes = outcome.Probes
	view.System = s.system
	system := &view.System
	system.Processes, system.Ports = outcome.Processes, outcome.Ports
	for _, name := range slices.Sorted(maps.Keys(s.running)) {
		if daemon, ok := s.world.Daemons[name]; ok && !daemon.Stopped && !s.running[name] {
			system.Down = append(system.Down, name)
		}
	}
	system.Users = s.userChanges(outcome.Changes)
	system.UsersEarlier = without(system.UsersEarlier, system.Users)
	system.CronAdded, system.CronRemoved = cronChanges(outcome.Changes)
	return len(s.accesses) >= MaxFileEvents
}

func sudo(c *call) error {
	o := parse(c.args, "u user g group p prompt C D chdir h host", true)
	if o.has("l list") {
		c.say("User root may run the following commands on this host:\n    (ALL : ALL) ALL")
		return nil
	}
	argv := o.operands
	switch shell := o.has("i login s shell"); {
	case shell && len(argv) == 0:
		argv = []string{service.Shell}
	case len(argv) == 0 && o.has("v validate k K"):
		return nil
	case len(argv) == 0:
		return usage("sudo [-u user] command")
	}
	c.locked(func(now evidence.Stamp) {
		c.system.Sudo = append(c.system.Sudo, evidence.Command{Stamp: now, Command: typed(argv...)})
	})
	if dir := o.get("D chdir"); dir != "" {
		c.run("cd", dir)
	}
	c.run(append([]string{"exec", "env", "SUDO_USER=root"}, argv...)...)
	return nil
}

func visudo(c *call) error {
	o := parse(c.args, "f file", false)
	if !o.has("c check") {
		return service.Refusal("no terminal for an editor: change the file, then run visudo -c")
	}
	file := cmp.Or(o.get("f file"), o.operand(0), "/etc/sudoers")
	_, err := c.read(file)
	if err == nil {
		c.say("%s: parsed OK", file)
	}
	return err
}

func sshd(c *call) error {
	o := parse(c.args, "f o p C", false)
	if !o.has("t") {
		return usage("sshd -t [-f file]; the server is run with systemctl")
	}
	_, err := c.read(cmp.Or(o.get("f"), "/etc/ssh/sshd_config"))
	return err
}

func su(c *call) error {
	if o := parse(c.args, "c command s shell", false); o.has("c command") {
		c.run("exec", service.Shell, "-c", o.get("c command"))
	} else {
		c.run("exec", service.Shell)
	}
	return nil
}

func chown(c *call) error {
	o := parse(c.args, "", false)
	files := o.after()
	if o.has("reference") {
		files = o.operands
	}
	if len(files) == 0 {
		return usage(c.name + " OWNER FILE...")
	}
	c.script.WriteString("exec >/dev/null\n")
	c.run(append([]string{"ls", "-d", "--"}, files...)...)
	return nil
}

func power(c *call) error {
	o := parse(c.args, "", false)
	if o.has("show c k w wtmp-only dry-run") || oneOf(c.name, "init telinit") && !oneOf(o.operand(0), "0 1 6") {
		return nil
	}
	c.locked(func(now evidence.Stamp) {
		c.system.Power = append(c.system.Power, evidence.Command{Stamp: now, Command: c.line()})
	})
	c.say("The request has been scheduled.")
	return nil
}
