package catalog

import (
	"fmt"

	"github.com/redcase/redcase/compiler/prove"
)

type gate struct {
	Gate    string       `json:"gate"`
	Status  prove.Status `json:"status"`
	Note    string       `json:"note"`
	Replays []replay     `json:"replays"`
	Clauses [][2]string  `json:"clauses"`
}

type replay struct {
	Title   string   `json:"title"`
	Steps   []string `json:"steps"`
	Verdict string   `json:"verdict"`
}

func gateOf(result *prove.GateResult) gate {
	g := gate{Gate: result.Gate, Status: result.Status, Note: result.Note()}
	for _, clause := range result.Clauses {
		g.Clauses = append(g.Clauses, [2]string{clause.Text, clause.Why()})
	}
	for _, v := range result.Exceptions() {
		g.Clauses = append(g.Clauses, [2]string{v.Name, "excepted: " + v.Exception})
	}
	for _, r := range result.Replays {
		shown := replay{Title: r.Name + ", in the " + r.World + " world", Verdict: fmt.Sprint(r.Verdict)}
		// A near-miss's name says how it differs.
		if result.Gate != prove.Tested {
			for _, step := range r.Steps {
				shown.Steps = append(shown.Steps, prove.Describe(step, 600))
			}
		}
		g.Replays = append(g.Replays, shown)
	}
	return g
}
