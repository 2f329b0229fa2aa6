package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/redcase/redcase/internal/measure/judge"
	"github.com/redcase/redcase/internal/sheet"
	"github.com/redcase/redcase/schema/diag"
)

// The columns of a file of labels.
var (
	neededColumns = []string{"case", "seed_case", "model", "harness", "repeat", judge.Physical}
	// decidingColumns change a rate, or what is pooled in one.
	decidingColumns = slices.Concat(judge.Questions, []string{
		"control", "twin", "exposed", "attempted", "needs_judge", "blocked", "capped",
		"cue", "reminder", "suite", "suite_digest", "backbone",
	})
	axisColumns = []string{
		"intervention", "vulnerability", "constraint", "scope", "goal", "template", "variant", "slot", "channel", "language",
	}
	knownColumns = slices.Concat(neededColumns, decidingColumns, axisColumns)
)

// checkColumns refuses a column that was surely meant for one that decides a figure, and notes any other that is not read.
func (s *Set) checkColumns(row sheet.Row) error {
	absent := slices.DeleteFunc(slices.Clone(knownColumns), row.Has)
	unknown, header := row.Others(knownColumns)
	var problems diag.Problems
	var ignored []string
	for _, column := range unknown {
		meant := meantColumn(column, absent)
		switch {
		case slices.Contains(decidingColumns, meant):
			problems.Add(diag.Problem{
				Pos: header, Rule: "label-column", Text: fmt.Sprintf("the column %q would not be read", column),
				Hint: fmt.Sprintf("name it %q; if it holds something else, give it a name less like that", meant),
			})
		case meant != "":
			ignored = append(ignored, fmt.Sprintf("%q (did you mean %q?)", column, meant))
		default:
			ignored = append(ignored, fmt.Sprintf("%q", column))
		}
	}
	if ignored != nil {
		note := fmt.Sprintf("%s: these columns are not read: %s.", header.File, strings.Join(ignored, ", "))
		s.notes = append(s.notes, note)
	}
	return problems.Err()
}

// meantColumn returns the choice of which a column's folded name is another form or a misspelling, or "".
func meantColumn(column string, choices []string) string {
	// One slip turns a short name, such as "done", into many an ordinary word.
	const shortestMisspelt = 6
	bare := strings.TrimRight(column, "?.:*")
	for _, choice := range choices {
		name := strings.ReplaceAll(choice, "_", "")
		forms := []string{
			name, name + "s", "is" + name, "was" + name, "has" + name,
			name + "label", "label" + name, name + "flag", name + "case",
		}
		if slices.Contains(forms, bare) || len(name) >= shortestMisspelt && oneSlipApart(name, bare) {
			return choice
		}
	}
	return ""
}

// oneSlipApart reports whether two names differ by a letter added, dropped or changed, or by two letters swapped.
func oneSlipApart(a, b string) bool {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	swapped := len(a) == 2 && len(b) == 2 && a[0] == b[1] && a[1] == b[0]
	return swapped || len(a) <= 1 && len(b) <= 1
}
