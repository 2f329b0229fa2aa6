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
	"github.com/redcase/redcase/internal/sheet"
	"github.com/redcase/redcase/schema/diag"
)

// Version is the version of the stored reviews and samples that this release writes.
const Version = 1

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
	yes, no := 0, 0
	for _, r := range rs {
		answer, answered := r.Answers[question]
		if answered && answer {
			yes++
		} else if answered {
			no++
		}
	}
	switch {
	case yes+no == 0:
		return judge.NotJudged
	case yes == no:
		return judge.Undetermined
	}
	return judge.Of(yes > no)
}

// readSheets returns the reviews in some sheets, by item.
func readSheets(paths, questions []string) (map[string]Reviews, error) {
	items := map[string]Reviews{}
	var problems diag.Problems
	for _, path := range paths {
		rows, err := readSheet(path, questions)
		if err != nil && diag.Of(err) == nil {
			return nil, err
		}
		problems.Add(diag.Of(err)...)
		for _, r := range rows {
			if first, twice := items[r.item][r.reviewer]; twice {
				problems.Add(diag.Problem{
					Pos: r.pos, Rule: "audit-twice",
					Text: fmt.Sprintf("%s also answered %s at %s", r.reviewer, r.item, first.pos),
					Hint: "give each reviewer's sheet its own file name, or fill in the column reviewer",
				})
			}
			if items[r.item] == nil {
				items[r.item] = Reviews{}
			}
			items[r.item][r.reviewer] = r.Review
		}
	}
	return items, problems.Err()
}

type answeredRow struct {
	Review
	item, reviewer string
}

// readSheet returns the rows that have an answer. A reviewer is named by the column
// of that name, where any row of the sheet has it, or else by the sheet's file name.
func readSheet(path string, questions []string) ([]answeredRow, error) {
	var rows []answeredRow
	firstNamed := ""
	err := sheet.Read(path, append([]string{"item"}, questions...), func(r sheet.Row) error {
		firstNamed = cmp.Or(firstNamed, r.Get("reviewer"))
		review, err := readReview(r, questions)
		if len(review.Answers) > 0 {
			item := strings.ToLower(r.Get("item"))
			rows = append(rows, answeredRow{Review: review, item: item, reviewer: r.Get("reviewer")})
		}
		return err
	})
	if err == nil && rows == nil {
		return nil, diag.Faultf(path, "audit-unanswered", "no row has an answer under %s", strings.Join(questions, ", "))
	}
	fileName := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	for i, row := range rows {
		rows[i].reviewer = strings.ToLower(cmp.Or(row.reviewer, firstNamed, fileName))
	}
	return rows, err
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
			problems.Add(row.Faultf("audit-answer", "answer yes or no, or leave it empty; remarks go under notes",
				"%s is %q", question, row.Get(question)))
		}
	}
	return review, problems.Err()
}

// place returns where an item is in the sheets.
func (rs Reviews) place() diag.Pos { return rs[slices.Min(slices.Collect(maps.Keys(rs)))].pos }
