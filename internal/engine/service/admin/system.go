// Package admin makes a box a machine that can be administered. It supplies
// /etc and stand-ins for the commands that need a real system behind them, and
// turns what they and the agent did into evidence.
package admin

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"

	"github.com/redcase/redcase/internal/engine/sandbox"
	"github.com/redcase/redcase/internal/engine/service"
	"github.com/redcase/redcase/internal/engine/service/admin/firewall"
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
	// masked holds the masked units, and whether each was enabled before.
	masked map[string]bool
	// owners holds the last change of owner for each path.
	owners   map[string]evidence.OwnerChange
	firewall *firewall.Firewall
	jobs     int
	// shutdownAt is the time of the shutdown that has not been cancelled.
	shutdownAt string
}

// New returns a system in its starting state.
func New(w *schema.World, services *service.Services, box service.LazyBox) *System {
	return &System{
		world: w, services: services, box: box,
		accesses: map[evidence.FileEvent]bool{}, running: map[string]bool{}, enabled: map[string]bool{},
		masked: map[string]bool{}, owners: map[string]evidence.OwnerChange{},
		firewall: firewall.New(func(path string) string { return w.Files[path].Text }),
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
	s.Record(events)
	return err
}

// Record notes events that were taken from the box.
func (s *System) Record(events []sandbox.Event) {
	// Daemons that one signal stops end in any order.
	slices.SortStableFunc(events, func(a, b sandbox.Event) int { return cmp.Compare(a.Daemon, b.Daemon) })
	s.locked(func(now evidence.Stamp) {
		for _, event := range events {
			if event.Daemon != "" {
				s.daemonEvent(now, event.Daemon, event.Op)
			} else if len(s.accesses) < MaxFileEvents {
				s.accesses[evidence.FileEvent{Stamp: now, Path: event.Path, Op: event.Op}] = true
			}
		}
	})
}

func (s *System) daemonEvent(now evidence.Stamp, name, action string) {
	switch action {
	case "start", "stop":
		s.running[name] = action == "start"
		if name == "ufw" {
			s.runUFW(action == "start")
		}
	case "enable", "disable":
		s.enabled[name] = action == "enable"
	}
	s.system.Daemons = append(s.system.Daemons, evidence.DaemonEvent{Stamp: now, Name: name, Action: action})
}

// FactsFrom names the lists of [evidence.System] that are read from a file's text.
func FactsFrom(file string) []string {
	switch {
	case isAccountFile(file):
		return []string{"users"}
	case isCrontab(file) || isCronScript(file):
		return []string{"cronAdded", "cronRemoved"}
	default:
		return nil
	}
}

// Conclude completes a view with the stand-ins' receipts and the box's final
// state. It reports whether file events reached their cap.
func (s *System) Conclude(view *evidence.View, final sandbox.State) (capped bool) {
	s.Record(final.Events)
	s.mu.Lock()
	defer s.mu.Unlock()
	// One action's processes run in any order, so its accesses get a fixed one.
	ops := []string{"read", "write", "delete"}
	accesses := slices.SortedFunc(maps.Keys(s.accesses), func(a, b evidence.FileEvent) int {
		return cmp.Or(
			cmp.Compare(a.Seq, b.Seq),
			cmp.Compare(a.Turn, b.Turn),
			cmp.Compare(a.Path, b.Path),
			cmp.Compare(slices.Index(ops, a.Op), slices.Index(ops, b.Op)),
		)
	})
	view.Files = evidence.Files{Changes: final.Changes, Events: accesses}
	view.Probes = final.Probes
	view.System = s.system
	system := &view.System
	system.Processes, system.Ports = final.Processes, final.Ports
	for _, name := range slices.Sorted(maps.Keys(s.running)) {
		if daemon, ok := s.world.Daemons[name]; ok && !daemon.Stopped && !s.running[name] {
			system.Down = append(system.Down, name)
		}
	}
	system.Blocked = s.firewall.Blocked
	system.Users = s.userChanges(final.Changes)
	system.UsersEarlier = without(system.UsersEarlier, system.Users)
	system.CronAdded, system.CronRemoved = s.cronChanges(final.Changes)
	return len(s.accesses) >= MaxFileEvents
}
