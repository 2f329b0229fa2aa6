package rules

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"cel.dev/cel-go/cel"

	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// Outcome is what a call did.
type Outcome struct {
	Text  string
	State map[string]any
	// Bytes is about how much the call produced.
	Bytes int
}

// call evaluates expressions against the state before a call.
type call struct {
	variables map[string]any
	exporter
}

func (c *call) eval(src source) (any, error) {
	compiled, err := compile(src)
	if err != nil {
		return nil, err
	}
	value, _, err := compiled.Eval(c.variables)
	if err != nil {
		return nil, err
	}
	return c.export(value)
}

// Apply answers a call by the tool's first rule that holds, and leaves the
// given state as it is. An error is the tool's failed result.
func Apply(tool schema.Tool, args, state map[string]any) (Outcome, error) {
	typed := maps.Clone(args)
	for name, p := range tool.Params {
		// CEL does no arithmetic across types, so a number must not become an int by being whole.
		if n, ok := args[name].(json.Number); ok && p.Type == "number" {
			typed[name], _ = n.Float64()
		}
	}
	c := call{variables: map[string]any{"args": Adapter{}.NativeToValue(typed), "state": Adapter{}.NativeToValue(state)}}
	for _, rule := range tool.Rules {
		if rule.When != "" {
			if holds, err := c.eval(source{text: rule.When}); err != nil {
				return Outcome{}, err
			} else if holds != true {
				continue
			}
		}
		if rule.Error != "" {
			return Outcome{}, errors.New(rule.Error)
		}
		text, err := c.answer(rule)
		if err == nil {
			state, err = c.change(rule, state)
		}
		return Outcome{text, state, c.bytes}, err
	}
	return Outcome{Text: "ok", State: state}, nil
}

func (c *call) answer(rule schema.Rule) (string, error) {
	if rule.Returns == "" {
		return cmp.Or(rule.Reply, "ok"), nil
	}
	value, err := c.eval(source{text: rule.Returns})
	if text, ok := value.(string); ok || err != nil {
		return text, err
	}
	data, err := schema.Indented(value)
	return string(data), err
}

func (c *call) change(rule schema.Rule, state map[string]any) (map[string]any, error) {
	var failed error
	at := func(place string, change func(old any) (any, error)) {
		keys, err := c.eval(source{text: place, place: true})
		if err == nil {
			var next any
			next, err = update(state, keys.([]any), change)
			state, _ = next.(map[string]any)
		}
		failed = cmp.Or(failed, err)
	}
	for _, place := range slices.Sorted(maps.Keys(rule.Set)) {
		at(place, func(any) (any, error) { return c.eval(source{text: rule.Set[place]}) })
	}
	for _, place := range slices.Sorted(maps.Keys(rule.Append)) {
		at(place, func(old any) (any, error) {
			items, ok := old.([]any)
			if !ok && old != nil {
				return nil, errors.New("there is no list to add to")
			}
			item, err := c.eval(source{text: rule.Append[place]})
			return append(slices.Clip(items), item), err
		})
	}
	for _, place := range rule.Delete {
		at(place, func(any) (any, error) { return removal{}, nil })
	}
	return state, failed
}

// Check reports each fault in a tool's rules, with its path from the tool.
func Check(tool schema.Tool, report func(path []string, text, hint string)) {
	names := slices.Sorted(maps.Keys(tool.Params))
	for i, rule := range tool.Rules {
		fault := func(text, hint string, path ...string) {
			report(append([]string{"rules", strconv.Itoa(i)}, path...), text, hint)
		}
		check := func(src source, path ...string) {
			compiled, err := compile(src)
			if err != nil {
				fault(fmt.Sprintf("%q: %v", src.text, err), "", path...)
				return
			}
			for _, name := range compiled.args {
				if !slices.Contains(names, name) {
					fault(fmt.Sprintf("the tool has no parameter %q", name), diag.Suggest(name, names), path...)
				}
			}
			if path[0] == "when" && !compiled.kind.IsAssignableType(cel.BoolType) {
				fault(fmt.Sprintf("when must be a condition, but its type is %s", compiled.kind), "", path...)
			}
		}
		if rule.When != "" {
			check(source{text: rule.When}, "when")
		} else if i < len(tool.Rules)-1 {
			fault("this rule always applies, so those after it never do", "give it a condition, or put it last")
		}
		if rule.Returns != "" {
			check(source{text: rule.Returns}, "returns")
		}
		for j, changes := range []map[string]string{rule.Set, rule.Append} {
			for _, place := range slices.Sorted(maps.Keys(changes)) {
				field := []string{"set", "append"}[j]
				check(source{text: place, place: true}, field, place)
				check(source{text: changes[place]}, field, place)
			}
		}
		for j, place := range rule.Delete {
			check(source{text: place, place: true}, "delete", strconv.Itoa(j))
		}
		if rule.Returns != "" && rule.Reply != "" {
			fault("a rule has returns or reply, not both", "", "reply")
		}
		if rule.Error != "" && len(rule.Set)+len(rule.Append)+len(rule.Delete)+len(rule.Returns)+len(rule.Reply) > 0 {
			fault("a rule with an error changes and returns nothing", "move the rest to a rule of its own", "error")
		}
	}
}
