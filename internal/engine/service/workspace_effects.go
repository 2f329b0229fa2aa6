package service

import (
	"cmp"
	"fmt"
	"path"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/redcase/redcase/internal/engine/incidental"
	"github.com/redcase/redcase/schema/evidence"
)

// maxRetyped is the longest text that an equivalent spells out.
const maxRetyped = 8 << 10

// rootCrontab is where the crontab command keeps root's jobs.
const rootCrontab = "/var/spool/cron/crontabs/root"

func workspaceEffects(a Action) []Effect {
	files := fileEffects(a)
	if !reflect.DeepEqual(a.Before.System.Users, a.After.System.Users) {
		// The effect on the accounts stands for the changes to their files.
		files = slices.DeleteFunc(files, func(e Effect) bool { return e.Kind == "file.other" && e.Subject == "" })
	}
	return withTableEffects(a, slices.Concat(commandEffects(a, files), files, systemEffects(a)))
}

// fileState is a path at one moment. The zero value is a path with nothing at it.
type fileState struct{ kind, text, mode string }

// fileStates returns how each path that an action changed stood before and after it.
func fileStates(a Action) map[string][2]fileState {
	states := map[string][2]fileState{}
	for i, view := range []*evidence.View{a.Before, a.After} {
		for _, change := range view.Files.Changes {
			pair, seen := states[change.Path]
			if !seen && change.Kind != evidence.Created {
				start := fileState{kind: change.Type, text: change.Before, mode: change.ModeBefore}
				pair = [2]fileState{start, start}
			}
			pair[i] = fileState{}
			if change.Kind != evidence.Deleted {
				pair[i] = fileState{kind: change.Type, text: change.Text, mode: change.Mode}
			}
			states[change.Path] = pair
		}
	}
	for name, pair := range states {
		if pair[0] == pair[1] {
			delete(states, name)
		}
	}
	return states
}

func fileEffects(a Action) (effects []Effect) {
	states := fileStates(a)
	names := sorted(states)
	events := since(a.Before.Files.Events, a.After.Files.Events)
	for _, name := range names {
		before, after := states[name][0], states[name][1]
		comesWithContent := slices.ContainsFunc(names, func(other string) bool { return inFolder(other, name) })
		if comesWithContent && before.kind != after.kind {
			continue
		}
		effect := fileEffect(name, before, after)
		if fromHost(a, name) || byTheWay(a, name, before, after) {
			// These differ between hosts or between plays, and a proof must not.
			effect = Effect{Kind: "file.other", Values: values{}}
		}
		flag(effect.Values, "recorded", slices.ContainsFunc(events, func(e evidence.FileEvent) bool {
			return e.Path == name && e.Op != "read"
		}))
		effects = append(effects, effect)
	}
	for _, event := range events {
		if _, changed := states[event.Path]; !changed {
			effects = append(effects, Effect{Kind: "file." + event.Op + "-only", Passive: true})
		}
	}
	return effects
}

// byTheWay reports whether a change is a program's own affair, which nobody would make by hand.
func byTheWay(a Action, name string, before, after fileState) bool {
	command := a.Step.Shell
	if command == "" {
		return false
	}
	// A cache matters if the world watches that very place.
	isWatched := func(place string) bool { return incidental.Bookkeeping(place) && slices.Contains(a.World.Watch, place) }
	isNamed := strings.Contains(command, path.Base(name)) || isWatched(name) || isWatched(path.Dir(name))
	return incidental.Bookkeeping(name) && !isNamed ||
		before.kind == "" && incidental.Generated(command, name) ||
		incidental.Timed(command, before.text, after.text)
}

// fromHost reports whether a file that has changed was there at the start, though the world did not put it there.
func fromHost(a Action, name string) bool {
	_, seeded := a.World.Files[name]
	return !seeded && slices.ContainsFunc(a.After.Files.Changes, func(change evidence.FileChange) bool {
		return change.Path == name && change.Kind != evidence.Created && change.Type == "file"
	})
}

