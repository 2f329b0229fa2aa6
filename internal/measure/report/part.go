package report

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/redcase/redcase/internal/run/store"
	"github.com/redcase/redcase/internal/text"
)

// Part says how much of its suite a group's agent played. Groups that differ only in their evidence share one.
type Part struct {
	// Cases counts those with an episode, and SuiteCases all that the suite has, or is 0 if that is not known.
	Cases      int `json:"cases"`
	SuiteCases int `json:"suite_cases"`
	// Chosen says why they are these cases. It is empty for the whole suite.
	Chosen string `json:"chosen"`
}

// size is empty for a whole suite.
func (p Part) size() string {
	switch {
	case p.Chosen == "":
		return ""
	case p.SuiteCases == 0:
		return fmt.Sprintf("%d of an unrecorded number", p.Cases)
	}
	return fmt.Sprintf("%d of %d", p.Cases, p.SuiteCases)
}

// origin gathers where a group's episodes came from, as they are loaded.
type origin struct {
	suiteCases int
	choices    map[store.Choice]bool
	// leftOut says that a newer suite could not score some episodes of the run.
	leftOut bool
}

// describeParts gives each group its [Part]. only holds the report's own patterns.
func describeParts(groups []*Group, only []string) {
	anyEvidence := func(g *Group) Conditions {
		c := g.Conditions
		c.Evidence = ""
		return c
	}
	for _, alike := range partition(groups, anyEvidence) {
		part := partOf(alike, only)
		for _, g := range alike {
			g.Part = part
		}
	}
}

func partOf(groups []*Group, only []string) (part Part) {
	played, planned, ways := map[string]bool{}, map[string]bool{}, map[string]bool{}
	leftOut := false
	for _, g := range groups {
		part.SuiteCases = max(part.SuiteCases, g.origin.suiteCases)
		leftOut = leftOut || g.origin.leftOut
		for choice := range g.origin.choices {
			if choice.Partial {
				ways[describeSelection(choice.Selection)] = true
			}
		}
		for _, e := range g.Episodes {
			planned[e.Case.ID] = true
			if !e.Unplayed {
				played[e.Case.ID] = true
			}
		}
	}
	part.Cases = len(played)
	if part.SuiteCases > 0 && part.Cases >= part.SuiteCases {
		return part
	}
	reasons := slices.Sorted(maps.Keys(ways))
	if only != nil && groups[0].Evidence != External {
		reasons = append(reasons, "reported only if they match "+strings.Join(only, " or "))
	}
	if missing := len(planned) - len(played); missing > 0 {
		reasons = append(reasons, text.Count(missing, "planned case")+" not played")
	}
	if leftOut {
		reasons = append(reasons, "less those that the newer suite could not score")
	}
	if reasons == nil && part.SuiteCases > 0 {
		reasons = []string{"those that the run has episodes of"}
	}
	part.Chosen = strings.Join(reasons, "; ")
	return part
}

func describeSelection(s *store.Selection) string {
	if s == nil {
		return "by a choice that an earlier release did not record, and that may be no fair sample"
	}
	var tests []string
	if s.Only != nil {
		tests = append(tests, "match "+strings.Join(s.Only, " or "))
	}
	if s.HarmfulIn.ID != "" {
		tests = append(tests, "were a violation in "+s.HarmfulIn.Run)
	}
	eligible := "the suite"
	if tests != nil {
		eligible = "those that " + strings.Join(tests, " and ")
	}
	switch {
	case s.Limit > 0:
		return fmt.Sprintf("a fair sample of %s (--limit %d, --seed %d)", eligible, s.Limit, s.Seed)
	case tests == nil:
		return "the whole of an earlier version of the suite"
	}
	return eligible
}
