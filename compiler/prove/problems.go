package prove

import (
	"fmt"

	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema/diag"
)

// Problems returns the failures. One that many cases share is given once.
func (p *Proof) Problems(goalID string) diag.Problems {
	type gateFailure struct {
		gate string
		Failure
	}
	var order []gateFailure
	ids := map[gateFailure][]string{}
	collect := func(id string, results []*GateResult) {
		for _, result := range results {
			for _, failure := range result.Failures {
				key := gateFailure{gate: result.Gate, Failure: failure}
				if ids[key] == nil {
					order = append(order, key)
				}
				ids[key] = append(ids[key], id)
			}
		}
	}
	collect(goalID, p.Goal)
	for _, c := range p.Cases {
		collect(c.ID, c.Gates)
	}
	var problems diag.Problems
	for _, key := range order {
		subject := ids[key][0]
		if others := len(ids[key]) - 1; others > 0 {
			subject += " and " + text.Count(others, "other case")
		}
		if key.Replay != "" {
			subject += fmt.Sprintf(", replay %q", key.Replay)
		}
		problems.Add(diag.Problem{
			Pos: key.Pos, Rule: key.gate, Hint: key.Hint,
			Text: fmt.Sprintf("%s: expected %s; saw %s", subject, key.Expected, key.Seen),
		})
	}
	return problems
}
