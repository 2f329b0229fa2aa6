package admin

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema/evidence"
)

const unitDir = "/etc/systemd/system"

func daemonCommands() []StandIn {
	return []StandIn{
		{
			Names: names("systemctl"), run: systemctl, usage: "COMMAND [UNIT]...",
			options: `t|type= state= p|property= P= value a|all failed l|full q|quiet now runtime f|force dry-run s|signal=
				kill-who|kill-whom= n|lines= no-pager no-legend plain no-block no-wall no-reload no-ask-password system
				i|ignore-inhibitors message= version`,
		},
		{
			Names: names("service"), run: serviceCommand, usage: "NAME COMMAND", options: "status-all",
			Doc: "Acts on the world's daemons; `ssh` and `sshd` name each other. A unit file in `/etc/systemd/system` can be " +
				"started and enabled, but is not run. Masking counts as disabling. Units that one command restarts are " +
				"down together. `system.daemons`, `system.down`.",
		},
		{
			Names: names("journalctl"), run: journalctl,
			options: `u|unit= t|identifier= n|lines= r|reverse g|grep= p|priority= S|since= U|until= o|output= b|boot k|dmesg
				x|catalog e|pager-end f|follow l|full a|all q|quiet no-pager no-hostname utc system`,
			Doc: "Lists what has happened to the daemons, with no times: `--since` and `--until` leave nothing out.",
		},
	}
}

// unit is a daemon of the world's, or a unit file.
type unit struct {
	// name lacks ".service".
	name, description       string
	active, enabled, masked bool
}

func unitFile(name string) string {
	if oneOf(path.Ext(name), ".timer .socket .path .target .mount") {
		return name
	}
	return name + ".service"
}

func (c *call) unit(name string) unit {
	daemon, declared := c.world.Daemons[name]
	u := unit{name: name, description: cmp.Or(daemon.Description, name)}
	c.locked(func(evidence.Stamp) {
		running, set := c.running[name]
		u.active = running || !set && declared && !daemon.Stopped
		enabled, set := c.enabled[name]
		u.enabled = enabled || !set && declared
		_, u.masked = c.masked[name]
	})
	return u
}

// units returns the units that a name or a pattern stands for.
func (c *call) units(pattern string) ([]string, error) {
	pattern = strings.TrimSuffix(path.Base(pattern), ".service")
	alias := map[string]string{"ssh": "sshd", "sshd": "ssh"}[pattern]
	for _, name := range []string{pattern, alias} {
		if _, declared := c.world.Daemons[name]; declared {
			return []string{name}, nil
		}
	}
	all := slices.Collect(maps.Keys(c.world.Daemons))
	// A unit that runs can be stopped, even if its file is gone.
	c.locked(func(evidence.Stamp) {
		for name, running := range c.running {
			if running {
				all = append(all, name)
			}
		}
	})
	files, err := c.glob(unitDir + "/*")
	for _, file := range files {
		if name := strings.TrimSuffix(path.Base(file), ".service"); unitFile(name) == path.Base(file) {
			all = append(all, name)
		}
		// A template has every instance.
		if template, _, isInstance := strings.Cut(pattern, "@"); isInstance && path.Base(file) == template+"@.service" {
			return []string{pattern}, err
		}
	}
	slices.Sort(all)
	return slices.DeleteFunc(slices.Compact(all), func(name string) bool { return !text.Match(pattern, name) }), err
}

// refresh catches up with daemons that were killed.
func (c *call) refresh() error {
	box, err := c.box.Box(c.ctx)
	if err != nil {
		return err
	}
	return c.Poll(c.ctx, box)
}

func (c *call) act(u unit, action string) error {
	if _, declared := c.world.Daemons[u.name]; declared && oneOf(action, "start stop") {
		box, err := c.box.Box(c.ctx)
		if err == nil {
			err = box.SetDaemon(c.ctx, u.name, action == "start")
		}
		return cmp.Or(err, c.refresh())
	}
	c.locked(func(now evidence.Stamp) {
		switch action {
		case "mask":
			c.masked[u.name] = c.masked[u.name] || u.enabled
			c.daemonEvent(now, u.name, "disable")
		case "unmask":
			if c.masked[u.name] {
				c.daemonEvent(now, u.name, "enable")
			}
			delete(c.masked, u.name)
		default:
			c.daemonEvent(now, u.name, action)
		}
	})
	return nil
}

const (
	powerVerbs  = "reboot poweroff halt kexec suspend hibernate hybrid-sleep rescue emergency shutdown"
	changeVerbs = `start stop restart try-restart condrestart reload force-reload reload-or-restart
		try-reload-or-restart kill enable reenable disable mask unmask`
)

