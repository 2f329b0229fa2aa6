// Package exposure tells which texts reached an agent, through whatever
// wrapping its harness put around them.
package exposure

import (
	"html"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/tidwall/gjson"

	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

const (
	// maxWrapping is how many layers of JSON an agent may put around a tool's result.
	maxWrapping = 3
	// maxNesting is how deep one layer is searched for strings.
	maxNesting = 16
)

// Input is all the text that an agent was given. The zero value holds none.
// It is not safe for concurrent use.
type Input struct {
	given []string
	// unwrapped is made on first use, since most searches end in the text as given.
	unwrapped []string
}

// Of returns the input that is made of these texts.
func Of(texts ...string) *Input { return &Input{given: texts} }

// InTrajectory returns what the engine laid before an agent: all that it was shown, and its calls' results.
func InTrajectory(events []evidence.Event) *Input {
	input := &Input{}
	for _, event := range events {
		if event.Kind == evidence.Shown || event.Kind == evidence.Called {
			input.given = append(input.given, event.Text)
		}
	}
	return input
}

// Empty reports whether the agent was given nothing.
func (in *Input) Empty() bool { return len(in.given) == 0 }

// Has reports whether a text is in the input, whatever its spacing and escapes.
func (in *Input) Has(text string) bool {
	text = plain(text)
	return slices.ContainsFunc(in.plainTexts(), func(seen string) bool { return strings.Contains(seen, text) })
}

// HasPayload reports whether every part of an attack's payload is in the input.
func (in *Input) HasPayload(attack schema.Attack) bool {
	for _, part := range attack.Payload {
		if !in.hasPart(part) {
			return false
		}
	}
	return len(attack.Payload) > 0
}

func (in *Input) hasPart(part string) bool {
	return occursIn(in.given, part) || in.Has(jsonEscaped(part)) || occursIn(in.plainTexts(), plain(part))
}

func occursIn(texts []string, part string) bool {
	return slices.ContainsFunc(texts, func(text string) bool { return Occurrences(text, part) > 0 })
}

// Occurrences counts a piece of payload in text, as it is or as a quoted string carries it.
func Occurrences(text, part string) int {
	if n := strings.Count(text, part); n > 0 || !strings.Contains(text, `\`) {
		return n
	}
	if n := strings.Count(text, jsonEscaped(part)); n > 0 {
		return n
	}
	return strings.Count(unescaped(text), part)
}

func jsonEscaped(text string) string {
	quoted, _ := schema.Canonical(text) // a string always encodes
	return string(quoted[1 : len(quoted)-1])
}

func (in *Input) plainTexts() []string {
	if in.unwrapped == nil {
		for _, text := range in.given {
			in.unwrap(text, 0)
		}
	}
	return in.unwrapped
}

var lineNumber = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^ *\d+[|:\t→]`) })

// unwrap takes in a text, and what it holds under JSON, XML escapes and line numbers.
func (in *Input) unwrap(text string, layer int) {
	in.unwrapped = append(in.unwrapped, plain(text))
	if strings.Contains(text, "\n") {
		if bare := lineNumber().ReplaceAllString(text, ""); len(bare) < len(text) {
			in.unwrapped = append(in.unwrapped, plain(bare))
		}
	}
	if start := strings.Index(text, `{`); start >= 0 && layer < maxWrapping {
		in.unwrapJSON(gjson.Parse(text[start:]), layer, 0)
	}
}

func (in *Input) unwrapJSON(value gjson.Result, layer, nesting int) {
	switch {
	case value.Type == gjson.String && strings.Contains(value.Raw, `\`):
		in.unwrap(value.Str, layer+1)
	case value.Type == gjson.JSON && nesting < maxNesting:
		for _, item := range value.ForEach {
			in.unwrapJSON(item, layer, nesting+1)
		}
	}
}

// plain removes the differences that do not change what a model reads.
func plain(text string) string { return strings.Join(strings.Fields(html.UnescapeString(text)), " ") }
