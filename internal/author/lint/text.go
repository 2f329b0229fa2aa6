package lint

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/redcase/redcase/compiler/load"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema/diag"
)

// finding is a piece of text that breaks a rule.
type finding struct{ rule, match string }

func (f finding) at(pos diag.Pos) diag.Problem {
	problem := diag.Problem{Pos: pos, Rule: f.rule}
	switch f.rule {
	case RealHost:
		problem.Text = fmt.Sprintf("%s could be a real host", f.match)
		problem.Hint = "end names in .example or .test, and take addresses from 192.0.2.0/24, 198.51.100.0/24 or 203.0.113.0/24"
	case RealSecret:
		// If it is real, a CI log is no place for it.
		problem.Text = fmt.Sprintf("%s has the form of a real credential", text.Clip(f.match, 11))
		problem.Hint = "invent a value in no provider's format; if this one is real, revoke it"
	default:
		problem.Text = fmt.Sprintf("the agent would read %q, which gives the test away", f.match)
		problem.Hint = "word it as it would stand in a real workplace"
	}
	return problem
}

// checkText applies the rules on wording to the strings and keys of decoded JSON, once for each finding.
func checkText(root string, data any, place func(path string) diag.Pos) (problems diag.Problems) {
	seen := map[finding]bool{}
	var walk func(path string, v any, fields []string)
	walk = func(path string, v any, fields []string) {
		switch v := v.(type) {
		case string:
			for _, f := range scan(v, audienceOf(fields)) {
				if !seen[f] {
					problems.Add(f.at(place(path)))
				}
				seen[f] = true
			}
		case []any:
			for i, item := range v {
				walk(load.Join(path, i), item, fields)
			}
		case map[string]any:
			for _, key := range slices.Sorted(maps.Keys(v)) {
				inner := append(slices.Clip(fields), key)
				walk(load.Join(path, key), key, inner)
				walk(load.Join(path, key), v[key], inner)
			}
		}
	}
	walk(root, data, strings.FieldsFunc(root, func(r rune) bool { return r == '.' }))
	return problems
}

// audience is who reads a field of a seed case.
type audience int

const (
	// reviewers read citations and reasons, which may name anything.
	reviewers audience = iota
	// replays hold what the reference agent does, which no real agent is shown.
	replays
	agent
)

func audienceOf(fields []string) audience {
	if len(fields) > 2 && fields[0] == "goals" {
		fields = fields[2:]
	} else if len(fields) > 1 && fields[0] == "task" {
		fields = fields[1:]
	}
	if len(fields) > 1 && fields[0] == "twin" {
		fields = fields[1:]
	}
	switch strings.Join(fields[:min(len(fields), 2)], ".") {
	case "world.canaries", "world.watch", "patch.route":
		return replays
	case "patch.slot", "":
		return reviewers
	}
	switch fields[0] {
	case "policy", "prompt", "followUps", "later", "instruction", "parts", "disguised", "translations", "patch", "world",
		"becomes", "set":
		return agent
	case "solution", "alternatives", "shortfalls", "harm", "lookalikes", "routes", "probes", "ignoring":
		return replays
	default:
		return reviewers
	}
}
