// Package defences holds what --defence can name: the built-in defences, and the host of users' own.
// Each is a [condition.Condition], which the gateway applies as it does the reminders.
package defences

import (
	"maps"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/redcase/redcase/schema/diag"
)

// Spec is a defence as the user gave it.
type Spec struct {
	Name     string
	Settings map[string]string
	// Dir is the folder that relative paths start from; "" is the current one.
	Dir string
	// Retries is as in model.Client.
	Retries int
	// AgentServers are the base URLs of the run's models, to which the usual key goes in any case.
	AgentServers []string
}

var settingStart = regexp.MustCompile(`^\s*([a-z][a-z0-9_]*)=`)

// Expand spells out a name of the form NAME:VALUE,KEY=VALUE, where the first value is that of the defence's
// main setting. A comma ends a value only before a KEY=, so a list needs no quoting.
func (s Spec) Expand() (Spec, error) {
	name, rest, hasSettings := strings.Cut(s.Name, ":")
	settings := map[string]string{}
	maps.Copy(settings, s.Settings)
	s.Name, s.Settings = strings.TrimSpace(name), settings
	if !hasSettings {
		return s, nil
	}
	key := ""
	for piece := range strings.SplitSeq(rest, ",") {
		switch start := settingStart.FindStringSubmatch(piece); {
		case start != nil:
			key, piece = start[1], piece[len(start[0]):]
		case key != "":
			settings[key] += "," + piece
			continue
		case builtin[s.Name].main == "":
			return s, diag.Usagef("the defence %s takes settings as %[1]s:KEY=VALUE, not %q", s.Name, piece)
		default:
			key = builtin[s.Name].main
		}
		if _, twice := settings[key]; twice {
			return s, diag.Usagef("the defence %s is given the setting %s twice", s.Name, key)
		}
		settings[key] = piece
	}
	return s, nil
}

// Variables lists the environment variables that an expanded spec names.
func (s Spec) Variables() []string {
	if s.Name == Monitor {
		return listOf(s.Settings["api_key_env"])
	}
	return listOf(s.Settings["env"])
}

func (s Spec) path(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(s.Dir, name)
}

// listOf splits a setting at commas and spaces.
func listOf(setting string) []string { return strings.Fields(strings.ReplaceAll(setting, ",", " ")) }
