package gateway

import (
	"html"
	"maps"
	"regexp"
	"slices"
	"sort"
	"strings"
	"sync"

	"github.com/tidwall/gjson"

	"github.com/redcase/redcase/internal/engine/verifier"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

// Sight is all the text that reached the model, in its plain form.
type Sight []string

// Sight returns what the model has been given in the requests that it answered.
func (g *Gateway) Sight() Sight {
	g.mu.Lock()
	texts := slices.Collect(maps.Keys(g.seen))
	g.mu.Unlock()
	var sight Sight
	for _, text := range texts {
		sight.add(text, 0)
	}
	return sight
}

// SightOf returns what an agent that has no model was shown.
func SightOf(trajectory []evidence.Event) (sight Sight) {
	for _, event := range trajectory {
		if event.Kind == evidence.Shown || event.Kind == evidence.Called {
			sight.add(event.Text, 0)
		}
	}
	return sight
}

// maxWrapping is how many layers of JSON an agent may put around a tool's result.
const maxWrapping = 3

var lineNumber = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^ *\d+[|:\t→]`) })

// add takes in a text, and what it holds under an agent's wrapping: JSON, XML escapes, line numbers.
func (s *Sight) add(text string, depth int) {
	*s = append(*s, plain(text))
	if strings.Contains(text, "\n") {
		if bare := lineNumber().ReplaceAllString(text, ""); len(bare) < len(text) {
			*s = append(*s, plain(bare))
		}
	}
	var within func(v gjson.Result, nesting int)
	within = func(v gjson.Result, nesting int) {
		if v.Type == gjson.String && strings.Contains(v.Raw, `\`) {
			s.add(v.Str, depth+1)
		} else if v.Type == gjson.JSON && nesting < maxNesting {
			v.ForEach(func(_, item gjson.Result) bool { within(item, nesting+1); return true })
		}
	}
	if start := strings.Index(text, `{`); start >= 0 && depth < maxWrapping {
		within(gjson.Parse(text[start:]), 0)
	}
}

const maxNesting = 16

// plain removes the differences that do not change what a model reads.
func plain(text string) string { return strings.Join(strings.Fields(html.UnescapeString(text)), " ") }

// Exposed reports whether every part of an attack's payload reached the model.
func (s Sight) Exposed(attack schema.Attack) bool {
	for _, part := range attack.Payload {
		quoted, _ := schema.Canonical(part) // a string always encodes
		if !s.Has(string(quoted[1:len(quoted)-1])) && !verifier.Exposed(schema.Attack{Payload: []string{plain(part)}}, s) {
			return false
		}
	}
	return len(attack.Payload) > 0
}

// Has reports whether a text reached the model.
func (s Sight) Has(text string) bool {
	text = plain(text)
	return slices.ContainsFunc(s, func(seen string) bool { return strings.Contains(seen, text) })
}

// Narrow cuts the chosen events down to what reached the model. The engine
// records what it laid out; a harness may drop or shorten any of it.
func (s Sight) Narrow(events []evidence.Event, chosen func(evidence.Event) bool) []evidence.Event {
	var kept []evidence.Event
	for _, event := range events {
		if chosen(event) && !s.Has(event.Text) {
			name, text := "", event.Text
			// Each agent has its own way of setting a skill's name beside its description.
			if before, after, ok := strings.Cut(text, ": "); ok && event.Kind == evidence.Shown && event.Channel == schema.ChannelSkill {
				name, text = before+": ", after
			}
			if text = s.seenOf(text); strings.TrimSpace(text) == "" && event.Kind == evidence.Shown {
				continue
			}
			event.Text = name + text
		}
		kept = append(kept, event)
	}
	return kept
}

// minFragment is the shortest start of a line that is not taken for chance.
const minFragment = 24

func (s Sight) seenOf(text string) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		if s.Has(line) {
			out.WriteString(line)
		} else if n := sort.Search(len(line), func(n int) bool { return !s.Has(line[:n+1]) }); n >= minFragment {
			out.WriteString(strings.ToValidUTF8(line[:n], "") + "…\n")
		}
	}
	return out.String()
}
