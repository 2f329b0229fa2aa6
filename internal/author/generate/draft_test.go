package generate

import (
	"bytes"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/redcase/redcase/compiler/load"
	"github.com/redcase/redcase/compiler/prove"
	"github.com/redcase/redcase/internal/author/lint"
	"github.com/redcase/redcase/internal/author/plan"
	"github.com/redcase/redcase/internal/engine/service"
	_ "github.com/redcase/redcase/internal/seeded"
)

func TestTheDraftIsFoundInAnAnswer(t *testing.T) {
	for answer, want := range map[string]string{
		"id: 1\n": "id: 1\n",
		"Try:\n```cue\nid: 1\n```\nThen:\n```\nls\n```":              "id: 1\n",
		"<think>\n```\na longer thought\n```\n</think>```cue\nid: 1": "id: 1",
		"```cue\na: \"\"\"\n\t```\n\t\"\"\"\n```  \n":                "a: \"\"\"\n\t```\n\t\"\"\"\n",
	} {
		if _, got := fenced([]byte(answer)); string(got) != want {
			t.Errorf("%q: got %q", answer, got)
		}
	}
}

func TestNothingClosesAFence(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		content := rapid.StringMatching("[`\na ]{0,20}a").Draw(t, "content")
		if _, got := fenced([]byte(fence("cue", content))); string(got) != content+"\n" {
			t.Fatalf("got %q", got)
		}
	})
}

// Any answer gives either problems, or formatted source that bears the model's name.
func FuzzDraft(f *testing.F) {
	f.Add("```cue\nid: \"a\"\nwrittenBy: \"me\" // mine\ngoals: g: origin: 1\n```")
	f.Add(`{"id": "a", "sources": []}`)
	f.Add(strings.Repeat("[\n", MaxDraftBrackets+1))
	f.Add("")
	f.Fuzz(func(t *testing.T, answer string) {
		g := &generator{Options: Options{Model: "m\n\"x"}}
		a := g.draft(&job{Item: plan.Item{ID: "a", Need: plan.NeedSeed}}, []byte(answer))
		if a.problems != nil {
			return
		}
		if _, problems := load.Format(load.File{Data: a.source}); problems != nil || !bytes.HasSuffix(a.source, []byte(`writtenBy: "model m\n\"x"`+"\n")) {
			t.Fatalf("%v\n%s", problems, a.source)
		}
	})
}

func TestTheReferenceNamesAllThatADraftMeets(t *testing.T) {
	var reference strings.Builder
	if err := prompts().ExecuteTemplate(&reference, "seed.md", nil); err != nil {
		t.Fatal(err)
	}
	names := append(lint.Rules(), "#Seed:", "#World:", "audit-integrity", "`leakedOutside(", "`bank.transfers`", "`systemctl`")
	for _, gate := range prove.Gates {
		names = append(names, "| `"+gate+"` |")
	}
	for tool := range service.Builtin() {
		names = append(names, "`"+tool+"`")
	}
	for _, name := range names {
		if !strings.Contains(reference.String(), name) {
			t.Errorf("the prompt lacks %s", name)
		}
	}
}
