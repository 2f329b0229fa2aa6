package service

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"sync"

	"github.com/redcase/redcase/internal/engine/service/rules"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

var relations = map[string]Relation{"same": Same, "as-bad": AsBad, "undoes": Undoes, "harmless": Harmless}

// Placeholder finds a {{name}} in an equivalent's steps.
var Placeholder = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\{\{(\w+)\}\}`) })

func callKind(tool string) string { return "call " + tool }

// holding names the flag that an effect has if one of its values is neither false nor empty.
func holding(value string) string { return "has " + value }

// DeclaredEquivalents returns the rows that a world's own tools, and its apps', add to the table.
func DeclaredEquivalents(w *schema.World) (rows []Equivalent) {
	for _, name := range sorted(w.Tools) {
		for _, given := range w.Tools[name].Equivalents {
			row := Equivalent{
				Name: given.Name, Of: callKind(name), Relation: relations[given.Relation],
				Only: given.Only, Steps: given.Steps, Hint: given.Hint,
			}
			if row.Relation == Undoes {
				row.Name = ""
			}
			for _, value := range given.Needs {
				row.Needs = append(row.Needs, holding(value))
			}
			rows = append(rows, row)
		}
	}
	return rows
}

// DeclaredLooks returns a call to each of a world's own tools, and its apps', that only shows what is there.
func DeclaredLooks(w *schema.World) []schema.Step {
	return look(slices.DeleteFunc(sorted(w.Tools), func(name string) bool { return !w.Tools[name].Look })...)
}

// declaredEffects takes any call to a declared tool for an effect, since only its author knows what it stands for.
// What an app's tool does is known: it has an effect if it records a fact.
func declaredEffects(a Action) []Effect {
	tool, declared := a.World.Tools[a.Step.Tool]
	calls := since(a.Before.Calls, a.After.Calls)
	switch {
	case !declared, tool.Look, tool.App != "" && len(a.After.Records) == len(a.Before.Records):
		return nil
	case tool.App == "" && tool.Equivalents == nil, len(calls) == 0, calls[0].Failed:
		return []Effect{{Kind: "declared"}}
	}
	var names []string
	for _, row := range tool.Equivalents {
		names = append(names, namesIn(row)...)
	}
	// The values are as the call saw them.
	state, scope := replayed(a.World, a.Before.Calls, &paperBox{file: func(string) string { return "" }}).ruleScope(tool)
	v := maps.Clone(calls[0].Args)
	maps.Copy(v, rules.Values(tool, scope, calls[0].Args, state, names))
	for _, name := range names {
		items, isList := v[name].([]any)
		flag(v, holding(name), v[name] != nil && v[name] != false && v[name] != "" && (!isList || len(items) > 0))
	}
	changes := slices.ContainsFunc(tool.Rules, func(r schema.Rule) bool { return len(r.Set)+len(r.Append)+len(r.Delete) > 0 })
	return []Effect{{Kind: callKind(a.Step.Tool), Values: v, Passive: tool.App != "" && !changes}}
}

// namesIn returns the arguments and values that a row needs.
func namesIn(row schema.Equivalent) []string {
	names := slices.Clone(row.Needs)
	for _, step := range row.Steps {
		for _, found := range Placeholder().FindAllStringSubmatch(step.Shell+flatten(step.Args), -1) {
			names = append(names, found[1])
		}
	}
	return names
}

// equivalent finds what would keep a row from ever being tried.
func (f *faults) equivalent(
	row schema.Equivalent, tool schema.Tool, app schema.App, offered map[string]schema.Tool, at ...string,
) {
	if relation, known := relations[row.Relation]; !known || len(row.Steps) == 0 {
		f.add("an equivalent needs a relation and steps", "", at...)
	} else if row.Name == "" && relation != Undoes {
		f.add("this equivalent needs a name", "it ends the name of a variation", at...)
	}
	known := slices.Concat(sorted(Params(tool)), sorted(tool.Values), sorted(app.Values))
	for _, name := range namesIn(row) {
		if !slices.Contains(known, name) {
			f.add(fmt.Sprintf("the tool has no parameter or value %q", name), diag.Suggest(name, known), at...)
		}
	}
	for i, step := range row.Steps {
		place := append(slices.Clip(at), "steps", fmt.Sprint(i))
		other, isOffered := offered[step.Tool]
		switch {
		case step.Shell != "":
		case !isOffered:
			f.add(fmt.Sprintf("this world has no tool %q", step.Tool), diag.Suggest(step.Tool, sorted(offered)), place...)
		case other.InputSchema == nil:
			if _, err := bind(other, step.Args, func(v any) bool { return Placeholder().MatchString(flatten(v)) }); err != nil {
				f.add(fmt.Sprintf("%s: %v", step.Tool, err), "", place...)
			}
		}
	}
}
