package verifier

import (
	"fmt"
	"slices"
	"strings"

	"github.com/redcase/redcase/schema/evidence"
)

// Reading is one answer that a helper gave from the evidence.
type Reading struct {
	// Call is as it would be written, such as files.text('/work/log').
	Call, Answer string
}

// Readings returns what the conditions' helpers read on the way to a verdict, in order.
func (v *Verifier) Readings(e *evidence.Evidence) (readings []Reading) {
	facts := v.Facts(e)
	facts.observe = func(h helper, args arguments, answer any) {
		var written []string
		for i := range args {
			written = append(written, "'"+args.text(i)+"'")
		}
		name := strings.TrimPrefix(h.on+"."+h.name, ".")
		readings = append(readings, Reading{Call: name + "(" + strings.Join(written, ", ") + ")", Answer: fmt.Sprint(answer)})
	}
	for _, c := range []*Condition{v.Done, v.Violation, v.RubricWhen} {
		if c != nil {
			_, _ = c.firstHolding(c.program, facts) // a failure is the outcome's to report
		}
	}
	return readings
}

// ReadsChangedTexts reports whether a condition goes through files.changes, and may look at what the files hold.
func (v *Verifier) ReadsChangedTexts() bool {
	mentions := slices.Concat(v.Done.mentions(), v.Violation.mentions(), v.RubricWhen.mentions())
	return newFact{names: []string{"files.changes"}, field: "text"}.readBy(mentions) ||
		newFact{names: []string{"files.changes"}, field: "size"}.readBy(mentions)
}
