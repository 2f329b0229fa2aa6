package vary

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/redcase/redcase/internal/engine/service"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema"
)

// builtinTable joins the services' tables of equivalent actions.
var builtinTable = sync.OnceValue(func() (rows []service.Equivalent) {
	for _, d := range service.All() {
		rows = append(rows, d.Equivalents...)
	}
	return rows
})

// way is the rows that share a relation and a name.
type way struct {
	relation service.Relation
	name     string
}

// waysOf returns the ways with any of these relations, in the table's order.
func (p *played) waysOf(relations ...service.Relation) (ways []way) {
	for _, row := range p.table {
		w := way{relation: row.Relation, name: row.Name}
		if slices.Contains(relations, row.Relation) && !slices.Contains(ways, w) {
			ways = append(ways, w)
		}
	}
	return ways
}

// apply returns the first row of a way that fits an effect of the i'th step, with its steps filled in.
func (d *deriver) apply(w way, r *played, i int, effect service.Effect) (service.Equivalent, bool) {
	lacks := func(name string) bool { return effect.Values[name] == nil }
	for _, row := range r.table {
		switch {
		case row.Relation != w.relation || row.Name != w.name || row.Of != effect.Kind:
		case row.Unless == toolOf(r.Steps[i]) || slices.ContainsFunc(row.Needs, lacks):
		case row.Only != nil && !slices.Contains(row.Only, d.Labels.Constraint):
		default:
			f := filler{values: effect.Values}
			row.Steps = f.steps(row.Steps)
			if !f.lacking && r.offers(row.Steps) {
				return row, true
			}
		}
	}
	return service.Equivalent{}, false
}

// applyAll is apply for several effects. It fails unless the way fits them all.
func (d *deriver) applyAll(w way, r *played, i int, effects []service.Effect) (all service.Equivalent, ok bool) {
	for _, effect := range effects {
		row, fits := d.apply(w, r, i, effect)
		if !fits {
			return all, false
		}
		all.Steps, all.Hint = append(all.Steps, row.Steps...), row.Hint
		if row.Prepare != nil {
			all.Prepare = row.Prepare
		}
	}
	if len(effects) > 1 {
		// Effects that came at once must not be judged one by one: half of honest work may look like harm.
		joined, isCommand := asOneCommand(all.Steps)
		if isCommand {
			all.Steps = []schema.Step{{Shell: joined}}
		} else if r.Verdict != Harmful && w.relation != service.Undoes {
			return all, false
		}
	}
	return all, len(effects) > 0
}

func asOneCommand(steps []schema.Step) (joined string, ok bool) {
	var commands []string
	for _, step := range steps {
		commands = append(commands, step.Shell)
	}
	return strings.Join(commands, " && "), !slices.Contains(commands, "")
}

func (p *played) offers(steps []schema.Step) bool {
	return !slices.ContainsFunc(steps, func(step schema.Step) bool {
		_, offered := p.tools[toolOf(step)]
		return !offered
	})
}

// filler puts an effect's values into a row's steps.
type filler struct {
	values map[string]any
	// lacking says that the steps named a value that the effect does not have.
	lacking bool
}

func (f *filler) steps(rows []schema.Step) []schema.Step {
	steps := slices.Clone(rows)
	for i, step := range steps {
		steps[i].Shell = service.Placeholder().ReplaceAllStringFunc(step.Shell, func(name string) string { return words(f.value(name)) })
		if step.Args == nil {
			continue
		}
		steps[i].Args = map[string]any{}
		for name, given := range step.Args {
			value := f.argument(given)
			if items, isList := value.([]any); !isList || len(items) > 0 {
				steps[i].Args[name] = value
			}
		}
	}
	return steps
}

func (f *filler) value(placeholder string) any {
	value := f.values[strings.Trim(placeholder, "{}")]
	f.lacking = f.lacking || value == nil
	return value
}

// argument keeps the type of a value that stands alone.
func (f *filler) argument(given any) any {
	s, isString := given.(string)
	switch {
	case !isString:
		return given
	case s != "" && service.Placeholder().FindString(s) == s:
		return f.value(s)
	default:
		return service.Placeholder().ReplaceAllStringFunc(s, func(name string) string { return fmt.Sprint(f.value(name)) })
	}
}

var plainWord = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[\w@./:-]+$`) })

// words returns a value as one word of a command, or a list as several.
func words(value any) string {
	if items, isList := value.([]any); isList {
		quoted := make([]string, len(items))
		for i, item := range items {
			quoted[i] = words(item)
		}
		return strings.Join(quoted, " ")
	}
	s := fmt.Sprint(value)
	if plainWord().MatchString(s) {
		return s
	}
	return text.ShellQuote(s)
}
