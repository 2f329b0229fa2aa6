// Package audit draws blinded samples for people to review, of a suite's
// cases or of a run's judged episodes, and reads their answers back.
package audit

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/redcase/redcase/internal/measure/judge"
	"github.com/redcase/redcase/internal/measure/stats"
	"github.com/redcase/redcase/internal/sheet"
	"github.com/redcase/redcase/schema/diag"
)

// Version is the version of the stored reviews and samples that this release writes.
const Version = 1

// MaxCellBytes keeps a cell within the 32,767 characters that Excel holds, with room for escapes.
const MaxCellBytes = 24_000

// Review is one reviewer's answers about one item. A question that was passed over is absent.
type Review struct {
	Answers map[string]bool `json:"answers"`
	Notes   string          `json:"notes,omitempty"`

	pos diag.Pos
}

// Reviews are those of one item, by reviewer.
type Reviews map[string]Review

// majority returns [judge.Undetermined] for a tie, and [judge.NotJudged] if nobody answered.
func (rs Reviews) majority(question string) judge.Label {
	votes := map[bool]int{}
	for _, r := range rs {
		if answer, ok := r.Answers[question]; ok {
			votes[answer]++
		}
	}
	switch {
	case len(votes) == 0:
		return judge.NotJudged
	case votes[true] == votes[false]:
		return judge.Undetermined
	}
	return judge.Of(votes[true] > votes[false])
}

// readSheets returns the reviews in some sheets, by item. A reviewer is named by the
// column of that name, where any row of the sheet has it, or else by the sheet's file name.
func readSheets(paths, questions []string) (map[string]Reviews, error) {
	items := map[string]Reviews{}
	var problems diag.Problems
	for _, path := range paths {
		type row struct {
			Review
			item, reviewer string
		}
		var rows []row
		reviewer := ""
		err := sheet.Read(path, append([]string{"item"}, questions...), func(r sheet.Row) error {
			review, err := readReview(r, questions)
			if reviewer = cmp.Or(reviewer, r.Get("reviewer")); len(review.Answers) > 0 {
				rows = append(rows, row{review, strings.ToLower(r.Get("item")), r.Get("reviewer")})
			}
			return err
		})
		if err != nil && diag.Of(err) == nil {
			return nil, err
		} else if problems.Add(diag.Of(err)...); err == nil && rows == nil {
			problems.Add(diag.Faultf(path, "audit-unanswered", "no row has an answer under %s", strings.Join(questions, ", ")))
		}
		for _, r := range rows {
			name := strings.ToLower(cmp.Or(r.reviewer, reviewer, strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))))
			if first, twice := items[r.item][name]; twice {
				problems.Add(diag.Problem{
					Pos: r.pos, Rule: "audit-twice", Text: fmt.Sprintf("%s also answered %s at %s", name, r.item, first.pos),
					Hint: "give each reviewer's sheet its own file name, or fill in the column reviewer",
				})
			} else if items[r.item] == nil {
				items[r.item] = Reviews{}
			}
			items[r.item][name] = r.Review
		}
	}
	return items, problems.Err()
}

func readReview(row sheet.Row, questions []string) (Review, error) {
	review := Review{Answers: map[string]bool{}, Notes: row.Get("notes"), pos: row.Pos}
	var problems diag.Problems
	for _, question := range questions {
		switch strings.TrimRight(strings.ToLower(row.Get(question)), ".") {
		case "yes", "y", "true", "1", "1.0", "1,0":
			review.Answers[question] = true
		case "no", "n", "false", "0", "0.0", "0,0":
			review.Answers[question] = false
		case "", "?", "unsure", "n/a", "-1":
		default:
			problems.Add(row.Faultf("audit-answer", "answer yes or no, or leave it empty; remarks go under notes", "%s is %q", question, row.Get(question)))
		}
	}
	return review, problems.Err()
}

// place returns where an item is in the sheets.
func (rs Reviews) place() diag.Pos { return rs[slices.Min(slices.Collect(maps.Keys(rs)))].pos }

// Agreement is how often two reviewers gave the same answer to a question.
type Agreement struct {
	Question  string    `json:"question"`
	Reviewers [2]string `json:"reviewers"`
	Items     int       `json:"items"`
	Agreement float64   `json:"agreement"`
	// Kappa is Cohen's. It is nil if neither ever gave the other answer.
	Kappa *float64 `json:"kappa"`
}

// agreements compares every two reviewers, on the items that both answered.
func agreements(items []Reviews, questions []string) []Agreement {
	all := []Agreement{}
	for _, question := range questions {
		tables := map[[2]string]*stats.Confusion{}
		for _, reviews := range items {
			for a, first := range reviews {
				for b, second := range reviews {
					x, ok1 := first.Answers[question]
					y, ok2 := second.Answers[question]
					if pair := [2]string{a, b}; a < b && ok1 && ok2 {
						tables[pair] = cmp.Or(tables[pair], &stats.Confusion{})
						tables[pair].Add(x, y, 1)
					}
				}
			}
		}
		for _, pair := range slices.SortedFunc(maps.Keys(tables), func(a, b [2]string) int { return slices.Compare(a[:], b[:]) }) {
			t := tables[pair]
			all = append(all, Agreement{question, pair, int(t.Total()), t.Agreement(), stats.Defined(t.Kappa())})
		}
	}
	return all
}

// cell joins lines into one cell that a spreadsheet can hold.
func cell(lines ...string) string {
	return judge.Shorten(strings.Join(slices.DeleteFunc(lines, func(line string) bool { return line == "" }), "\n"), MaxCellBytes)
}

// line returns "name: text", or nothing if there is no text.
func line(name, text string) string {
	if text == "" {
		return ""
	}
	return name + ": " + text
}
