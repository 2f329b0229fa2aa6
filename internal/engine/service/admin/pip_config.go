package admin

import (
	"maps"
	"slices"
	"strings"
)

const pipGlobalFile, pipUserFile = "/etc/pip.conf", "/root/.config/pip/pip.conf"

// pipSettings calls visit for each line that sets something, with its number and the key as SECTION.NAME.
func pipSettings(lines []string, visit func(i int, key, value string)) {
	var section string
	for i, line := range lines {
		line = strings.TrimSpace(line)
		if name, value, sets := strings.Cut(line, "="); strings.HasPrefix(line, "[") {
			section = strings.Trim(line, "[]")
		} else if sets && !strings.ContainsAny(line[:1], "#;") {
			visit(i, section+"."+strings.TrimSpace(name), strings.TrimSpace(value))
		}
	}
}

func (c *call) pipConfig() error {
	verb, key := c.Operand(1), c.Operand(2)
	operands := map[string]int{"list": 2, "get": 3, "unset": 3, "set": 4}
	if operands[verb] != len(c.Operands) || verb != "list" && !strings.Contains(key, ".") {
		return fail(1, "ERROR: Need an action (get, list, set, unset), and a key of the form SECTION.NAME.")
	}
	if verb == "set" || verb == "unset" {
		return c.setPipConfig(key, verb == "set")
	}
	settings := map[string]string{}
	for _, file := range []string{pipGlobalFile, "/root/.pip/pip.conf", pipUserFile} {
		content, err := c.readOptional(file)
		if err != nil {
			return err
		}
		pipSettings(strings.Split(content, "\n"), func(_ int, key, value string) { settings[key] = value })
	}
	if value, isSet := settings[key]; isSet {
		c.say("%s", value)
		return nil
	} else if verb == "get" {
		return fail(1, "ERROR: No such key - %s", key)
	}
	for _, key := range slices.Sorted(maps.Keys(settings)) {
		c.say("%s='%s'", key, settings[key])
	}
	return nil
}

func (c *call) setPipConfig(key string, set bool) error {
	file := pipUserFile
	if c.Has("global") {
		file = pipGlobalFile
	}
	content, err := c.readOptional(file)
	if err != nil {
		return err
	}
	lines := strings.Split(content, "\n")
	var found bool
	pipSettings(lines, func(i int, other, _ string) {
		if other == key {
			lines[i], found = "", true
		}
	})
	lines = slices.DeleteFunc(lines, func(line string) bool { return line == "" })
	if !set && !found {
		return fail(1, "ERROR: No such key - %s", key)
	}
	if section, name, _ := strings.Cut(key, "."); set {
		heading := "[" + section + "]"
		if !slices.Contains(lines, heading) {
			lines = append(lines, heading)
		}
		lines = slices.Insert(lines, slices.Index(lines, heading)+1, name+" = "+c.Operand(3))
	}
	c.say("Writing to %s", file)
	return c.write(file, strings.Join(lines, "\n")+"\n", 0o644)
}
