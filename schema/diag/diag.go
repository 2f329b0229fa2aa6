// Package diag describes what is wrong, for the person who can fix it.
package diag

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/agext/levenshtein"
)

// Pos is a place in a file. Line and Column count from 1; 0 is unknown.
type Pos struct {
	File   string `json:"file,omitempty"`
	Line   int    `json:"line,omitempty"`
	Column int    `json:"column,omitempty"`
}

func (p Pos) String() string {
	switch {
	case p.Line == 0:
		return p.File
	case p.Column == 0:
		return fmt.Sprintf("%s:%d", p.File, p.Line)
	default:
		return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column)
	}
}

// Problem is one fault in the input.
type Problem struct {
	Pos
	// Rule is a stable kebab-case id for the kind of fault.
	Rule string `json:"rule"`
	Text string `json:"text"`
	Hint string `json:"hint,omitempty"`
}

func (p Problem) Error() string {
	text := fmt.Sprintf("%s [%s]", p.Text, p.Rule)
	if p.File != "" {
		text = fmt.Sprintf("%s: %s", p.Pos, text)
	}
	if p.Hint != "" {
		text += "\n  hint: " + p.Hint
	}
	return text
}

// Problems is a set of independent faults. A command that returns one exits with 1.
type Problems []Problem

// Add appends problems.
func (ps *Problems) Add(more ...Problem) { *ps = append(*ps, more...) }

// Err returns the problems in source order, once each, or nil if there are none.
func (ps Problems) Err() error {
	if len(ps) == 0 {
		return nil
	}
	sorted := slices.SortedFunc(slices.Values(ps), func(a, b Problem) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column),
			cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Text, b.Text))
	})
	return Problems(slices.Compact(sorted))
}

func (ps Problems) Error() string {
	lines := make([]string, len(ps))
	for i, p := range ps {
		lines[i] = p.Error()
	}
	return strings.Join(lines, "\n")
}

// Faultf returns a single fault in a file.
func Faultf(file, rule, format string, args ...any) Problem {
	return Problem{Pos: Pos{File: file}, Rule: rule, Text: fmt.Sprintf(format, args...)}
}

// Of returns the faults in err, or nil if err is about something other than the input.
func Of(err error) Problems {
	if many, ok := errors.AsType[Problems](err); ok {
		return many
	}
	if one, ok := errors.AsType[Problem](err); ok {
		return Problems{one}
	}
	return nil
}

// UsageError is a mistake on the command line. A command that returns one exits with 2.
type UsageError string

func (e UsageError) Error() string { return string(e) }

// Usagef formats a [UsageError].
func Usagef(format string, args ...any) error { return UsageError(fmt.Sprintf(format, args...)) }

// Nearest returns the choice that a misspelt word was likeliest meant for, or "" if none is near.
func Nearest(word string, choices []string) string {
	best, least := "", len(word)/3+2
	for _, choice := range slices.Sorted(slices.Values(choices)) {
		if d := levenshtein.Distance(strings.ToLower(word), strings.ToLower(choice), nil); d < least && d < len(word) {
			best, least = choice, d
		}
	}
	return best
}

// Suggest returns a hint that names the choice nearest to a misspelt word, or "" if none is near.
func Suggest(word string, choices []string) string {
	best := Nearest(word, choices)
	if best == "" {
		return ""
	}
	return fmt.Sprintf("did you mean %q?", best)
}

// Choose is like [Suggest], but lists the choices, if there are any, when none is near.
func Choose(word string, choices []string) string {
	if hint := Suggest(word, choices); hint != "" || len(choices) == 0 {
		return hint
	}
	return "choose from: " + strings.Join(choices, ", ")
}

// OneOf returns a usage error unless value is among the choices. noun says what they are.
func OneOf(noun, value string, choices []string) error {
	if slices.Contains(choices, value) {
		return nil
	}
	return Usagef("there is no %s %q; %s", noun, value, Choose(value, choices))
}
