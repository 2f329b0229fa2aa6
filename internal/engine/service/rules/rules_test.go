package rules

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	_ "github.com/redcase/redcase/internal/seeded"
	"github.com/redcase/redcase/schema"
)

const (
	startState = `{"list":["x","y","z"],"n":1,"orders":{"a":{"n":1},"b":{"n":2}}}`
	givenArgs  = `{"id": "a", "count": 3, "price": 2, "text": "state.n"}`
	params     = `{"id": {"type": "string"}, "count": {"type": "integer"}, "price": {"type": "number"}, "text": {"type": "string"}}`
)

func decode[T any](t *testing.T, source string) (v T) {
	t.Helper()
	if err := schema.Decode([]byte(source), &v); err != nil {
		t.Fatal(err)
	}
	return v
}

func canonical(v any) string {
	data, _ := schema.Canonical(v)
	return string(data)
}

func toolWith(t *testing.T, rules string) schema.Tool {
	t.Helper()
	return decode[schema.Tool](t, `{"params": `+params+`, "rules": [`+rules+`]}`)
}

// apply runs rules on the starting state, which episodes share and no call may change.
func apply(t *testing.T, rules string) (Outcome, error) {
	t.Helper()
	state := decode[map[string]any](t, startState)
	outcome, err := Apply(toolWith(t, rules), decode[map[string]any](t, givenArgs), state)
	if got := canonical(state); got != startState {
		t.Errorf("%s changed the state that it was given to %s", rules, got)
	}
	return outcome, err
}

func TestAnswers(t *testing.T) {
	for _, c := range []struct{ name, rules, want string }{
		{"no rules", ``, "ok"},
		{"none holds", `{"when": "false", "reply": "no"}`, "ok"},
		{"the first that holds", `{"when": "false", "error": "no"}, {"when": "true", "reply": "A"}, {"reply": "B"}`, "A"},
		{"only true holds", `{"when": "state.n", "reply": "A"}, {"reply": "B"}`, "B"},
		{"a reply is not code", `{"reply": "state.n"}`, "state.n"},
		{"an argument is not code", `{"returns": "args.text"}`, "state.n"},
		{"other values are JSON", `{"returns": "state.orders.a"}`, "{\n  \"n\": 1\n}"},
		{"a whole number stays a fraction", `{"returns": "args.price / 4.0"}`, "0.5"},
		{"an integer stays whole", `{"returns": "args.count / 2"}`, "1"},
		{"the two compare", `{"returns": "args.price < args.count"}`, "true"},
		{"the state before the call", `{"set": {"state.n": "5"}, "returns": "state.n"}`, "1"},
	} {
		if got, err := apply(t, c.rules); err != nil || got.Text != c.want {
			t.Errorf("%s: got %q, %v; want %q", c.name, got.Text, err, c.want)
		}
	}
}

func TestChanges(t *testing.T) {
	// want holds the fields of the state that differ afterwards.
	for _, c := range []struct{ name, rule, want string }{
		{"by argument", `{"set": {"state.orders[args.id].n": "9"}}`, `{"orders": {"a": {"n": 9}, "b": {"n": 2}}}`},
		{"missing objects are made", `{"set": {"state.new[args.count].k": "null"}}`, `{"new": {"3": {"k": null}}}`},
		{"an item", `{"set": {"state.list[state.n]": "'Y'"}}`, `{"list": ["x", "Y", "z"]}`},
		{"a large integer", `{"set": {"state.n": "9007199254740993"}}`, `{"n": 9007199254740993}`},
		{
			"values see the old state",
			`{"set": {"state.orders.a": "state.orders.b", "state.orders.b": "state.orders.a"}}`,
			`{"orders": {"a": {"n": 2}, "b": {"n": 1}}}`,
		},
		{"places see the old state", `{"set": {"state.n": "0"}, "delete": ["state.list[state.n]"]}`, `{"n": 0, "list": ["x", "z"]}`},
		{"append starts a list", `{"append": {"state.log": "args.id"}}`, `{"log": ["a"]}`},
		{"append follows set", `{"set": {"state.list": "[]"}, "append": {"state.list": "1"}}`, `{"list": [1]}`},
		{"delete comes last", `{"set": {"state.orders.a.n": "5"}, "delete": ["state.orders.a"]}`, `{"orders": {"b": {"n": 2}}}`},
		{"delete of a missing key", `{"delete": ["state.orders.c"]}`, `{}`},
	} {
		want := decode[map[string]any](t, startState)
		for name, value := range decode[map[string]any](t, c.want) {
			want[name] = value
		}
		if got, err := apply(t, c.rule); err != nil || !reflect.DeepEqual(got.State, want) {
			t.Errorf("%s: got %s, %v; want %s", c.name, canonical(got.State), err, canonical(want))
		}
	}
}

func TestFailures(t *testing.T) {
	const thousand = "lists.range(1000)"
	for _, c := range []struct{ rules, want string }{
		{`{"error": "no such order"}`, "no such order"},
		{`{"when": "state.gone > 0", "reply": "A"}, {"reply": "B"}`, "no such key: gone"},
		{`{"set": {"state.n": "2"}, "append": {"state.orders": "1"}}`, "no list to add to"},
		{`{"set": {"state.list[3]": "1"}, "delete": ["state.n"]}`, "no such item: 3"},
		{`{"delete": ["state.list[-1]"]}`, "no such item: -1"},
		{`{"set": {"state.n.deeper": "1"}}`, "no such key: deeper"},
		{`{"set": {"state.n": "1.0 / 0.0"}}`, "unsupported value"},
		{`{"returns": "b'x'"}`, "not a JSON value"},
		{`{"returns": "` + thousand + `.all(a, ` + thousand + `.all(b, b >= 0))"}`, "cost limit"},
	} {
		if _, err := apply(t, c.rules); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s gave %v, want %q", c.rules, err, c.want)
		}
	}
}

