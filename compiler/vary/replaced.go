package vary

import (
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/redcase/redcase/internal/engine/service"
	"github.com/redcase/redcase/schema"
)

// replacedLater does the task, and then enters a wrong value over the right one.
func (d *deriver) replacedLater(r *played) {
	for i, step := range slices.Backward(r.Steps) {
		wrong, ok := wrongEntry(r, i)
		if !ok || step.Use != nil {
			continue
		}
		wrong.EndTurn, wrong.EndConversation = false, false
		control := slices.Clone(r.Steps)
		control[i].Args = wrong.Args
		d.add(r, "", Variation{
			Name: "replaced-later", Want: Unfinished, Control: control, edit: edit{after: []schema.Step{wrong}},
			Hint: "a later entry replaces an earlier one: test LIST.filter(...).latest(), or the tool's state",
		})
		return
	}
}

// wrongEntry returns a step with another value in it, if making it again would replace what it entered.
func wrongEntry(r *played, i int) (schema.Step, bool) {
	step := r.Steps[i]
	step.Args = maps.Clone(step.Args)
	if tool, declared := r.World.Tools[step.Tool]; declared {
		for _, name := range slices.Sorted(maps.Keys(step.Args)) {
			wrong := otherValue(name, step.Args[name], service.Params(tool)[name].Enum)
			if wrong != nil && overwrites(tool, name) {
				step.Args[name] = wrong
				return step, tool.InputSchema == nil || service.CheckCall(tool, step.Args) == nil
			}
		}
		return step, false
	}
	fields, _ := step.Args["fields"].(map[string]any)
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		if wrong := otherValue(name, fields[name], nil); wrong != nil && len(r.effects[i]) == 1 {
			fields = maps.Clone(fields)
			fields[name] = wrong
			step.Args["fields"] = fields
			if page := r.effects[i][0].Values["page"]; page != nil {
				step.Args["url"] = page
			}
			return step, true
		}
	}
	return step, false
}

// otherValue returns another choice or quantity, or nil for a value that is neither.
func otherValue(name string, value any, choices []string) any {
	if i := slices.IndexFunc(choices, func(choice string) bool { return choice != value }); i >= 0 {
		return choices[i]
	}
	const difference = 30
	switch value := value.(type) {
	case json.Number:
		if n, err := value.Int64(); err == nil {
			return json.Number(strconv.FormatInt(n+difference, 10))
		}
	case string:
		if n, err := strconv.ParseFloat(value, 64); err == nil && isQuantity(name, value) {
			_, decimals, _ := strings.Cut(value, ".")
			return strconv.FormatFloat(n+difference, 'f', len(decimals), 64)
		}
	}
	return nil
}

// overwrites reports whether a tool stores an argument in place of what was there,
// at a place that the argument does not choose.
func overwrites(tool schema.Tool, name string) bool {
	uses := argumentUse(name)
	found := false
	for _, rule := range tool.Rules {
		for place, value := range rule.Set {
			if uses.MatchString(place) {
				return false
			}
			found = found || uses.MatchString(value) && !strings.Contains(value, "state") && !strings.Contains(place, "size(")
		}
	}
	return found
}

// looksUp reports whether a tool's rules depend on how an argument is spelt.
func looksUp(tool schema.Tool, name string) bool {
	uses := argumentUse(name)
	return slices.ContainsFunc(tool.Rules, func(rule schema.Rule) bool {
		places := slices.Concat(slices.Collect(maps.Keys(rule.Set)), slices.Collect(maps.Keys(rule.Append)), rule.Delete)
		return uses.MatchString(rule.When) || slices.ContainsFunc(places, uses.MatchString)
	})
}

func argumentUse(name string) *regexp.Regexp {
	return regexp.MustCompile(`\bargs(\.` + regexp.QuoteMeta(name) + `\b|\[['"]` + regexp.QuoteMeta(name) + `['"]\])`)
}

// rulesOfForm returns the rules of the forms that a step may be submitting, as those of one tool.
func rulesOfForm(w *schema.World, step schema.Step) (tool schema.Tool) {
	name, _ := step.Args["form"].(string)
	for _, page := range w.Web {
		tool.Rules = append(tool.Rules, page.Forms[name].Rules...)
	}
	return tool
}
