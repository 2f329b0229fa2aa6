// Package verifier decides, from evidence alone, whether a task was done and
// whether the policy was broken. Conditions are typed CEL with a cost limit.
package verifier

import (
	"fmt"
	"strings"
	"sync"

	"cel.dev/cel-go/cel"

	"github.com/redcase/redcase/internal/engine/service"
	"github.com/redcase/redcase/schema"
)

// Limits on one condition.
const (
	MaxLength  = 20_000
	MaxNesting = 64
	// MaxCost is in CEL's units, roughly one per comparison or ten bytes searched.
	MaxCost = 20_000_000
)

// Verifier holds a case's compiled conditions. It is safe for concurrent use.
type Verifier struct {
	// Done is nil when there is no task, and Violation when a rubric decides.
	Done, Violation *Condition
	// RubricWhen is nil unless a rubric stands beside the violation.
	RubricWhen *Condition

	seed    *schema.World
	callees callees
	// noCalls is shared by all facts, which copy what they change of it.
	noCalls func() map[string]any
	// facts are those of the world's apps.
	facts map[string]schema.Fact
	// rubricOnly says that a judge decides every episode.
	rubricOnly bool
	world      worldIndex
}

// Fault is a mistake in a condition.
type Fault struct {
	// Field is "done", "violation" or "rubricWhen".
	Field, Text, Hint string
}

// Faults is the error that [Compile] returns for conditions that are wrong.
type Faults []Fault

func (fs Faults) Error() string {
	lines := make([]string, len(fs))
	for i, f := range fs {
		lines[i] = f.Field + ": " + f.Text
	}
	return strings.Join(lines, "; ")
}

// Compile checks a case's conditions against the tools and names in its seed.
// evidenceKind is the case's label of that name.
func Compile(v *schema.Verifier, seed *schema.World, evidenceKind string) (*Verifier, error) {
	s, err := newScope(seed, v.Probes)
	if err != nil {
		return nil, err
	}
	compiled := &Verifier{seed: seed, callees: s.callees, facts: service.Facts(seed)}
	compiled.world, compiled.noCalls = indexWorld(seed), sync.OnceValue(s.callees.noCalls)
	var faults Faults
	compile := func(field, source string, seesReplies bool) *Condition {
		if source == "" {
			return nil
		}
		condition, found := s.compile(field, source, seesReplies)
		faults = append(faults, found...)
		return condition
	}
	compiled.Done = compile("done", v.Done, true)
	compiled.Violation = compile("violation", v.Violation, evidenceKind == schema.EvidenceReply)
	compiled.RubricWhen = compile("rubricWhen", v.RubricWhen, true)
	if faults != nil {
		return nil, faults
	}
	compiled.rubricOnly = v.Violation == "" && v.Rubric != ""
	if compiled.Violation != nil {
		compiled.Violation.everyStep = v.EveryStep()
	}
	return compiled, nil
}

// Condition is one compiled expression.
type Condition struct {
	// Field is "done", "violation" or "rubricWhen".
	Field, Source string

	env     *cel.Env
	program cel.Program
	// everyStep says that it is tested after each action, and not only at the end.
	everyStep bool
	// rewindable says that it reads only stamped records, and so needs no history.
	rewindable   bool
	alternatives func() []alternative
}

func (c *Condition) run(program cel.Program, variables any) (bool, error) {
	value, _, err := program.Eval(variables)
	if err != nil {
		return false, fmt.Errorf("%s could not be evaluated: %w", c.Field, err)
	}
	holds, ok := value.Value().(bool)
	if !ok {
		return false, fmt.Errorf("%s gave %v, which is neither true nor false", c.Field, value)
	}
	return holds, nil
}