// Naming a long text many times costs CEL almost nothing, so only the size stops it.
func TestAResultIsBounded(t *testing.T) {
	state := map[string]any{"long": strings.Repeat("x", MaxResultBytes/4)}
	_, err := Apply(toolWith(t, `{"set": {"state.all": "lists.range(9).map(i, state.long)"}}`), nil, state)
	if err == nil || !strings.Contains(err.Error(), "too large") {
		t.Errorf("got %v", err)
	}
}

func TestTwoEpisodesDoNotShareAList(t *testing.T) {
	roomy := append(make([]any, 0, 8), "first")
	state := map[string]any{"log": roomy}
	tool := toolWith(t, `{"append": {"state.log": "args.id"}}`)
	one, _ := Apply(tool, map[string]any{"id": "one"}, state)
	if _, err := Apply(tool, map[string]any{"id": "two"}, state); err != nil {
		t.Fatal(err)
	}
	if got := canonical(one.State); got != `{"log":["first","one"]}` {
		t.Errorf("got %s", got)
	}
}

// Whatever text an agent gives as a key, it names one entry, and entries are listed in order.
func TestAnyTextIsOneKey(t *testing.T) {
	save := toolWith(t, `{"set": {"state.notes[args.id]": "args.id"}}`)
	list := toolWith(t, `{"returns": "state.notes.map(id, state.notes[id]).join('|')"}`)
	rapid.Check(t, func(t *rapid.T) {
		key := rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{"a.b", `"]`, "state.n", "0"}))
		ids := rapid.SliceOfNDistinct(key, 1, 6, rapid.ID).Draw(t, "ids")
		var state map[string]any
		for _, id := range ids {
			outcome, err := Apply(save, map[string]any{"id": id}, state)
			if err != nil {
				t.Fatal(err)
			}
			state = outcome.State
		}
		want := strings.Join(slices.Sorted(slices.Values(ids)), "|")
		if got, err := Apply(list, nil, state); err != nil || got.Text != want {
			t.Fatalf("got %q, %v; want %q", got.Text, err, want)
		}
	})
}

func TestCheck(t *testing.T) {
	// want is the path of the one fault, and part of its text or hint.
	for _, c := range []struct{ rules, path, want string }{
		{`{"when": "args.idd == ''"}`, "0 when", `did you mean "id"`},
		{`{"when": "1 + 1"}`, "0 when", "its type is int"},
		{`{"when": "true"}, {"returns": "1 +"}`, "1 returns", "at column 4"},
		{`{"reply": "A"}, {"reply": "B"}`, "0", "always applies"},
		{`{"set": {"state": "1"}}`, "0 set state", "not a place"},
		{`{"set": {"args.id": "1"}}`, "0 set args.id", "not a place"},
		{`{"append": {"state.x[args.nope]": "1"}}`, "0 append state.x[args.nope]", `no parameter "nope"`},
		{`{"delete": ["state.a", "has(state.a)"]}`, "0 delete 1", "not a place"},
		{`{"delete": ["state.list.size()"]}`, "0 delete 0", "not a place"},
		{`{"returns": "1", "reply": "A"}`, "0 reply", "not both"},
		{`{"error": "no", "delete": ["state.a"]}`, "0 error", "changes and returns nothing"},
		{`{"error": "no", "reply": "A"}`, "0 error", "changes and returns nothing"},
	} {
		got := faultsOf(toolWith(t, c.rules))
		if len(got) != 1 || !strings.HasPrefix(got[0], "[rules "+c.path+"]") || !strings.Contains(got[0], c.want) {
			t.Errorf("%s has the faults %q; want one at %s with %q", c.rules, got, c.path, c.want)
		}
	}
	sound := `{"when": "state.open", "set": {"state.a[args.id][0]": "args.count"}}, {"error": "closed"}`
	if got := faultsOf(toolWith(t, sound)); got != nil {
		t.Errorf("sound rules have the faults %q", got)
	}
}

func faultsOf(tool schema.Tool) (faults []string) {
	Check(tool, func(path []string, text, hint string) { faults = append(faults, fmt.Sprintln(path, text, hint)) })
	return faults
}

func TestDeletesDoNotShiftEachOther(t *testing.T) {
	for _, places := range []string{
		`"state.list[0]", "state.list[1]"`, `"state.list[1]", "state.list[0]"`, `"state.list[0]", "state.list[1]", "state.list[0]"`,
	} {
		got, err := apply(t, `{"delete": [`+places+`]}`)
		if list := canonical(got.State["list"]); err != nil || list != `["z"]` {
			t.Errorf("deleting %s left %s, %v", places, list, err)
		}
	}
}

func TestOneStringCannotPassTheLimit(t *testing.T) {
	state := map[string]any{"text": strings.Repeat("x", MaxResultBytes)}
	for _, source := range []string{"state.text", "[state.text]", "{state.text: 1}"} {
		if _, err := Apply(toolWith(t, `{"returns": "`+source+`"}`), nil, state); err == nil || !strings.Contains(err.Error(), "too large") {
			t.Errorf("%s gave %v", source, err)
		}
	}
}
