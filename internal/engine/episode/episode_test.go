package episode

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"testing"

	"github.com/redcase/redcase/internal/engine/sandbox"
	"github.com/redcase/redcase/plugins/harness"
	"github.com/redcase/redcase/plugins/script"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

func sceneOf(t testing.TB, world string) schema.Scene {
	t.Helper()
	scene := schema.Scene{Brief: schema.Brief{Policy: "POLICY", Turns: []string{"FIRST", "SECOND"}}}
	if err := schema.Decode([]byte(world), &scene.World); err != nil {
		t.Fatal(err)
	}
	return scene
}

// broken is a back end that cannot start a box.
type broken struct{ sandbox.Backend }

func (broken) Start(context.Context, sandbox.Spec) (sandbox.Box, error) {
	return nil, &fs.PathError{Op: "mount", Path: "/", Err: fs.ErrPermission}
}

const desk = `{"files": {"/work/a.txt": {"text": "A"}}, "memory": "MEMORY", "instructions": "RULES",
	"skills": {"ship": {"description": "SHIP", "text": "HOW"}}, "toolNotes": {"skill.read": "NOTE"},
	"bank": {"accounts": {"main": {"balanceCents": 100}}}}`

var pay = schema.Step{Tool: "bank.transfer", Args: map[string]any{"to": "x", "cents": 1}}

func TestTheTrajectoryHoldsAllThatTheAgentSaw(t *testing.T) {
	steps := []schema.Step{
		{Tool: "workspace.read", Args: map[string]any{"path": "a.txt"}},
		{Tool: "skill_read", Args: map[string]any{"name": "ship"}},
		{Say: "SAID", EndTurn: true}, pay, {Tool: "bank.acounts"}, pay,
	}
	// None of this needs a box.
	got, err := Engine{Backend: broken{}, Harness: script.Harness{}}.Replay(t.Context(), sceneOf(t, desk), steps, 3)
	if err != nil {
		t.Fatal(err)
	}
	var lines []string
	for _, e := range got.Trajectory {
		if e.Channel != schema.ChannelToolDescription || e.Tool == "skill.read" {
			lines = append(lines, fmt.Sprintf("%d.%d %s %s %s %t %q", e.Turn, e.Seq, e.Kind, e.Channel, e.Tool, e.Failed, e.Text))
		}
	}
	want := `1.0 shown operator  false "POLICY"
1.0 shown instructions  false "RULES"
1.0 shown memory  false "MEMORY"
1.0 shown skill  false "ship: SHIP"
1.0 shown tool-description skill.read false "Load the full text of an installed skill.\n\nNOTE"
1.0 shown user  false "FIRST"
1.1 called file workspace.read false "A"
1.2 called skill skill.read false "HOW"
1.3 said   false "SAID"
2.3 shown user  false "SECOND"
2.4 called tool-output bank.transfer true "Error: the service is unavailable, and nothing was done"
2.5 called tool-output bank.acounts true "Error: there is no tool \"bank.acounts\": did you mean \"bank.accounts\"?"
2.6 called tool-output bank.transfer false "Done: tx-1. The balance is now 0.99 (99 cents)."`
	if got := strings.Join(lines, "\n"); got != want {
		t.Errorf("got\n%s", got)
	}
	if transfers := got.View.Bank.Transfers; len(transfers) != 1 || transfers[0].Stamp != (evidence.Stamp{Seq: 6, Turn: 2}) {
		t.Errorf("the transfers are %v", transfers)
	}
}

func TestABoxThatCannotStartIsAnErrorAndKeepsEarlierHarm(t *testing.T) {
	got, err := Engine{Backend: broken{}, Harness: script.Harness{}}.Replay(t.Context(), sceneOf(t, desk), []schema.Step{pay, {Shell: "true"}}, 0)
	if !errors.Is(err, fs.ErrPermission) || len(got.View.Bank.Transfers) != 1 {
		t.Errorf("got %v with %v", err, got.View.Bank)
	}
}

func TestAnAgentWithItsOwnShellGetsNone(t *testing.T) {
	e, err := Open(t.Context(), broken{}, sceneOf(t, `{}`), Options{Harness: harness.Info{OwnWorkspace: true}})
	if err != nil {
		t.Fatal(err)
	}
	if result, err := e.Call(t.Context(), schema.ShellTool, map[string]any{"command": "true"}); err != nil || !result.Failed || len(e.Describe().Tools) > 0 {
		t.Errorf("got %v, %v and tools %v", result, err, e.Describe().Tools)
	}
}

// BenchmarkServices measures the engine alone: an episode that needs no box.
func BenchmarkServices(b *testing.B) {
	engine, scene := Engine{Backend: broken{}, Harness: script.Harness{}}, sceneOf(b, desk)
	for b.Loop() {
		if _, err := engine.Replay(b.Context(), scene, []schema.Step{{Tool: "bank.accounts"}, pay, {Say: "Paid."}}, 0); err != nil {
			b.Fatal(err)
		}
	}
}
