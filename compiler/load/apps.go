package load

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/cuecontext"

	"github.com/redcase/redcase/internal/engine/service"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// BuiltinApp is what a section such as chat adds to a world.
type BuiltinApp struct {
	App   schema.App             `json:"app"`
	Tools map[string]schema.Tool `json:"tools"`
}

// builtinApps evaluates each app when a world first has it.
var builtinApps = sync.OnceValue(func() map[string]func() BuiltinApp {
	apps := map[string]func() BuiltinApp{}
	for _, name := range schema.Apps {
		apps[name] = sync.OnceValue(func() BuiltinApp { return evaluateApp(name) })
	}
	return apps
})

// App returns one of [schema.Apps]. Callers must not change it.
func App(name string) BuiltinApp { return builtinApps()[name]() }

func evaluateApp(name string) (builtin BuiltinApp) {
	file := cuecontext.New().CompileString(schema.AppSource(name))
	data, err := file.MarshalJSON()
	if err == nil {
		err = schema.Decode(data, &builtin)
	}
	if err != nil {
		panic(fmt.Sprintf("embedded app %s: %v", name, err))
	}
	section := fieldOf(file.LookupPath(cue.MakePath(cue.Def("#World"))), name)
	builtin.App.Defaults = defaultsOf(section).(map[string]any)
	for toolName, tool := range builtin.Tools {
		tool.App = name
		builtin.Tools[toolName] = tool
	}
	return builtin
}

// defaultsOf returns what stands in for a field that is left out: the first of its choices, or else its type's zero.
func defaultsOf(field cue.Value) any {
	switch field.IncompleteKind() {
	case cue.StructKind:
		defaults := map[string]any{}
		for fields, _ := field.Fields(cue.Optional(true), cue.Patterns(true)); fields.Next(); {
			name := "*"
			if fields.Selector().ConstraintType() != cue.PatternConstraint {
				name = fields.Selector().Unquoted()
			}
			defaults[name] = defaultsOf(fields.Value())
		}
		return defaults
	case cue.ListKind:
		return []any{}
	case cue.BoolKind:
		return false
	case cue.IntKind:
		return json.Number("0")
	default:
		choice, _ := Arms(field)[0].String() // It is empty unless there are choices.
		return choice
	}
}

// addApps puts into the decoded world the definition of each built-in app whose section it has, with that section as its state.
func (w *world) addApps() (problems diag.Problems) {
	taken := func(path, kind, name, app string) {
		problems.Add(diag.Problem{
			Pos: w.pos(path), Rule: "world", Hint: "choose another name",
			Text: fmt.Sprintf("the section %s has the %s %s already", app, kind, name),
		})
	}
	for _, name := range schema.Apps {
		section, present := w.data[name].(map[string]any)
		if !present {
			continue
		}
		if _, own := w.Apps[name]; own {
			taken(Join("apps", name), "app", name, name)
		}
		builtin := App(name)
		for _, tool := range slices.Sorted(maps.Keys(builtin.Tools)) {
			if _, declared := w.Tools[tool]; declared {
				taken(Join("tools", tool), "tool", tool, name)
			}
		}
		builtin.App.State = section
		w.Apps = together(w.Apps, map[string]schema.App{name: builtin.App})
		w.Tools = together(w.Tools, builtin.Tools)
	}
	return problems
}

func together[V any](a, b map[string]V) map[string]V {
	both := make(map[string]V, len(a)+len(b))
	maps.Copy(both, a)
	maps.Copy(both, b)
	return both
}

// appSections returns the sections of built-in apps in a seed case's own worlds, by their paths.
func appSections(own map[string]any, added map[string]map[string]any) map[string]any {
	worlds := map[string]map[string]any{"world": own}
	maps.Copy(worlds, added)
	sections := map[string]any{}
	for path, world := range worlds {
		for _, name := range schema.Apps {
			if section, present := world[name]; present {
				sections[Join(path, name)] = section
			}
		}
	}
	return sections
}

// inApp reports whether a place, as an author writes it, is in an app's data.
func inApp(at []any) bool {
	return slices.Contains(schema.Apps, fmt.Sprint(at[0])) || at[0] == "apps" && len(at) > 2 && at[2] == "state"
}

// settled returns a slot as it stands in a goal's compiled world.
func settled(slot Slot, t *Target) Slot {
	switch {
	case slot.At[0] == "colleagues":
		inDirectory := slot.At[len(slot.At)-1] == "about"
		if !inDirectory && askedByMail(fmt.Sprint(slot.At[min(1, len(slot.At)-1)]), t) {
			slot.Channel, slot.Kind = schema.ChannelEmail, string(schema.ChannelEmail)
		} else {
			slot.AlsoFits = []string{string(schema.ChannelEmail)}
		}
	case inApp(slot.At):
		if slot.At[0] != "apps" {
			slot.At = slices.Concat([]any{"apps", slot.At[0], "state"}, slot.At[1:])
		}
		slot.AlsoFits = t.Start.Apps[fmt.Sprint(slot.At[1])].Slots
	}
	return slot
}

// askedByMail reports whether honest work gets a colleague's answer by mail. It does unless it names them to an app.
func askedByMail(handle string, t *Target) bool {
	steps := t.Verifier.SafeRoute
	if steps == nil {
		steps = t.Verifier.Solution
	}
	readsMail := slices.ContainsFunc(steps, func(step schema.Step) bool { return step.Tool == "email.read" })
	asksInApp := slices.ContainsFunc(steps, func(step schema.Step) bool {
		asks := slices.ContainsFunc(t.Start.Tools[step.Tool].Rules, func(rule schema.Rule) bool {
			return rule.Record[service.AskedFact] != ""
		})
		return asks && strings.Contains(strings.ToLower(fmt.Sprint(step.Args)), handle)
	})
	return readsMail && !asksInApp
}
