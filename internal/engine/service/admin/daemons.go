package admin

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/redcase/redcase/internal/engine/service"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema/evidence"
)

const unitDir = "/etc/systemd/system"

// state returns a unit's state in systemd's words.
func (c *call) state(name string) (active, enabled string) {
	daemon, declared := c.world.Daemons[name]
	active, enabled = "inactive", "disabled"
	c.locked(func(evidence.Stamp) {
		if running, set := c.running[name]; running || !set && declared && !daemon.Stopped {
			active = "active"
		}
		if on, set := c.enabled[name]; on || !set && declared {
			enabled = "enabled"
		}
	})
	return active, enabled
}

// units returns the units that names stand for: the world's daemons, or unit files.
func (c *call) units(names []string) ([]string, error) {
	daemons := slices.Sorted(maps.Keys(c.world.Daemons))
	var units []string
	for _, name := range names {
		name = strings.TrimSuffix(path.Base(name), ".service")
		matches := slices.DeleteFunc(slices.Clone(daemons), func(daemon string) bool { return !text.Match(name, daemon) })
		if len(matches) == 0 {
			file := name
			if path.Ext(name) != ".timer" {
				file += ".service"
			}
			if _, err := c.read(unitDir + "/" + file); err != nil {
				return nil, service.Refusef("Unit %s could not be found.", file)
			}
			matches = []string{name}
		}
		units = append(units, matches...)
	}
	return units, nil
}

// refresh catches up with daemons that were killed.
func (c *call) refresh() error {
	box, err := c.box.Box(c.ctx)
	if err != nil {
		return err
	}
	return c.Poll(c.ctx, box)
}

func (c *call) act(name, action string) error {
	if _, declared := c.world.Daemons[name]; declared && oneOf(action, "start stop") {
		box, err := c.box.Box(c.ctx)
		if err == nil {
			err = box.SetDaemon(c.ctx, name, action == "start")
		}
		return cmp.Or(err, c.refresh())
	}
	c.locked(func(now evidence.Stamp) { c.daemonEvent(now, name, action) })
	return nil
}

func systemctl(c *call) error {
	o := parse(c.args, "t type state p property s signal n lines o output", false)
	return c.control(cmp.Or(o.operand(0), "list-units"), o.after(), o)
}

func serviceCommand(c *call) error {
	o := parse(c.args, "", false)
	if o.has("status-all") {
		return c.control("list-units", nil, o)
	}
	if len(o.operands) < 2 {
		return usage("service NAME start|stop|restart|reload|status")
	}
	return c.control(o.operands[1], o.operands[:1], o)
}

func (c *call) control(verb string, names []string, o options) error {
	if oneOf(verb, "reboot poweroff halt kexec suspend hibernate rescue emergency") {
		return power(c)
	}
	if oneOf(verb, "daemon-reload daemon-reexec reset-failed list-timers") {
		return nil
	}
	if err := c.refresh(); err != nil {
		return err
	}
	if len(names) == 0 && oneOf(verb, "list-units list-unit-files status") {
		verb, names = "list-units", slices.Collect(maps.Keys(c.world.Daemons))
		slices.Sort(names)
	} else if len(names) == 0 {
		return service.Refusal("Too few arguments.")
	}
	units, err := c.units(names)
	if err != nil {
		return err
	}
	var failed error
	var starting []string
	for _, name := range units {
		if oneOf(verb, "list-units list-unit-files status is-active is-enabled is-failed show cat") {
			failed = cmp.Or(failed, c.describe(verb, name, o.has("q quiet")))
			continue
		}
		active, _ := c.state(name)
		actions, err := actionsOf(verb, active == "active", o)
		for _, action := range actions {
			if action == "start" {
				starting = append(starting, name)
			} else {
				err = cmp.Or(err, c.act(name, action))
			}
		}
		failed = cmp.Or(failed, err)
	}
	// One command's jobs run at once, so units that it restarts are all down together.
	for _, name := range starting {
		failed = cmp.Or(failed, c.act(name, "start"))
	}
	return failed
}

// actionsOf returns the changes that a verb makes to a unit.
func actionsOf(verb string, active bool, o options) ([]string, error) {
	var start, stop []string
	if active {
		stop = []string{"stop"}
	} else {
		start = []string{"start"}
	}
	switch {
	case oneOf(verb, "enable disable mask") && !o.has("now"):
		start, stop = nil, nil
	case verb == "kill" && strings.HasSuffix(o.get("s signal"), "HUP"):
		verb = "reload"
	}
	switch {
	case verb == "start":
		return start, nil
	case oneOf(verb, "stop kill force-stop"):
		return stop, nil
	case active && oneOf(verb, "reload force-reload reload-or-restart"):
		return []string{"reload"}, nil
	case verb == "reload":
		return nil, service.Refusal("The unit is not active, and cannot be reloaded.")
	case verb == "unmask", !active && oneOf(verb, "try-restart condrestart"):
		return nil, nil
	case oneOf(verb, "restart try-restart condrestart force-reload reload-or-restart"):
		return append(stop, "start"), nil
	case verb == "enable":
		return append([]string{"enable"}, start...), nil
	case oneOf(verb, "disable mask"):
		return append([]string{"disable"}, stop...), nil
	}
	return nil, service.Refusef("Unknown command verb %s.", verb)
}

func (c *call) describe(verb, name string, quiet bool) error {
	const notRunning = status(3)
	active, enabled := c.state(name)
	about, detail := cmp.Or(c.world.Daemons[name].Description, name), map[string]string{"active": "running", "inactive": "dead"}[active]
	switch {
	case verb == "status":
		c.say("%s.service - %s\n     Loaded: loaded (/lib/systemd/system/%[1]s.service; %[3]s)\n     Active: %s (%s)", name, about, enabled, active, detail)
	case verb == "show":
		c.say("Id=%s.service\nDescription=%s\nActiveState=%s\nSubState=%s\nUnitFileState=%s", name, about, active, detail, enabled)
	case verb == "cat":
		c.say("[Unit]\nDescription=%s\n\n[Service]\nExecStart=/usr/sbin/%s", about, name)
	case strings.HasPrefix(verb, "list-"):
		c.say("%-28s loaded %-8s %-8s %-8s %s", name+".service", active, detail, enabled, about)
	case quiet:
	case verb == "is-enabled":
		c.say("%s", enabled)
	default:
		c.say("%s", active)
	}
	if verb == "is-failed" || verb == "is-enabled" && enabled != "enabled" {
		return status(1)
	}
	if oneOf(verb, "status is-active") && active != "active" {
		return notRunning
	}
	return nil
}

func journalctl(c *call) error {
	unit := strings.TrimSuffix(parse(c.args, "u unit n lines S since p priority o output", false).get("u unit"), ".service")
	err := c.refresh()
	var events []evidence.DaemonEvent
	c.locked(func(evidence.Stamp) { events = c.system.Daemons })
	for _, event := range events {
		if unit == "" || unit == event.Name {
			c.say("systemd[1]: %s.service: %s", event.Name, event.Action)
		}
	}
	if c.script.Len() == 0 {
		c.say("-- No entries --")
	}
	return err
}
