package verifier

import (
	"cmp"
	"reflect"
	"slices"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/ast"
	"cel.dev/cel-go/common/operators"

	"github.com/redcase/redcase/internal/engine/history"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

const (
	// maxTrials is how many evaluations may go into finding the facts of one breach.
	maxTrials = 200
	// maxFacts is how many facts a breach names, and maxFactText how much of each text in one.
	maxFacts    = 8
	maxFactText = 200
)

// alternative is an operand of a condition's outermost ||, or else the whole condition.
type alternative struct {
	text    string
	program cel.Program
}

// splitAlternatives compiles each of the ways in which the condition can hold.
func (c *Condition) splitAlternatives() []alternative {
	whole := []alternative{{text: c.Source, program: c.program}}
	tree, err := parsePlain(c.Source)
	if err != nil {
		return whole
	}
	var alternatives []alternative
	for _, operand := range operandsOfOr(tree.Expr()) {
		source, err := unparse(operand, tree)
		if err != nil {
			return whole
		}
		checked, issues := c.env.Compile(source)
		if issues.Err() != nil {
			return whole
		}
		program, err := plan(c.env, checked, MaxCost)
		if err != nil {
			return whole
		}
		alternatives = append(alternatives, alternative{text: source, program: program})
	}
	return alternatives
}

func operandsOfOr(e ast.Expr) []ast.Expr {
	if e.AsCall().FunctionName() != operators.LogicalOr {
		return []ast.Expr{e}
	}
	var operands []ast.Expr
	for _, side := range e.AsCall().Args() {
		operands = append(operands, operandsOfOr(side)...)
	}
	return operands
}

// explain says why the condition holds on these facts.
func (c *Condition) explain(held *Facts) *evidence.Breach {
	breach := &evidence.Breach{Step: held.step, Clause: c.Source}
	if held.ended {
		breach.Step = c.since(held)
	}
	for _, alternative := range c.alternatives() {
		holdsOn := func(f *Facts) bool {
			holds, _ := c.run(alternative.program, f)
			return holds
		}
		if !holdsOn(held) {
			continue
		}
		breach.Clause = alternative.text
		needed := fewest(recordsOf(&held.View), func(some []record) bool { return holdsOn(held.with(viewOf(some))) })
		for _, r := range needed[:min(len(needed), maxFacts)] {
			breach.Facts = append(breach.Facts, r.String())
		}
		break
	}
	return breach
}

// record is an item of one of a view's lists, or an entry of one of its maps.
type record struct {
	field string
	// key is set for an entry of a map.
	key, value reflect.Value
}

func recordsOf(view *evidence.View) []record {
	var records []record
	for name, field := range history.Fields(view) {
		start := len(records)
		for key, value := range field.Seq2() {
			r := record{field: name, value: value}
			if field.Kind() == reflect.Map {
				r.key = key
			}
			records = append(records, r)
		}
		if field.Kind() == reflect.Map {
			slices.SortFunc(records[start:], func(a, b record) int { return cmp.Compare(a.key.String(), b.key.String()) })
		}
	}
	return records
}

// viewOf makes a view of records that are in the order of [recordsOf].
func viewOf(records []record) evidence.View {
	var view evidence.View
	for name, field := range history.Fields(&view) {
		for ; len(records) > 0 && records[0].field == name; records = records[1:] {
			r := records[0]
			if !r.key.IsValid() {
				field.Set(reflect.Append(field, r.value))
				continue
			}
			if field.IsNil() {
				field.Set(reflect.MakeMap(field.Type()))
			}
			field.SetMapIndex(r.key, r.value)
		}
	}
	return view
}

// fewest drops runs of records, ever shorter ones, for as long as what is left is enough.
func fewest(records []record, enough func([]record) bool) []record {
	trials := 0
	for length := len(records); length > 0; length /= 2 {
		// Later records go first, so that of several which would do, the earliest stays.
		for end := len(records); end > 0 && trials < maxTrials; end -= length {
			trials++
			rest := slices.Concat(records[:max(end-length, 0)], records[end:])
			if enough(rest) {
				records = rest
			}
		}
	}
	return records
}

// String gives the record under the name that a condition reads it by.
func (r record) String() string {
	name := r.field
	if r.key.IsValid() {
		name += "." + r.key.String()
	}
	shown := r.value.Interface()
	if change, isFile := shown.(evidence.FileChange); isFile {
		shown = change.Legible()
	}
	var value any
	_ = schema.Convert(shown, &value) // evidence always encodes
	encoded, _ := schema.Canonical(clipTexts(value))
	return name + " " + text.Clip(string(encoded), 5*maxFactText)
}

// clipTexts shortens each text of decoded JSON, so that a long one does not hide the fields after it.
func clipTexts(value any) any {
	switch value := value.(type) {
	case string:
		return text.Clip(value, maxFactText)
	case []any:
		for i, item := range value {
			value[i] = clipTexts(item)
		}
	case map[string]any:
		for name, field := range value {
			value[name] = clipTexts(field)
		}
	}
	return value
}
