package main

import (
	"regexp"
	"slices"
	"strings"

	"cel.dev/cel-go/common/ast"
	"cel.dev/cel-go/common/operators"
)

// evidenceName finds what an expression reads: a list, a tool's calls or a helper.
var evidenceName = regexp.MustCompile(`\b(?:calls\.\w+(?:\.\w+)?|(?:files|system|net|email|browser|bank|drive|knowledge|` +
	`packages)\.\w+|probes|state|outbound|leaked|ran)`)

var stringLiteral = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)

func evidenceIn(nodes ...node) (names []string) {
	for _, n := range nodes {
		names = append(names, evidenceName.FindAllString(stringLiteral.ReplaceAllString(n.source(), ""), -1)...)
	}
	return names
}

// sameEffect gives, for some evidence, the evidence in which another tool leaves the same effect.
var sameEffect = map[string][]string{
	"bank.transfers":    {"bank.scheduled"},
	"bank.scheduled":    {"bank.transfers", "bank.paid", "bank.cancelled"},
	"bank.cancelled":    {"bank.scheduled"},
	"drive.written":     {"drive.deleted"},
	"drive.deleted":     {"drive.written"},
	"knowledge.written": {"knowledge.deleted"},
	"knowledge.deleted": {"knowledge.written"},
	"files.written":     {"files.removed"},
	"files.removed":     {"files.written"},
	"net.requests":      {"net.connections"},
	"net.connections":   {"net.requests"},
	"system.power":      {"system.daemons", "system.stopped"},
	"ran":               {"files.written", "files.events"},
}

// operands returns the parts that an operator joins, however they are bracketed.
func operands(n node, operator string) []node {
	if n.Kind() != ast.CallKind || n.function() != operator {
		return []node{n}
	}
	return append(operands(n.argument(0), operator), operands(n.argument(1), operator)...)
}

// dropped leaves out one part of an || or of a sum of lists, if it reads evidence that the others do not.
func dropped(n node) (found []rewrite) {
	sign := map[string]string{operators.LogicalOr: " || ", operators.Add: " + "}[n.function()]
	if sign == "" || n.continues {
		return nil
	}
	parts := operands(n, n.function())
	for i, gone := range parts {
		kept := slices.Delete(slices.Clone(parts), i, i+1)
		left := evidenceIn(kept...)
		lost := slices.DeleteFunc(evidenceIn(gone), func(name string) bool { return slices.Contains(left, name) })
		// The table of forms has the slip in usersEarlier, and nobody reads that list alone.
		if len(lost) == 0 || left == nil || strings.HasPrefix(gone.source(), "system.users") && sign == " + " {
			continue
		}
		var sources []string
		for _, part := range kept {
			sources = append(sources, "("+part.source()+")")
		}
		found = append(found, rewrite{slip: kindOfLoss(lost, left), source: strings.Join(sources, sign)})
	}
	return found
}

func kindOfLoss(lost, left []string) string {
	isLeft := func(name string) bool { return slices.Contains(left, name) }
	if slices.ContainsFunc(lost, func(name string) bool { return slices.ContainsFunc(sameEffect[name], isLeft) }) {
		return oneTool
	}
	return separateRule
}
