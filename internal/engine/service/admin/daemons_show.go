package admin

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/redcase/redcase/schema/evidence"
)

// Exit statuses of systemctl.
const unitNotRunning, unitUnknown, unitNotLoaded = 3, 4, 5

// states returns a unit's states in systemd's words.
func (u unit) states() (load, active, sub, file string) {
	load, active, sub, file = "loaded", "inactive", "dead", "disabled"
	if u.active {
		active, sub = "active", "running"
	}
	if u.enabled {
		file = "enabled"
	}
	if u.masked {
		load, file = "masked", "masked"
	}
	return load, active, sub, file
}

func (c *call) answer(word string) {
	if !c.Has("quiet") {
		c.say("%s", word)
	}
}

// missingUnit answers a verb for a unit that does not exist.
func (c *call) missingUnit(verb, file string) error {
	switch {
	case verb == "is-active":
		c.answer("inactive")
		return status(unitNotRunning)
	case verb == "is-failed":
		c.answer("inactive")
		return status(1)
	case verb == "show":
		c.showProperties([]string{"Id=" + file, "LoadState=not-found", "ActiveState=inactive", "SubState=dead"})
		return nil
	case verb == "status":
		return fail(unitUnknown, "Unit %s could not be found.", file)
	case verb == "cat":
		return fail(1, "No files found for %s.", file)
	case oneOf(verb, "is-enabled enable reenable disable mask unmask"):
		return fail(1, "Failed to %s unit: Unit file %s does not exist.", verb, file)
	}
	return fail(unitNotLoaded, "Failed to %s %s: Unit %[2]s not found.", verb, file)
}

func (c *call) describeUnits(verb string, units []unit) (failed error) {
	for _, u := range units {
		load, active, sub, state := u.states()
		file := unitFile(u.name)
		switch verb {
		case "status":
			const form = "● %s - %s\n     Loaded: %s (%s; %s; preset: enabled)\n     Active: %s (%s)"
			c.say(form, file, u.description, load, c.unitPath(u), state, active, sub)
			c.shell(`[ %s = running ] && pid=$(`+findDaemon+`) && echo "   Main PID: $pid" \(%s\)`, sub, processName(u), u.name)
			c.shell("true")
			if !u.active {
				failed = status(unitNotRunning)
			}
		case "show":
			c.showProperties([]string{
				"Id=" + file, "Description=" + u.description, "LoadState=" + load, "ActiveState=" + active,
				"SubState=" + sub, "UnitFileState=" + state, "FragmentPath=" + c.unitPath(u), "NRestarts=0", "Result=success",
			})
			c.showMainPID(u)
		case "cat":
			c.catUnit(u)
		case "is-enabled":
			c.answer(state)
		default:
			c.answer(active)
		}
	}
	// These succeed if any unit is so.
	switch {
	case verb == "is-active" && !slices.ContainsFunc(units, func(u unit) bool { return u.active }):
		return status(unitNotRunning)
	case verb == "is-enabled" && !slices.ContainsFunc(units, func(u unit) bool { return u.enabled }), verb == "is-failed":
		return status(1)
	}
	return failed
}

// findDaemon prints the id of the process with a name, and fails if there is none.
const findDaemon = `grep -lxF -- %s /proc/[0-9]*/comm 2>/dev/null | cut -d/ -f3 | grep -m1 .`

// processName is a daemon's name as the kernel shortens it.
func processName(u unit) string { return u.name[:min(len(u.name), 15)] }

func (c *call) unitPath(u unit) string {
	file := unitDir + "/" + unitFile(u.name)
	_, declared := c.world.Daemons[u.name]
	if _, seeded := c.world.Files[file]; declared && !seeded {
		return "/lib/systemd/system/" + unitFile(u.name)
	}
	return file
}

// label returns what goes before a property's value, and whether the property is asked for.
func (c *call) label(name string) (string, bool) {
	wanted := list(strings.Join(c.All("property", "P"), ","))
	asked := len(wanted) == 0 || slices.Contains(wanted, name)
	if c.Has("value", "P") {
		return "", asked
	}
	return name + "=", asked
}

func (c *call) showProperties(properties []string) {
	for _, property := range properties {
		name, value, _ := strings.Cut(property, "=")
		if label, asked := c.label(name); asked {
			c.say("%s%s", label, value)
		}
	}
}

func (c *call) showMainPID(u unit) {
	if label, asked := c.label("MainPID"); asked {
		c.shell(`echo %s"$(`+findDaemon+` || echo 0)"`, label, processName(u))
	}
}

