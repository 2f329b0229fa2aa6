package load

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	cueerrors "cuelang.org/go/cue/errors"

	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema/diag"
)

// translate returns one problem for each of CUE's errors, and at least one.
func translate(file File, rule string, err error) (problems diag.Problems) {
	// The JSON parser puts the place in its text: FILE:LINE:COLUMN, of which the end may be missing.
	place := regexp.QuoteMeta(file.Name) + `(?::(\d+))?(?::\d+)?|invalid JSON for file "[^"]*"`
	placed := regexp.MustCompile(`(?s)^(?:` + place + `): (.*)`)
	for _, fault := range cueerrors.Errors(cueerrors.Sanitize(cueerrors.Promote(err, ""))) {
		problem := diag.Faultf(file.Name, rule, "%s", cueerrors.String(fault))
		var otherLines []string
		for _, pos := range cueerrors.Positions(fault) {
			line := strconv.Itoa(pos.Line())
			switch {
			case pos.Filename() != file.Name:
			case problem.Line == 0:
				problem.Pos = position(file.Name, pos)
			case pos.Line() != problem.Line && !slices.Contains(otherLines, line):
				otherLines = append(otherLines, line)
			}
		}
		if otherLines != nil {
			problem.Hint = "see also line " + strings.Join(otherLines, ", ")
		}
		if match := placed.FindStringSubmatch(problem.Text); match != nil {
			line, _ := strconv.Atoi(match[1])
			problem.Line = cmp.Or(problem.Line, line, 1)
			problem.Text = match[2]
		}
		problem.Text = text.Clip(problem.Text, maxQuoted*3)
		problems.Add(problem)
	}
	return problems
}