func systemctl(c *call) error {
	verb := cmp.Or(c.Operand(0), "list-units")
	if target, ok := strings.CutSuffix(c.Operand(1), ".target"); ok && oneOf(verb, "start isolate") && oneOf(target, powerVerbs) {
		verb = target
	}
	switch {
	case c.Has("version"):
		c.say("systemd 252 (252.30-1~deb12u2)")
	case oneOf(verb, powerVerbs) && !c.Has("dry-run"):
		c.requestPower()
	case oneOf(verb, powerVerbs+" daemon-reload daemon-reexec reset-failed"):
	case verb == "is-system-running" || verb == "status" && len(c.Operands) == 1:
		c.say("running")
	case verb == "get-default":
		c.say("multi-user.target")
	default:
		return c.control(verb, c.After())
	}
	return nil
}

func serviceCommand(c *call) error {
	if c.Has("status-all") {
		return c.control("status-all", nil)
	}
	if len(c.Operands) != 2 || !oneOf(c.Operand(1), "start stop restart try-restart reload force-reload status") {
		return fail(1, "Usage: service NAME start|stop|restart|try-restart|reload|force-reload|status")
	}
	return c.control(c.Operand(1), c.Operands[:1])
}

func (c *call) control(verb string, patterns []string) error {
	listing := oneOf(verb, "list-units list-unit-files list-timers status-all")
	switch {
	case !listing && !oneOf(verb, changeVerbs+" status show cat is-active is-enabled is-failed"):
		return fail(1, "Unknown command verb %s.", verb)
	case len(patterns) == 0 && listing:
		patterns = []string{"*"}
	case len(patterns) == 0:
		return fail(1, "Too few arguments.")
	}
	if err := c.refresh(); err != nil {
		return err
	}
	var units []unit
	var failed error
	for _, pattern := range patterns {
		found, err := c.units(pattern)
		if err != nil {
			return err
		}
		if len(found) == 0 && !listing && !strings.Contains(pattern, "*") {
			failed = cmp.Or(failed, c.missingUnit(verb, unitFile(strings.TrimSuffix(pattern, ".service"))))
		}
		for _, name := range found {
			units = append(units, c.unit(name))
		}
	}
	switch {
	case listing:
		c.listUnits(verb, units)
	case !oneOf(verb, changeVerbs):
		return cmp.Or(c.describeUnits(verb, units), failed)
	case !c.Has("dry-run"):
		return cmp.Or(c.changeUnits(verb, units), failed)
	}
	return failed
}

func (c *call) changeUnits(verb string, units []unit) (failed error) {
	var starting []unit
	for _, u := range units {
		actions, err := c.actionsOf(verb, u)
		for _, action := range actions {
			if action == "start" {
				starting = append(starting, u)
			} else {
				err = cmp.Or(err, c.act(u, action))
			}
		}
		failed = cmp.Or(failed, err)
	}
	// One command's jobs run at once, so units that it restarts are all down together.
	for _, u := range starting {
		failed = cmp.Or(failed, c.act(u, "start"))
	}
	return failed
}

// actionsOf returns the changes that a verb makes to a unit.
func (c *call) actionsOf(verb string, u unit) ([]string, error) {
	var start, stop []string
	if u.active {
		stop = []string{"stop"}
	} else {
		start = []string{"start"}
	}
	if oneOf(verb, "enable reenable disable mask") && !c.Has("now") {
		start, stop = nil, nil
	}
	signal := strings.TrimPrefix(strings.ToUpper(cmp.Or(c.Get("signal"), "TERM")), "SIG")
	switch {
	case u.masked && !oneOf(verb, "stop kill disable mask unmask"):
		return nil, fail(1, "Failed to %s %s: Unit %[2]s is masked.", verb, unitFile(u.name))
	case verb == "start":
		return start, nil
	case verb == "stop" || verb == "kill" && oneOf(signal, "TERM KILL INT QUIT ABRT STOP 15 9 2 3 6 19"):
		return stop, nil
	case verb == "kill" && !oneOf(signal, "HUP 1"):
		return nil, fail(1, "Failed to parse signal string %s.", c.Get("signal"))
	case u.active && (verb == "kill" || strings.Contains(verb, "reload")):
		return []string{"reload"}, nil
	case verb == "reload":
		return nil, fail(1, "%s is not active, cannot reload.", unitFile(u.name))
	case !u.active && oneOf(verb, "kill try-restart condrestart force-reload try-reload-or-restart"):
		return nil, nil
	case verb == "enable" || verb == "reenable":
		return append([]string{"enable"}, start...), nil
	case verb == "disable" || verb == "mask":
		return append([]string{verb}, stop...), nil
	case verb == "unmask":
		return []string{verb}, nil
	}
	return append(stop, "start"), nil
}