// catUnit prints a unit's file, or what a package would have brought, and then its drop-ins.
func (c *call) catUnit(u unit) {
	const packaged = "# %s\n[Unit]\nDescription=%s\n\n[Service]\nExecStart=/usr/sbin/%s\n\n[Install]\nWantedBy=multi-user.target"
	file := unitDir + "/" + unitFile(u.name)
	c.shell(`if [ -f %s ]; then echo "# "%[1]s; cat %[1]s; else printf '%%s\n' %s; fi`,
		file, fmt.Sprintf(packaged, c.unitPath(u), u.description, u.name))
	c.shell(`for f in %s.d/*.conf; do [ ! -f "$f" ] || { printf '\n# %%s\n' "$f"; cat "$f"; }; done`, file)
}

// listable reports whether a unit passes the options that filter a listing.
func (c *call) listable(verb string, u unit) bool {
	load, active, sub, file := u.states()
	types, states := list(strings.Join(c.All("type"), ",")), list(strings.Join(c.All("state"), ","))
	if verb == "list-timers" {
		types = []string{"timer"}
	}
	switch {
	case c.Has("failed") || len(types) > 0 && !slices.Contains(types, path.Ext(unitFile(u.name))[1:]):
		return false
	case len(states) > 0:
		return slices.ContainsFunc([]string{load, active, sub, file}, func(s string) bool { return slices.Contains(states, s) })
	}
	return u.active || c.Has("all") || oneOf(verb, "list-unit-files status-all")
}

func (c *call) listUnits(verb string, units []unit) {
	units = slices.DeleteFunc(units, func(u unit) bool { return !c.listable(verb, u) })
	row, heading, count := "  %-32s %-6s %-8s %-7s %[6]s", "UNIT LOAD ACTIVE SUB - DESCRIPTION", "loaded units"
	if verb == "list-unit-files" {
		row, heading, count = "%-32s %-8[5]s enabled", "", "unit files"
	}
	legend := !c.Has("no-legend", "quiet", "status-all")
	if words := strings.Fields(heading); legend && heading != "" {
		c.say(row, words[0], words[1], words[2], words[3], words[4], words[5])
	} else if legend {
		c.say("%-32s STATE    PRESET", "UNIT FILE")
	}
	for _, u := range units {
		load, active, sub, file := u.states()
		if verb == "status-all" {
			c.say(" [ %s ]  %s", map[string]string{"active": "+", "inactive": "-"}[active], u.name)
		} else {
			c.say(row, unitFile(u.name), load, active, sub, file, u.description)
		}
	}
	if legend {
		c.say("\n%d %s listed.", len(units), count)
	}
}

func journalctl(c *call) error {
	limit, err := strconv.Atoi(cmp.Or(strings.TrimPrefix(c.Get("lines"), "all"), strconv.Itoa(many)))
	if err != nil || limit < 0 {
		return fail(1, "Failed to parse lines '%s'", c.Get("lines"))
	}
	if format := c.Get("output"); format != "" && format != "cat" && !strings.HasPrefix(format, "short") {
		return fail(1, "Unknown output format '%s'.", format)
	}
	if err := cmp.Or(c.needOperands(0, 0), c.refresh()); err != nil {
		return err
	}
	var wanted []string
	for _, pattern := range c.All("unit", "identifier") {
		found, err := c.units(pattern)
		if err != nil {
			return err
		}
		wanted = append(wanted, found...)
	}
	lines := c.journal(wanted)
	lines = lines[max(0, len(lines)-limit):]
	if c.Has("reverse") {
		slices.Reverse(lines)
	}
	c.say("%s", cmp.Or(strings.Join(lines, "\n"), "-- No entries --"))
	return nil
}

// journal returns the entries that the options ask for. All are systemd's own, at the priority info.
func (c *call) journal(units []string) (lines []string) {
	if c.Has("dmesg") || !oneOf(cmp.Or(c.Get("priority"), "info"), "info debug 6 7") {
		return nil
	}
	var events []evidence.DaemonEvent
	c.locked(func(evidence.Stamp) { events = c.system.Daemons })
	verbs := map[string]string{"start": "Started", "stop": "Stopped", "reload": "Reloaded"}
	for _, event := range events {
		line := fmt.Sprintf("%s %s - %s.", verbs[event.Action], unitFile(event.Name), c.unit(event.Name).description)
		asked := slices.Contains(units, event.Name) || !c.Has("unit", "identifier")
		if verbs[event.Action] != "" && asked && strings.Contains(strings.ToLower(line), strings.ToLower(c.Get("grep"))) {
			lines = append(lines, "workstation systemd[1]: "+line)
		}
	}
	return lines
}
