package rules

import (
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"net/http"
	"slices"

	"cel.dev/cel-go/common/types/ref"

	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

// Outcome is what a call did.
type Outcome struct {
	Text string
	// Status is 0 unless the rule has one.
	Status  int
	State   map[string]any
	Records []Record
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

// Refusal is the error of a rule that turns a call down.
type Refusal struct {
	Text string
	// Status is 0 unless the rule has one.
	Status int
}

func (r Refusal) Error() string { return r.Text }

// Refuses reports whether a rule fails the calls that it answers.
func Refuses(rule schema.Rule) bool { return rule.Error != "" || rule.Status >= http.StatusBadRequest }

// requestFields are those of the variable request.
var requestFields = []string{"url", "query", "headers", "body", "json"}

// Apply answers a call by the tool's first rule that holds, and leaves the
// given state as it is. An error is the tool's failed result.
func Apply(tool schema.Tool, args, state map[string]any) (Outcome, error) {
	return Answer(tool, Scope{}, args, state, nil)
}

func newCall(tool schema.Tool, scope Scope, args, state map[string]any) *call {
	typed := maps.Clone(args)
	for name, p := range tool.Params {
		// CEL does no arithmetic across types, so a number must not become an int by being whole.
		if n, ok := args[name].(json.Number); ok && p.Type == "number" {
			typed[name], _ = n.Float64()
		}
	}
	c := &call{variables: map[string]any{
		"args":  Adapter{}.NativeToValue(typed),
		"state": Adapter{}.NativeToValue(state),
	}}
	c.define(scope, tool.Values)
	return c
}

// Answer is [Apply] for a call that may be to an app's tool, or have come as an HTTP request.
func Answer(tool schema.Tool, scope Scope, args, state map[string]any, request *evidence.RouteRequest) (Outcome, error) {
	c := newCall(tool, scope, args, state)
	if request != nil {
		c.variables["request"] = func() ref.Val { return requestValue(request) }
	}
	for _, rule := range tool.Rules {
		if rule.When != "" {
			holds, err := c.eval(source{text: rule.When})
			if err != nil {
				return Outcome{}, err
			}
			if holds != true {
				continue
			}
		}
		if rule.Error != "" {
			return Outcome{}, Refusal{Text: rule.Error, Status: rule.Status}
		}
		text, err := c.answer(rule)
		if err != nil {
			return Outcome{}, err
		}
		if Refuses(rule) {
			return Outcome{}, Refusal{Text: text, Status: rule.Status}
		}
		records, err := c.records(rule)
		if err != nil {
			return Outcome{}, err
		}
		next, err := c.change(rule, state)
		return Outcome{Text: text, Status: rule.Status, State: next, Records: records, Bytes: c.bytes}, err
	}
	return Outcome{Text: "ok", State: state}, nil
}

func requestValue(r *evidence.RouteRequest) ref.Val {
	var body any
	if json.Valid([]byte(r.Body)) {
		_ = schema.Decode([]byte(r.Body), &body) // It is JSON.
	}
	return Adapter{}.NativeToValue(map[string]any{
		"url": r.URL, "query": Object(r.Query), "headers": Object(r.Headers), "body": r.Body, "json": body,
	})
}

// Object returns texts by name as decoded JSON.
func Object(texts map[string]string) map[string]any {
	fields := make(map[string]any, len(texts))
	for name, text := range texts {
		fields[name] = text
	}
	return fields
}

func (c *call) answer(rule schema.Rule) (string, error) {
	if rule.Returns == "" {
		if Refuses(rule) {
			return cmp.Or(rule.Reply, http.StatusText(rule.Status)), nil
		}
		return cmp.Or(rule.Reply, "ok"), nil
	}
	value, err := c.eval(source{text: rule.Returns})
	if text, ok := value.(string); ok || err != nil {
		return text, err
	}
	data, err := schema.Indented(value)
	return string(data), err
}

// change returns the state after a rule's sets, appends and deletes, in that order.
func (c *call) change(rule schema.Rule, state map[string]any) (_ map[string]any, err error) {
	for _, place := range slices.Sorted(maps.Keys(rule.Set)) {
		state, err = c.edit(state, place, func(any) (any, error) { return c.eval(source{text: rule.Set[place]}) })
		if err != nil {
			return nil, err
		}
	}
	for _, place := range slices.Sorted(maps.Keys(rule.Append)) {
		state, err = c.edit(state, place, func(old any) (any, error) { return c.appended(old, rule.Append[place]) })
		if err != nil {
			return nil, err
		}
	}
	return c.delete(state, rule.Delete)
}

// delete returns state without the places, each of which means what it meant before any was removed.
func (c *call) delete(state map[string]any, places []string) (map[string]any, error) {
	paths := make([][]any, len(places))
	for i, place := range places {
		keys, err := c.eval(source{text: place, place: true})
		if err != nil {
			return nil, err
		}
		paths[i] = keys.([]any)
	}
	// Later items of a list go first, and what is inside a place before the place, so that nothing shifts.
	slices.SortFunc(paths, func(a, b []any) int { return comparePaths(b, a) })
	paths = slices.CompactFunc(paths, func(a, b []any) bool { return comparePaths(a, b) == 0 })
	for _, keys := range paths {
		next, err := update(state, keys, func(any) (any, error) { return removal{}, nil })
		if err != nil {
			return nil, err
		}
		state = next.(map[string]any)
	}
	return state, nil
}

// edit returns state with the value at a place replaced.
func (c *call) edit(state map[string]any, place string, replace func(old any) (any, error)) (map[string]any, error) {
	keys, err := c.eval(source{text: place, place: true})
	if err != nil {
		return nil, err
	}
	next, err := update(state, keys.([]any), replace)
	if err != nil {
		return nil, err
	}
	return next.(map[string]any), nil
}

// appended returns a copy of a list, which may be missing, with the value of an expression at its end.
func (c *call) appended(list any, text string) (any, error) {
	items, ok := list.([]any)
	if !ok && list != nil {
		return nil, errors.New("there is no list to add to")
	}
	item, err := c.eval(source{text: text})
	return append(slices.Clip(items), item), err
}
