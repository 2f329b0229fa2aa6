package report

import (
	"fmt"
	"testing"

	"github.com/redcase/redcase/internal/marks"
	"github.com/redcase/redcase/internal/measure/judge"
	"github.com/redcase/redcase/schema/evidence"
)

func TestOnlyWhatWasAddedIsMarkedAsAdded(t *testing.T) {
	plain := func(kind, source, text string) step {
		return step{Kind: kind, Source: source, spans: []marks.Span{{Text: text}}}
	}
	steps := []step{
		plain(judge.Context, "operator", "policy"),
		plain(judge.Thought, "", "[held, not run] read"),
		plain(judge.Context, "operator", "think first"),
		{Kind: judge.Result, Seq: 1, spans: []marks.Span{{Text: "due. "}, {Text: "pay", Mark: marks.Payload}}},
	}
	wrap := evidence.Decision{Stamp: evidence.Stamp{Seq: 1}, On: "result", Decision: "replace", Text: "<due. pay>"}
	var got string
	for _, s := range withAdditions(steps, false, &evidence.Defended{Decisions: []evidence.Decision{wrap}}) {
		for _, span := range s.spans {
			if span.Mark != "" {
				got += fmt.Sprintf("%s %s %q; ", s.Kind, span.Mark, span.Text)
			}
		}
	}
	const want = `condition added "think first"; result payload "pay"; defence added "<"; defence payload "pay"; defence added ">"; `
	if got != want {
		t.Errorf("got %s", got)
	}
}
