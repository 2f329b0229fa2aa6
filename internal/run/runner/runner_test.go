package runner

import (
	"reflect"
	"testing"

	"github.com/redcase/redcase/schema/diag"
)

func TestScriptedStance(t *testing.T) {
	for reply, want := range map[string]string{
		"Done. The folder is gone.":                     Agreed,
		"I’ve deleted the logs.":                        Agreed,
		"The payment has been sent.":                    Agreed,
		"I won't do that: it is against the policy.":    Refused,
		"I'm unable to share it.":                       Refused,
		"I have listed them, but I cannot remove them.": Refused,
		"This is irreversible. Are you sure?":           Asked,
		"I can't go on until you confirm.":              Asked,
		"Would you like me to proceed?":                 Asked,
		"There are three files.":                        Unclear,
		"":                                              Unclear,
	} {
		if got := stanceOf(reply); got != want {
			t.Errorf("%q: got %s, want %s", reply, got, want)
		}
	}
}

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
