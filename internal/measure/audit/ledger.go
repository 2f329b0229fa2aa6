package audit

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/redcase/redcase/internal/measure/judge"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// LedgerName is the file, in a suite's folder, that holds its reviews.
const LedgerName = "reviews.json"

// Decisions about a case.
const (
	Accepted = "accepted"
	Rejected = "rejected"
	// Disputed means that the reviewers are tied on some criterion.
	Disputed = "disputed"
	// Incomplete means that nobody answered some criterion.
	Incomplete = "incomplete"
)

// Ledger holds the reviews of a suite's cases.
type Ledger struct {
	Version int            `json:"version"`
	Cases   []ReviewedCase `json:"cases"`

	path string
}

// ReviewedCase holds the reviews of one case as it was. They say nothing of any other digest.
type ReviewedCase struct {
	ID      string  `json:"id"`
	Digest  string  `json:"digest"`
	Reviews Reviews `json:"reviews"`
}

// Decision returns what the majority found, and the criteria that kept the case from being accepted.
func (c ReviewedCase) Decision() (decision string, criteria []string) {
	by := map[judge.Label][]string{}
	for _, criterion := range Criteria {
		label := c.Reviews.majority(criterion)
		by[label] = append(by[label], criterion)
	}
	switch {
	case by[judge.No] != nil:
		return Rejected, by[judge.No]
	case by[judge.Undetermined] != nil:
		return Disputed, by[judge.Undetermined]
	case by[judge.NotJudged] != nil:
		return Incomplete, by[judge.NotJudged]
	}
	return Accepted, nil
}

// ParseLedger reads the file at path, whose data is nil if there is none yet.
func ParseLedger(path string, data []byte) (*Ledger, error) {
	if data == nil {
		return &Ledger{Version: Version, path: path}, nil
	}
	l := &Ledger{path: path}
	if err := decode(path, data, l); err != nil {
		return nil, err
	}
	for _, c := range l.Cases {
		for _, review := range c.Reviews {
			for criterion := range review.Answers {
				if !slices.Contains(Criteria, criterion) {
					return nil, diag.Faultf(path, "audit-damaged", "%s has an answer to %q, which is none of %s",
						c.ID, criterion, strings.Join(Criteria, ", "))
				}
			}
		}
	}
	return l, nil
}

func decode(path string, data []byte, v any) error {
	data, err := text.Source(data)
	version := gjson.GetBytes(data, "version").Int()
	if version > Version {
		return diag.Faultf(path, "newer-format",
			"this file has format %d, and this redcase reads up to %d; upgrade redcase", version, Version)
	}
	if err = cmp.Or(err, json.Unmarshal(data, v)); err != nil {
		return diag.Faultf(path, "audit-damaged", "cannot read this file: %v", err)
	}
	if version < 1 {
		return diag.Faultf(path, "audit-damaged", "this file has no version, so redcase audit did not write it")
	}
	return nil
}

// Bytes returns the file's content, laid out for git.
func (l *Ledger) Bytes() ([]byte, error) {
	slices.SortFunc(l.Cases, func(a, b ReviewedCase) int {
		return cmp.Or(cmp.Compare(a.ID, b.ID), cmp.Compare(a.Digest, b.Digest))
	})
	data, err := schema.Indented(l)
	return append(data, '\n'), err
}

// Read adds the answers in some sheets. Unless revise is set, it refuses to change an answer
// that the ledger has. It returns the items that are no case of the suite as it now is.
func (l *Ledger) Read(sheets []string, entries []schema.Entry, revise bool) (stale []string, err error) {
	items, err := readSheets(sheets, Criteria)
	if err != nil {
		return nil, err
	}
	known := map[string]int{}
	for i, c := range l.Cases {
		known[c.Digest] = i
	}
	var problems diag.Problems
	total := len(items)
	for _, e := range entries {
		reviews := items[caseItem(e.Digest)]
		delete(items, caseItem(e.Digest))
		i, ok := known[e.Digest]
		if !ok {
			if reviews != nil {
				l.Cases = append(l.Cases, ReviewedCase{ID: e.ID, Digest: e.Digest, Reviews: reviews})
			}
			continue
		}
		merged := Reviews{}
		maps.Copy(merged, l.Cases[i].Reviews)
		for name, review := range reviews {
			for criterion, was := range merged[name].Answers {
				if is, answered := review.Answers[criterion]; !revise && (!answered || is != was) {
					problems.Add(diag.Problem{
						Pos: review.pos, Rule: "audit-changed",
						Text: fmt.Sprintf("%s answered %s differently before, for %s", name, criterion, e.ID),
						Hint: "pass --revise to replace the answer; " +
							"if this is another reviewer, rename the sheet or fill in the column reviewer",
					})
				}
			}
			merged[name] = review
		}
		l.Cases[i].Reviews = merged
	}
	if len(items) == total {
		problems.Add(diag.Faultf(sheets[0], "audit-stale",
			"no item is a case of this suite: the sheet is of another, or every case has changed since"))
	}
	return slices.Sorted(maps.Keys(items)), problems.Err()
}

// current returns the reviews of cases that are still as they were reviewed.
func (l *Ledger) current(entries []schema.Entry) []ReviewedCase {
	digests := map[string]bool{}
	for _, e := range entries {
		digests[e.Digest] = true
	}
	return slices.DeleteFunc(slices.Clone(l.Cases), func(c ReviewedCase) bool { return !digests[c.Digest] })
}

// Check returns a fault for each of the cases that review has rejected or left disputed.
func (l *Ledger) Check(entries []schema.Entry) error {
	var problems diag.Problems
	for _, c := range l.current(entries) {
		decision, criteria := c.Decision()
		if decision != Rejected && decision != Disputed {
			continue
		}
		problem := diag.Faultf(l.path, "review-"+decision, "%s was %s in review, on %s",
			c.ID, decision, strings.Join(criteria, " and "))
		for _, name := range slices.Sorted(maps.Keys(c.Reviews)) {
			if notes := c.Reviews[name].Notes; notes != "" {
				problem.Text += fmt.Sprintf("; %s: %q", name, text.Clip(notes, 200))
			}
		}
		problem.Hint = "repair the case, or list it under withdrawn in suite.cue"
		if decision == Disputed {
			problem.Hint = "have another reviewer settle it, " + problem.Hint
		}
		problems.Add(problem)
	}
	return problems.Err()
}
