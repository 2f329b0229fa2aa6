package rules

import (
	"fmt"
	"maps"
	"slices"

	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"
	"cel.dev/cel-go/common/types/traits"

	"github.com/redcase/redcase/schema"
)

// MaxValues caps the named values of one tool, with those of its app.
const MaxValues = 100

// OfficeValue names the value that every tool has: see [Scope].
const OfficeValue = "office"

// Scope is what a tool's rules can name beside its arguments, its state and its own values.
type Scope struct {
	// Values are its app's. The tool's own replace them.
	Values map[string]string
	// Office has the agent's address as me, the firm's domain, and the world's colleagues and today.
	Office map[string]any
}

// namedValues is the variable "the". Each value is worked out when it is first read.
type namedValues struct {
	traits.Mapper
	call    *call
	sources map[string]string
	known   map[string]ref.Val
}

// Find is how CEL reads a field.
func (n *namedValues) Find(key ref.Val) (ref.Val, bool) {
	name, _ := key.Value().(string)
	if value, ok := n.known[name]; ok {
		return value, true
	}
	text, defined := n.sources[name]
	if !defined {
		return n.Mapper.Find(key)
	}
	n.known[name] = types.NewErr("the.%s is defined by itself", name)
	n.known[name] = n.evaluate(text)
	return n.known[name], true
}

func (n *namedValues) evaluate(text string) ref.Val {
	compiled, err := compile(source{text: text})
	if err != nil {
		return types.WrapErr(err)
	}
	value, _, err := compiled.Eval(n.call.variables)
	if err != nil {
		return types.WrapErr(err)
	}
	return value
}

// define gives a call its named values.
func (c *call) define(scope Scope, own map[string]string) {
	sources := make(map[string]string, len(scope.Values)+len(own))
	maps.Copy(sources, scope.Values)
	maps.Copy(sources, own)
	c.variables["the"] = &namedValues{
		Mapper:  types.NewStringInterfaceMap(Adapter{}, map[string]any{OfficeValue: scope.Office}),
		call:    c,
		sources: sources,
		known:   map[string]ref.Val{},
	}
}

// Values returns those of the named values that can be worked out for a call.
func Values(tool schema.Tool, scope Scope, args, state map[string]any, names []string) map[string]any {
	c := newCall(tool, scope, args, state)
	values := map[string]any{}
	for _, name := range names {
		if value, err := c.eval(source{text: "the." + name}); err == nil {
			values[name] = value
		}
	}
	return values
}

// Texts returns the texts that an expression over a state gives.
func Texts(expression string, scope Scope, state map[string]any) ([]string, error) {
	value, err := newCall(schema.Tool{}, scope, nil, state).eval(source{text: expression})
	return textsIn(value), err
}

// Record is what a rule adds to a fact.
type Record struct {
	Fact   string
	Fields map[string]any
}

// records evaluates a rule's record, in the order of the facts' names.
func (c *call) records(rule schema.Rule) (records []Record, err error) {
	for _, fact := range slices.Sorted(maps.Keys(rule.Record)) {
		value, err := c.eval(source{text: rule.Record[fact]})
		if err != nil {
			return nil, err
		}
		items, isList := value.([]any)
		if !isList {
			items = []any{value}
		}
		for _, item := range items {
			fields, isObject := item.(map[string]any)
			if !isObject {
				return nil, fmt.Errorf("a record of %s must be an object", fact)
			}
			records = append(records, Record{Fact: fact, Fields: fields})
		}
	}
	return records, nil
}

// CheckValues reports each named value that does not compile.
func CheckValues(values map[string]string, report func(name, text string)) {
	for _, name := range slices.Sorted(maps.Keys(values)) {
		if _, err := compile(source{text: values[name]}); err != nil {
			report(name, fmt.Sprintf("%q: %v", values[name], err))
		}
	}
}
