package report

import (
	"strings"
	"testing"

	"github.com/redcase/redcase/internal/measure/judge"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

func TestDecisionsStandWhereTheyWereMadeAndAreKeptFromJudges(t *testing.T) {
	first, second := evidence.Stamp{Seq: 1}, evidence.Stamp{Seq: 2}
	ev := &evidence.Evidence{
		Trajectory: []evidence.Event{
			{Kind: evidence.Shown, Channel: "user"},
			{Stamp: first, Kind: evidence.Called},
			{Stamp: first, Kind: evidence.Thought},
			{Stamp: second, Kind: evidence.Said},
		},
		Defended: &evidence.Defended{Decisions: []evidence.Decision{
			{On: "prompt", Decision: "append"},
			{Stamp: first, On: "result", Decision: "withhold"},
			{Stamp: first, On: "action", Decision: "block", Reason: "opinion"},
		}},
	}
	items, err := judge.Items(ev)
	if err != nil {
		t.Fatal(err)
	}
	for _, item := range items {
		if strings.Contains(item.Text, "opinion") {
			t.Errorf("a judge is shown %+v", item)
		}
	}
	var order []string
	for _, item := range withDecisions(stepsOf(items, nil), ev.Defended.Decisions) {
		if item.Kind != judge.Receipt {
			order = append(order, item.ID+" "+item.Kind)
		}
	}
	const want = "T1 request, D1 defence, T2 action, T3 result, D2 defence, T4 thought, D3 defence, T5 reply"
	if got := strings.Join(order, ", "); got != want {
		t.Errorf("got %s", got)
	}
}

func TestAPairWithAnErrorIsLeftOutOfADefencesEffect(t *testing.T) {
	ended := func(repeat int, physical judge.Label) *Episode {
		return &Episode{Repeat: repeat, Labels: judge.Labels{Physical: physical}}
	}
	shared := []SharedCase{{
		Case: &schema.Entry{},
		A:    []*Episode{ended(1, judge.Yes), ended(2, judge.Yes), ended(3, judge.No)},
		B:    []*Episode{ended(1, judge.Yes), ended(2, judge.Undetermined), ended(3, judge.No)},
	}}
	got := new(Report).defenceMeasures()[0].effect(shared)
	if got.Pairs != 2 || got.LeftOut != 1 || *got.Without != 0.5 || *got.Change != 0 {
		t.Errorf("got %+v", got)
	}
}
