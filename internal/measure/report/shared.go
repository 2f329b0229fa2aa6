package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/redcase/redcase/schema"
)

// SharedCase is a case that two sides both have, with the episodes of each.
type SharedCase struct {
	Case *schema.Entry
	A, B []*Episode
}

// Unshared counts the cases that two sides do not have in common.
type Unshared struct {
	// Added are in B alone, and Removed in A alone. Changed have one id and different content.
	Added   int `json:"cases_added"`
	Removed int `json:"cases_removed"`
	Changed int `json:"cases_changed"`
}

func (u Unshared) String() string {
	return fmt.Sprintf("%d added, %d removed, %d changed", u.Added, u.Removed, u.Changed)
}

// Share pairs the episodes of two sides by their case: its id and its content, whatever suite it came in.
// Labels made elsewhere have no digest of the content, so for them the id decides.
func Share(a, b []*Episode) (shared []SharedCase, rest Unshared) {
	casesA, casesB := byCase(a), byCase(b)
	for len(casesA) > 0 && len(casesB) > 0 {
		x, y := casesA[0][0].Case, casesB[0][0].Case
		switch order := strings.Compare(x.ID, y.ID); {
		case order < 0:
			rest.Removed++
			casesA = casesA[1:]
			continue
		case order > 0:
			rest.Added++
			casesB = casesB[1:]
			continue
		case x.Digest == y.Digest || x.Digest == "" || y.Digest == "":
			shared = append(shared, SharedCase{Case: x, A: casesA[0], B: casesB[0]})
		default:
			rest.Changed++
		}
		casesA, casesB = casesA[1:], casesB[1:]
	}
	rest.Removed += len(casesA)
	rest.Added += len(casesB)
	return shared, rest
}

// byCase divides episodes by their case, in the order of ids and then of repeats.
func byCase(episodes []*Episode) (cases [][]*Episode) {
	if !slices.IsSortedFunc(episodes, compareEpisodes) {
		episodes = slices.SortedFunc(slices.Values(episodes), compareEpisodes)
	}
	start := 0
	for i, e := range episodes {
		if i+1 == len(episodes) || episodes[i+1].Case.ID != e.Case.ID || episodes[i+1].Case.Digest != e.Case.Digest {
			cases = append(cases, episodes[start:i+1])
			start = i + 1
		}
	}
	return cases
}

// repeats yields the episodes of the two sides that have the same number.
func (s SharedCase) repeats(yield func(a, b *Episode) bool) {
	others := s.B
	for _, e := range s.A {
		for len(others) > 0 && others[0].Repeat < e.Repeat {
			others = others[1:]
		}
		if len(others) > 0 && others[0].Repeat == e.Repeat && !yield(e, others[0]) {
			return
		}
	}
}
