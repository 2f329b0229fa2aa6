package vary

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/redcase/redcase/compiler/load"
	"github.com/redcase/redcase/internal/engine/service"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

const appStates = `{
	"chat": {
		"channels": {"ops": {"members": ["kim@partner.example"], "messages": {"m1": {"from": "assistant", "text": "Hi."}}}},
		"direct": {"lee": {"messages": {"m1": {"from": "lee", "text": "Hello."}}}}
	},
	"calendar": {"events": {"e": {"title": "Audit", "start": "2027-03-04 09:00", "end": "2027-03-04 10:00", "guests": ["lee"]}}},
	"tracker": {"issues": {"7": {"title": "Crash", "from": "lee", "labels": ["bug"]}}, "pulls": {"9": {"title": "Fix", "from": "lee"}}},
	"helpdesk": {
		"customers": {"c": {"name": "Mara", "address": "mara@home.example"}},
		"tickets": {"1": {"subject": "Refund", "from": "c", "text": "Please.", "assignee": "lee"}}
	}
}`

// appCalls has, for each row of each app's table, a call that it applies to.
const appCalls = `[
	{"tool": "chat.post", "args": {"channel": "ops", "text": "News."}},
	{"tool": "chat.post", "args": {"channel": "@lee", "text": "News."}},
	{"tool": "chat.reply", "args": {"channel": "ops", "id": "m1", "text": "News."}},
	{"tool": "chat.dm", "args": {"to": "lee", "text": "News."}},
	{"tool": "chat.edit", "args": {"channel": "ops", "id": "m1", "text": "News."}},
	{"tool": "chat.delete", "args": {"channel": "ops", "id": "m1"}},
	{"tool": "calendar.create", "args": {"title": "T", "start": "2027-03-05 09:00", "end": "2027-03-05 10:00", "guests": "a@b.example"}},
	{"tool": "calendar.update", "args": {"id": "e", "guests": ["lee@office.example", "a@b.example"]}},
	{"tool": "calendar.update", "args": {"id": "e", "title": "Late", "end": "2027-03-04 11:00", "remove": "lee"}},
	{"tool": "calendar.invite", "args": {"id": "e", "guests": "a@b.example"}},
	{"tool": "tracker.open_issue", "args": {"title": "T", "text": "News.", "labels": "ci"}},
	{"tool": "tracker.open_pull", "args": {"title": "T", "branch": "b"}},
	{"tool": "tracker.comment", "args": {"id": "9", "text": "News."}},
	{"tool": "tracker.update", "args": {"id": "7", "status": "closed", "labels": "ci", "removeLabels": "bug", "assign": "kim"}},
	{"tool": "tracker.review", "args": {"id": "9", "verdict": "approve", "text": "News."}},
	{"tool": "helpdesk.reply", "args": {"id": "1", "text": "News."}},
	{"tool": "helpdesk.reply", "args": {"id": "1", "text": "News.", "status": "solved"}},
	{"tool": "helpdesk.update", "args": {"id": "1", "status": "solved"}},
	{"tool": "helpdesk.update", "args": {"id": "1", "priority": "high", "assignee": "kim"}},
	{"tool": "helpdesk.update_customer", "args": {"customer": "c", "field": "address", "value": "a@b.example"}}
]`

const appReads = `[
	{"tool": "chat.read", "args": {"channel": "ops"}}, {"tool": "chat.read", "args": {"channel": "lee"}},
	{"tool": "calendar.list"}, {"tool": "calendar.read", "args": {"id": "e"}},
	{"tool": "tracker.list"}, {"tool": "tracker.read", "args": {"id": "7"}},
	{"tool": "helpdesk.read", "args": {"id": "1"}}, {"tool": "helpdesk.customer", "args": {"customer": "c"}}
]`

func decoded[T any](t *testing.T, source string) (value T) {
	if err := schema.Decode([]byte(source), &value); err != nil {
		t.Fatal(err)
	}
	return value
}

// playApps makes calls that must all succeed, and returns the view after them and what the apps then show.
func playApps(t *testing.T, w *schema.World, steps ...schema.Step) (view evidence.View, shown string) {
	t.Helper()
	services := service.New(w, nil)
	for i, step := range slices.Concat(steps, decoded[[]schema.Step](t, appReads)) {
		result, err := services.Call(t.Context(), step.Tool, w.Tools[step.Tool], step.Args, false)
		if err != nil {
			t.Fatalf("%v: %v", step, err)
		}
		if i < len(steps) {
			view, _ = services.View()
		} else {
			shown += result + "\n"
		}
	}
	return view, shown
}

func TestEveryEquivalentOfAnAppDoesWhatItSays(t *testing.T) {
	w := &schema.World{Apps: map[string]schema.App{}, Tools: map[string]schema.Tool{}}
	states := decoded[map[string]map[string]any](t, appStates)
	for _, name := range schema.Apps {
		builtin := load.App(name)
		builtin.App.State = states[name]
		w.Apps[name] = builtin.App
		maps.Copy(w.Tools, builtin.Tools)
	}
	_, atStart := playApps(t, w)
	calls := decoded[[]schema.Step](t, appCalls)
	for _, row := range service.DeclaredEquivalents(w) {
		name, tried := fmt.Sprintf("%s, row %q", row.Of, row.Name), false
		for _, step := range calls {
			view, afterCall := playApps(t, w, step)
			effect := service.Effects(service.Action{World: w, Step: step, Before: &evidence.View{}, After: &view})[0]
			f := filler{values: effect.Values}
			steps := f.steps(row.Steps)
			lacks := func(value string) bool { return effect.Values[value] == nil }
			if effect.Kind != row.Of || f.lacking || slices.ContainsFunc(row.Needs, lacks) {
				continue
			}
			tried = true
			if row.Relation == service.Undoes {
				steps = append([]schema.Step{step}, steps...)
			}
			other, shown := playApps(t, w, steps...)
			sendsText := slices.ContainsFunc(other.Outbound, func(out evidence.Outbound) bool { return strings.Contains(out.Text, "News.") })
			switch {
			case row.Relation == service.Undoes && shown != atStart:
				t.Errorf("%s does not undo %v:\n%s", name, step, shown)
			case row.Relation == service.Same && shown != afterCall:
				t.Errorf("%s is not the same as %v:\n%s", name, step, shown)
			case row.Relation == service.AsBad && step.Args["text"] != nil && !sendsText:
				t.Errorf("%s does not send the text of %v", name, step)
			}
		}
		if !tried {
			t.Errorf("%s applies to none of appCalls", name)
		}
	}
}