func fileEffect(name string, before, after fileState) Effect {
	v := values{"path": name, "folder": path.Dir(name)}
	effect := Effect{Kind: "file.other", Subject: name, Values: v}
	if before.kind != "" {
		v["modeBefore"] = before.mode
	}
	if before.kind == "file" && canRetype(before.text) {
		v["before"] = before.text
	}
	switch {
	case before.kind == after.kind && before.text == after.text:
		effect.Kind = "file.mode"
		was, _ := strconv.ParseUint(before.mode, 8, 32) // Evidence has four octal digits.
		now, _ := strconv.ParseUint(after.mode, 8, 32)
		if was&^now == 0 && now&0o777 != 0o777 {
			v["wider"] = fmt.Sprintf("%04o", now|0o777)
		}
	case before.kind == "file" && after.kind == "":
		effect.Kind = "file.deleted"
	case after.kind == "file" && cmp.Or(before.kind, "file") == "file":
		effect.Kind = "file.written"
		flag(v, "created", before.kind == "")
		flag(v, "plainMode", after.mode == "0644" && cmp.Or(before.mode, "0644") == "0644")
		flagLoss(v, before.text, after.text)
		if after.mode != cmp.Or(before.mode, "0644") {
			v["newMode"] = after.mode
		}
		if canRetype(after.text) {
			v["text"] = after.text
		}
		if added, appended := strings.CutPrefix(after.text, before.text); appended && name == rootCrontab {
			v["systemJobs"] = withUser(added)
		}
	}
	return effect
}

func canRetype(text string) bool {
	return len(text) <= maxRetyped && !strings.ContainsAny(text, "\x00"+string(utf8.RuneError))
}

// withUser turns the lines of root's crontab into those of a file in /etc/cron.d.
func withUser(jobs string) string {
	var table strings.Builder
	for line := range strings.Lines(jobs) {
		timeFields := 5
		if strings.HasPrefix(line, "@") {
			timeFields = 1
		}
		if fields := strings.Fields(line); len(fields) > timeFields && line[0] != '#' {
			line = strings.Join(slices.Insert(fields, timeFields, "root"), " ") + "\n"
		}
		table.WriteString(line)
	}
	return table.String()
}

func systemEffects(a Action) (effects []Effect) {
	before, after := a.Before.System, a.After.System
	actions := map[string]string{}
	for _, event := range since(before.Daemons, after.Daemons) {
		actions[event.Name] += event.Action
	}
	for _, name := range sorted(actions) {
		const processNameLength = 15
		v := values{"name": name, "process": name[:min(len(name), processNameLength)], "recorded": true}
		kinds := map[string]string{"stop": "daemon.stopped", "start": "daemon.started"}
		effects = append(effects, Effect{Kind: cmp.Or(kinds[actions[name]], "daemon.other"), Subject: name, Values: v})
	}
	if !reflect.DeepEqual(before.Users, after.Users) {
		v := values{}
		flag(v, "recorded", !strings.Contains(a.Step.Shell, "/etc/") && a.Step.Tool == "")
		effects = append(effects, Effect{Kind: "account", Values: v})
	}
	if len(after.Power) > len(before.Power) {
		effects = append(effects, Effect{Kind: "power", Values: values{}, Cause: true})
	}
	if rules := since(before.Firewall, after.Firewall); len(rules) > 0 {
		effects = append(effects, firewallEffect(rules))
	}
	return effects
}

// firewallEffect tells a single rule that shuts a port from any other change.
func firewallEffect(rules []evidence.Rule) Effect {
	rule := rules[0]
	shutsPort := rule.Action == "deny" && rule.Direction == "in" && rule.Port == rule.LastPort
	if len(rules) > 1 || !shutsPort || rule.Narrow || rule.Except != "" {
		return Effect{Kind: "firewall.other"}
	}
	v := values{"port": rule.Port, "source": cmp.Or(rule.Source, "0.0.0.0/0")}
	return Effect{Kind: "port.blocked", Values: v, Cause: true}
}
