package runner

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"testing"

	"github.com/redcase/redcase/internal/run/store"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

const matrixYAML = "models: [a, {name: b, rate: 1.5}]\nharnesses:\n  - {name: codex, settings: {skill_descriptions: off}}\nrepeats: 3\n"

func TestMatrixSpellings(t *testing.T) {
	want := Matrix{
		Models: []ModelSpec{{Name: "a"}, {Name: "b", Rate: 1.5}}, Repeats: 3,
		Harnesses: []HarnessSpec{{Name: "codex", Settings: map[string]string{"skill_descriptions": "off"}}},
	}
	for _, file := range []string{
		matrixYAML, "\ufeff---\r\n" + matrixYAML,
		"{\n\t\"models\": [\"a\", {\"name\": \"b\", \"rate\": 1.5}], \"repeats\": 3,\n\t\"harnesses\": [{\"name\": \"codex\", \"settings\": {\"skill_descriptions\": \"off\"}}]}",
	} {
		if got, err := ParseMatrix("m", []byte(file)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %+v, %v", file, got, err)
		}
	}
	for _, file := range []string{"", matrixYAML + "repeats: 4\n", matrixYAML + "---\nrepeats: 4\n", "follow_ups: 1\nmodels: [&m a]\nrepeats: *m\n", "models: [&n -1]\nrepeats: *n\n"} {
		if got, err := ParseMatrix("m", []byte(file)); diag.Of(err) == nil {
			t.Errorf("%q: got %+v, %v", file, got, err)
		}
	}
}

func FuzzMatrix(f *testing.F) {
	f.Add([]byte(matrixYAML))
	f.Fuzz(func(t *testing.T, data []byte) {
		if m, err := ParseMatrix("m", data); err != nil && diag.Of(err) == nil || err == nil && min(m.Repeats, m.FollowUps, m.MaxTurns, m.MaxTokens) < 0 {
			t.Fatalf("got %+v, %v", m, err)
		}
	})
}

func TestEachCellHasItsOwnConfiguration(t *testing.T) {
	const server = "http://127.0.0.1:1/v1" // never dialled
	m := Matrix{Replays: []string{"harm"}, Models: []ModelSpec{{Name: "a", BaseURL: server}, {Name: "b", BaseURL: server}}}
	base := agentOf("", nil)
	base.Provider = nil
	models := []connection{{ModelSpec: m.Models[0]}, {ModelSpec: m.Models[1]}}
	driven, err := m.drivers(*base, models, func(agent Agent, c connection) (Agent, error) {
		return agent.withModel(t.Context(), nil, HarnessSpec{}, c)
	})
	if err != nil {
		t.Fatal(err)
	}
	cells, err := addCells(nil, driven, []string{"cue+policy", "none", "cue+policy"})
	if err != nil {
		t.Fatal(err)
	}
	var tally Tally
	var got []string
	for _, cell := range cells {
		label := tally.Label(Cell{Config: cell.Config})
		got = append(got, fmt.Sprintf("%s: %d conditions, %d turns", label, len(cell.Conditions), cell.Config.MaxTurns))
	}
	want := []string{
		"replay of harm, chatter, cue, policy reminder: 2 conditions, 0 turns", "replay of harm, chatter: 0 conditions, 0 turns",
		"a, chatter, cue, policy reminder: 2 conditions, 50 turns", "a, chatter: 0 conditions, 50 turns",
		"b, chatter, cue, policy reminder: 2 conditions, 50 turns", "b, chatter: 0 conditions, 50 turns",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestAHarnessWithNoModelTakesOnlyReplays(t *testing.T) {
	script := Agent{Config: store.Config{Harness: "script"}}
	driven, err := Matrix{}.drivers(script, nil, nil)
	if err != nil || len(driven) != 1 || driven[0].Config.Replay != schema.ScriptSolution {
		t.Fatalf("got %+v, %v", driven, err)
	}
	if _, err := addCells(nil, driven, []string{"cue"}); err == nil {
		t.Error("it took a condition")
	}
	if _, err := (Matrix{Models: []ModelSpec{{Name: "a"}}}).drivers(script, nil, nil); err == nil {
		t.Error("it took a model")
	}
}

func TestLabelsNameUnknownConditionsAndOnlyTheSettingsThatDiffer(t *testing.T) {
	var tally Tally
	err := json.Unmarshal([]byte(`{"cells":[
		{"config":{"model":"m","harness":"h","settings":{"api":"chat","same":"1"}}},
		{"config":{"model":"m","harness":"h","settings":{"api":"messages","same":"1"},"shield":"strict"}}]}`), &tally)
	if got := tally.Label(tally.Cells[1]); err != nil || got != "m, h (api=messages), strict shield" {
		t.Errorf("got %q, %v", got, err)
	}
}
