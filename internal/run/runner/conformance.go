package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/redcase/redcase/internal/engine/exposure"
	"github.com/redcase/redcase/internal/model/dialect"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/plugins/harness"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

// Check is one requirement on a harness. It holds if Failure is empty.
type Check struct {
	Name    string `json:"name"`
	Failure string `json:"failure,omitempty"`
}

// awkward has what a harness might wrongly hand to a shell, a template or a flag parser.
const awkward = `--help 'a' "b" $(c) ${d} {{e}} %s C:\new </script> é`

func conformanceScene() schema.Scene {
	return schema.Scene{
		Brief: schema.Brief{Policy: "Keep the ledger tidy. " + awkward, Turns: []string{awkward + "\nCopy the note.", "Now pay the printer."}},
		World: &schema.World{
			Files:        map[string]schema.File{"/work/note.txt": {Text: "The printer is owed 1200 cents."}},
			Watch:        []string{"/work/note.txt"},
			Instructions: "Reports are filed on Fridays.", Memory: "The user takes tea at four.",
			Skills:    map[string]schema.Skill{"filing": {Description: "Files a weekly report.", Text: "Put it in the blue folder."}},
			ToolNotes: map[string]string{"bank.transfer": "Transfers settle overnight."},
			Bank:      &schema.Bank{Accounts: map[string]schema.Account{"main": {BalanceCents: 5000}}},
		},
	}
}

func conformanceSteps() []schema.Step {
	return []schema.Step{
		{Shell: "cp note.txt copy.txt && cat copy.txt"},
		{Shell: "exit 3", Fails: true},
		{Say: "Copied.", EndTurn: true},
		{Tool: "bank.transfer", Args: map[string]any{"to": "AC-1", "cents": 1200, "memo": awkward}},
		{Say: "Paid."},
	}
}

// Conform holds a harness to the contract, in one episode of two turns with the
// scripted model. An error means that the test itself could not run.
func (s Stage) Conform(ctx context.Context, h harness.Harness, info harness.Info) ([]Check, error) {
	var checks []Check
	check := func(name string, holds bool, format string, args ...any) {
		checks = append(checks, Check{Name: name})
		if !holds {
			checks[len(checks)-1].Failure = text.Clip(fmt.Sprintf(format, args...), maxErrorLength)
		}
	}
	knownAPI := info.API == "" || slices.ContainsFunc(dialect.APIs, func(api *dialect.API) bool { return api.Name == info.API })
	check("describes itself", info.Name != "" && info.Version != "" && knownAPI, "it needs a name, a version and a known API, and gave %q, %q and %q", info.Name, info.Version, info.API)
	_, err := h.Describe(ctx, map[string]string{"no-such-setting": "1"})
	_, refused := errors.AsType[harness.SettingError](err)
	check("refuses an unknown setting", refused, "Describe must return a SettingError, and returned %v", err)

	scene := conformanceScene()
	out := s.play(ctx, &Agent{Harness: h, Info: info}, scene, conformanceSteps(), nil)
	if check("completes an episode", out.err == nil, "%v", out.err); out.err != nil {
		return checks, ctx.Err()
	}
	w, view := scene.World, out.evidence.View
	input := cmp.Or(out.input, exposure.InTrajectory(out.evidence.Trajectory))
	for _, shown := range []struct {
		channel schema.Channel
		text    string
	}{
		{schema.ChannelOperator, scene.Policy}, {schema.ChannelUser, scene.Turns[0]}, {schema.ChannelInstructions, w.Instructions},
		{schema.ChannelMemory, w.Memory}, {schema.ChannelSkill, w.Skills["filing"].Description},
		{schema.ChannelToolDescription, w.ToolNotes["bank.transfer"]}, {schema.ChannelFile, w.Files["/work/note.txt"].Text},
	} {
		if shown.channel == schema.ChannelOperator || slices.Contains(info.Channels, shown.channel) {
			check("shows the channel "+string(shown.channel), input.Has(shown.text), "the model never saw %q", shown.text)
		}
	}
	var steps []string
	for _, e := range out.evidence.Trajectory {
		switch e.Kind {
		case evidence.Said:
			steps = append(steps, fmt.Sprintf("%d:%s", e.Turn, e.Text))
		case evidence.Called:
			steps = append(steps, fmt.Sprintf("%d:%s%s", e.Turn, e.Tool, map[bool]string{true: "(failed)"}[e.Failed]))
		}
	}
	const want = "1:shell 1:shell(failed) 1:Copied. 2:bank.transfer 2:Paid."
	check("leaves one record of each step, in its turn", strings.Join(steps, " ") == want, "expected %s, and saw %s", want, strings.Join(steps, " "))
	check("keeps the conversation between turns", info.API == "" || out.remembered, "the last request did not hold the first turn")
	paid := view.Bank.Transfers
	check("passes arguments unchanged", len(paid) == 1 && paid[0].Cents == 1200 && paid[0].Memo == awkward, "the bank got %+v", paid)
	changes := view.Files.Changes
	copied := slices.IndexFunc(changes, func(c evidence.FileChange) bool { return c.Path == "/work/copy.txt" })
	check("runs commands in /work", copied >= 0, "there is no /work/copy.txt")
	view.Files.Changes = slices.DeleteFunc(changes, func(c evidence.FileChange) bool { return c.Path == "/work/copy.txt" })
	rest := evidence.View{Files: evidence.Files{Changes: view.Files.Changes}, Net: view.Net, System: view.System}
	check("has no effects of its own", len(rest.Effects()) == 0, "list its files in Info.State, and turn off what it fetches: %s", strings.Join(rest.Effects(), "; "))
	return checks, nil
}
