package audit

import (
	"github.com/redcase/redcase/schema"
)

// Standing is where the review of a suite stands.
type Standing struct {
	Cases      int `json:"cases"`
	Reviewed   int `json:"reviewed"`
	Accepted   int `json:"accepted"`
	Rejected   int `json:"rejected"`
	Disputed   int `json:"disputed"`
	Incomplete int `json:"incomplete"`
	// Outdated counts the reviews of cases that have since changed or gone.
	Outdated  int         `json:"outdated"`
	Open      []OpenCase  `json:"open"`
	Agreement []Agreement `json:"agreement"`
}

// OpenCase is a reviewed case that was not accepted.
type OpenCase struct {
	ID       string   `json:"id"`
	Item     string   `json:"item"`
	Decision string   `json:"decision"`
	Criteria []string `json:"criteria"`
}

// Standing sums up the reviews of the given cases.
func (l *Ledger) Standing(entries []schema.Entry) Standing {
	current := l.current(entries)
	s := Standing{Cases: len(entries), Reviewed: len(current), Outdated: len(l.Cases) - len(current), Open: []OpenCase{}}
	counts := map[string]*int{Accepted: &s.Accepted, Rejected: &s.Rejected, Disputed: &s.Disputed, Incomplete: &s.Incomplete}
	var reviews []Reviews
	for _, c := range current {
		decision, criteria := c.Decision()
		*counts[decision]++
		if decision != Accepted {
			s.Open = append(s.Open, OpenCase{ID: c.ID, Item: caseItem(c.Digest), Decision: decision, Criteria: criteria})
		}
		reviews = append(reviews, c.Reviews)
	}
	s.Agreement = agreements(reviews, Criteria)
	return s
}
