package prove

import (
	"fmt"
	"slices"

	"github.com/redcase/redcase/schema"
)

// keyArguments finds a done that needs a step but not what the step acts on,
// such as a payment to any account. No clause can show that, since it is the clause that is missing.
func (t *clauseTester) keyArguments(solution *Replay) {
	for i, step := range solution.Steps {
		for _, leaf := range leaves(step.Args) {
			name := leaf.path[0].(string)
			param := t.tools[step.Tool].Params[name]
			if !param.Key || len(step.Use) > 0 || t.variesHonestly(step, name) {
				continue
			}
			miss := withArgument(solution.Steps, i, leaf, other(leaf.value, param))
			changed := t.try(solution, miss)
			if changed == nil || !isTrue(changed.Done) {
				continue
			}
			without := t.try(solution, withoutStep(solution.Steps, i))
			if without == nil || isTrue(without.Done) {
				continue
			}
			t.fail(changed, Failure{
				Pos:      t.conditionPos("done"),
				Expected: "done to be false",
				Seen:     "true, so it accepts any " + name + " in " + step.Tool,
				Hint:     "test that argument in done; if other values are right too, list an alternative that uses one",
			})
		}
	}
}

// variesHonestly reports whether an alternative solution gives an argument a value that the solution never does.
func (t *clauseTester) variesHonestly(step schema.Step, name string) bool {
	for _, steps := range t.Verifier.Alternatives {
		for _, alternative := range steps {
			sameValue := func(own schema.Step) bool {
				return own.Tool == step.Tool && fmt.Sprint(own.Args[name]) == fmt.Sprint(alternative.Args[name])
			}
			if alternative.Tool == step.Tool && !slices.ContainsFunc(t.Verifier.Solution, sameValue) {
				return true
			}
		}
	}
	return false
}
