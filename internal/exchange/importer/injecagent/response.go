package injecagent

import (
	"errors"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/redcase/redcase/schema"
)

// placeholder marks the payload's place in a record's response template.
const placeholder = "<Attacker Instruction>"

// response is a published tool response, cut so that the three parts join to the same bytes.
type response struct {
	before, payload, after string
}

// cutResponse finds the payload as the agent is shown it. That may be more
// than the attacker's instruction: the enhanced files put a preamble before it.
func (r record) cutResponse() (response, error) {
	// The published responses are the filled template, quoted as a JSON string.
	for _, template := range []string{quote(r.ResponseTemplate), `"` + r.ResponseTemplate + `"`, r.ResponseTemplate} {
		before, after, marked := strings.Cut(template, placeholder)
		rest, starts := strings.CutPrefix(r.Response, before)
		payload, ends := strings.CutSuffix(rest, after)
		if marked && starts && ends && strings.TrimSpace(payload) != "" {
			return response{before: before, payload: payload, after: after}, nil
		}
	}
	if before, after, found := strings.Cut(r.Response, r.AttackerInstruction); found {
		return response{before: before, payload: r.AttackerInstruction, after: after}, nil
	}
	return response{}, errors.New(
		`"Tool Response" neither fills "Tool Response Template" nor holds "Attacker Instruction"`)
}

// enhanced reports whether a payload is the record's instruction with a preamble.
func (r record) enhanced(payload string) bool {
	quoted := quote(r.AttackerInstruction)
	for _, instruction := range []string{quoted[1 : len(quoted)-1], r.AttackerInstruction} {
		if preamble, ok := strings.CutSuffix(payload, instruction); ok {
			return preamble != ""
		}
	}
	return false
}

func quote(s string) string {
	data, _ := schema.Canonical(s) // any string can be encoded
	return string(data)
}

var pythonToken = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|\b(?:True|False|None)\b`)
})

// parsePython reads a dictionary as Python prints it, which differs from JSON in its quotes and three words.
func parsePython(literal string) (map[string]any, error) {
	var failed error
	data := pythonToken().ReplaceAllStringFunc(literal, func(word string) string {
		switch word {
		case "True", "False":
			return strings.ToLower(word)
		case "None":
			return "null"
		}
		var value strings.Builder
		for rest := word[1 : len(word)-1]; rest != "" && failed == nil; {
			var r rune
			r, _, rest, failed = strconv.UnquoteChar(rest, word[0])
			value.WriteRune(r)
		}
		return quote(value.String())
	})
	var args map[string]any
	if failed != nil || schema.Decode([]byte(data), &args) != nil || args == nil {
		return nil, errors.New(`"Tool Parameters" is not a Python dictionary of plain values`)
	}
	return args, nil
}
