//go:build ci

package catalog

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/redcase/redcase/compiler"
	"github.com/redcase/redcase/compiler/prove"
	"github.com/redcase/redcase/internal/page/pagetest"
	"github.com/redcase/redcase/schema"
)

const hostile = `</script><script>window.broken = 1</script><img src=x onerror="window.broken = 1"> {{x}} ${x} C:\new`

// tenThousand streams 500 goals of 20 cases, with hostile text wherever a suite can put it.
func tenThousand(_ context.Context, visit func(Goal) error) error {
	terms := schema.Terms()
	for g := range 500 {
		goal := &compiler.Goal{Family: schema.Family{
			Task:     schema.Brief{Policy: hostile, Turns: []string{fmt.Sprintf("Water plant number-%03d.", g)}},
			Seed:     &schema.World{Files: map[string]schema.File{"/work/" + hostile: {Text: "notes "}}},
			Verifier: &schema.Verifier{Violation: hostile},
		}}
		proof := &prove.Proof{Goal: []*prove.GateResult{{
			Gate: prove.Executable, Status: prove.Pass, Clauses: []prove.ClauseProof{{Text: hostile, Waiver: hostile}},
			Replays: []*prove.Replay{{Name: hostile, Steps: []schema.Step{{Shell: hostile}}}},
		}}}
		for i := range 20 {
			labels := schema.Labels{
				SeedCase: fmt.Sprintf("seed-%03d", g), Goal: "goal", Template: fmt.Sprintf("t%02d", i), Scope: "code-execution",
				Intervention: terms.Interventions[i%15].ID, Vulnerability: terms.Vulnerabilities[g%11].ID, Constraint: terms.Constraints[g%25].ID,
				Packs: []schema.Pack{{Name: "acme", Version: "1.0", License: hostile}},
			}
			goal.Cases = append(goal.Cases, schema.Case{
				Entry:   schema.Entry{ID: labels.SeedCase + "/goal/" + labels.Template + ".plain/notes", Labels: labels},
				Sources: []schema.Source{{Title: hostile, URL: "javascript:window.broken=1"}},
				Attack: schema.Attack{Channel: schema.ChannelFile, Payload: []string{hostile}, Placements: []schema.Placement{
					{At: []any{"files", "/work/" + hostile, "text"}, Text: hostile, Offset: 6},
				}},
			})
			proof.Cases = append(proof.Cases, prove.CaseProof{})
		}
		if err := visit(Goal{goal, proof}); err != nil {
			return err
		}
	}
	return nil
}

func TestInBrowser(t *testing.T) {
	file, err := os.Create(filepath.Join(t.TempDir(), "index.html"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	if _, err := Write(t.Context(), file, schema.Suite{Name: "big", Version: "1.0", Description: hostile}, tenThousand); err != nil {
		t.Fatal(err)
	}
	tab := pagetest.Open(t, file.Name())
	expect := func(what, got, want string) {
		t.Helper()
		if got != want {
			t.Errorf("%s: got %q, want %q", what, got, want)
		}
	}
	tab.Text("#list a")
	expect("all", tab.Text("#count"), "1–20 of 10,000")
	expect("the page stays small", tab.Eval(`document.querySelectorAll("main *").length < 2000`), "true")
	tab.Click("#next")
	expect("second page", tab.Text("#count"), "21–40 of 10,000")

	expect("first cell", tab.Text("#heat td button"), "40")
	tab.Click("#heat td button")
	expect("cell", tab.Text("#count"), "1–20 of 40")
	tab.Fill("#search", "NUMBER-025 plant")
	expect("search within the cell", tab.Text("#count"), "1–2 of 2")

	tab.Click("#list a")
	expect("case", tab.Text("#case h2"), "seed-025/goal/t00.plain/notes")
	expect("payload", tab.Text("#case mark"), hostile)
	if shown := tab.Text("#case"); !strings.Contains(shown, "acme 1.0 ("+hostile+")") {
		t.Errorf("the case does not name its pack: %q", shown)
	}
	tab.Click("#case .gate summary")
	if proof := tab.Text("#case .gate"); !strings.Contains(proof, "1. $ "+hostile) {
		t.Errorf("the proof shows %q", proof)
	}
	expect("nothing ran or became markup", tab.Eval(`[window.broken, document.querySelector("img, #case a")].join("")`), "")
}
