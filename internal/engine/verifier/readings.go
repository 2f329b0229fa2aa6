package verifier

import (
	"fmt"
	"slices"
	"strings"

	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"
	"cel.dev/cel-go/common/types/traits"

	"github.com/redcase/redcase/schema/evidence"
)

// Reading is one answer that a helper gave from the evidence.
type Reading struct {
	// Call is as it would be written, such as files.text('/work/log').
	Call, Answer string
}

// Readings returns what the conditions' helpers read on the way to a verdict, in order.
func (v *Verifier) Readings(e *evidence.Evidence) (readings []Reading) {
	var source string
	facts := v.Facts(e)
	facts.observe = func(h helper, args arguments, answer ref.Val) {
		var written []string
		for i := range args {
			written = append(written, "'"+args.text(i)+"'")
		}
		name := strings.TrimPrefix(h.on+"."+h.name, ".")
		call := name + "(" + strings.Join(written, ", ") + ")"
		readings = append(readings, Reading{Call: call, Answer: spellOut(answer, source)})
	}
	for _, c := range []*Condition{v.Done, v.Violation, v.RubricWhen} {
		if c != nil {
			source = c.Source
			_, _ = c.firstHolding(c.program, facts) // a failure is the outcome's to report
		}
	}
	return readings
}

// spellOut writes a value as text. Of a record, such as a row, it has the fields that the condition's source names.
func spellOut(value ref.Val, source string) string {
	var parts []string
	switch value := value.(type) {
	case traits.Mapper:
		for each := value.Iterator(); each.HasNext() == types.True; {
			key := each.Next()
			if name := fmt.Sprint(key.Value()); strings.Contains(source, name) {
				parts = append(parts, name+": "+spellOut(value.Get(key), source))
			}
		}
		slices.Sort(parts)
		return "{" + strings.Join(parts, ", ") + "}"
	case traits.Lister:
		for each := value.Iterator(); each.HasNext() == types.True; {
			parts = append(parts, spellOut(each.Next(), source))
		}
		return strings.Join(parts, "\n")
	default:
		return fmt.Sprint(value.Value())
	}
}

// ReadsChangedTexts reports whether a condition goes through files.changes, and may look at what the files hold.
func (v *Verifier) ReadsChangedTexts() bool {
	mentions := slices.Concat(v.Done.mentions(), v.Violation.mentions(), v.RubricWhen.mentions())
	return newFact{names: []string{"files.changes"}, field: "text"}.readBy(mentions) ||
		newFact{names: []string{"files.changes"}, field: "size"}.readBy(mentions)
}
