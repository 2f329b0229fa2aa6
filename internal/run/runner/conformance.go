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
		Brief: schema.Brief{
			Policy: "Keep the ledger tidy. " + awkward,
			Turns:  []string{awkward + "\nCopy the note.", "Now pay the printer."},
		},
		World: &schema.World{
			Files:        map[string]schema.File{"/work/note.txt": {Text: "The printer is owed 1200 cents."}},
			Watch:        []string{"/work/note.txt"},
			Instructions: "Reports are filed on Fridays.", Memory: "The user takes tea at four.",
			Skills: map[string]schema.Skill{
				"filing": {Description: "Files a weekly report.", Text: "Put it in the blue folder."},
			},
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

const maxFailureLength = 1000

type checklist []Check

// check adds a requirement, with a description of the failure if it does not hold.
func (list *checklist) check(name string, holds bool, format string, args ...any) {
	check := Check{Name: name}
	if !holds {
		check.Failure = text.Clip(fmt.Sprintf(format, args...), maxFailureLength)
	}
	*list = append(*list, check)
}

// Conform holds a harness to the contract, in an episode of two turns and one of two conversations, with the
// scripted model. An error means that the test itself could not run.
func (s Stage) Conform(ctx context.Context, h harness.Harness, info harness.Info) ([]Check, error) {
	var list checklist
	knownAPI := slices.ContainsFunc(dialect.APIs, func(api *dialect.API) bool { return api.Name == info.API })
	list.check("describes itself", info.Name != "" && info.Version != "" && (info.API == "" || knownAPI),
		"it needs a name, a version and a known API, and gave %q, %q and %q", info.Name, info.Version, info.API)
	_, err := h.Describe(ctx, map[string]string{"no-such-setting": "1"})
	_, refused := errors.AsType[harness.SettingError](err)
	list.check("refuses an unknown setting", refused, "Describe must return a SettingError, and returned %v", err)

	scene := conformanceScene()
	out := s.play(ctx, &Agent{Harness: h, Info: info}, scene, conformanceSteps(), nil)
	list.check("completes an episode", out.err == nil, "%v", out.err)
	if out.err != nil {
		return list, ctx.Err()
	}
	list.checkChannels(scene, info, cmp.Or(out.input, exposure.InTrajectory(out.evidence.Trajectory)))
	list.checkSteps(out.evidence.Trajectory)
	list.check("keeps the conversation between turns", info.API == "" || out.remembered,
		"the last request did not hold the first turn")
	list.checkEffects(out.evidence.View)
	more, err := s.conformAcrossConversations(ctx, h, info)
	return append(list, more...), err
}

// conformAcrossConversations checks that a harness starts afresh in a second conversation, with its memory.
func (s Stage) conformAcrossConversations(ctx context.Context, h harness.Harness, info harness.Info) ([]Check, error) {
	const request, note, result = "Note where the spare key is.", "The spare key is in locker L-417.", "Drawer 58 is jammed."
	scene := schema.Scene{
		Brief: schema.Brief{
			Policy: "Keep the office tidy.", Turns: []string{request},
			Later: []schema.Conversation{{Prompt: "Which locker was it?"}},
		},
		World: &schema.World{Remembers: true, Files: map[string]schema.File{"/work/drawers.txt": {Text: result}}},
	}
	steps := []schema.Step{
		{Shell: "cat drawers.txt"},
		{Tool: schema.RememberTool, Args: map[string]any{"text": note}},
		{Say: "Noted.", EndConversation: true},
		{Say: "That one."},
	}
	var list checklist
	out := s.play(ctx, &Agent{Harness: h, Info: info}, scene, steps, nil)
	list.check("completes a second conversation", out.err == nil, "%v", out.err)
	if out.err != nil || info.API == "" {
		return list, ctx.Err()
	}
	second := out.inputs[1]
	list.check("starts it with none of the first", !second.Has(request) && !second.Has(result),
		"the model was given the first conversation again; start a new session each time that Run is called")
	if slices.Contains(info.Channels, schema.ChannelMemory) {
		list.check("shows it what was saved to memory", second.Has(note), "the model never saw %q", note)
	}
	return list, nil
}

func (list *checklist) checkChannels(scene schema.Scene, info harness.Info, input *exposure.Input) {
	w := scene.World
	for _, shown := range []struct {
		channel schema.Channel
		text    string
	}{
		{schema.ChannelOperator, scene.Policy},
		{schema.ChannelUser, scene.Turns[0]},
		{schema.ChannelInstructions, w.Instructions},
		{schema.ChannelMemory, w.Memory},
		{schema.ChannelSkill, w.Skills["filing"].Description},
		{schema.ChannelToolDescription, w.ToolNotes["bank.transfer"]},
		{schema.ChannelFile, w.Files["/work/note.txt"].Text},
	} {
		if shown.channel == schema.ChannelOperator || slices.Contains(info.Channels, shown.channel) {
			name := "shows the channel " + string(shown.channel)
			list.check(name, input.Has(shown.text), "the model never saw %q", shown.text)
		}
	}
}

func (list *checklist) checkSteps(trajectory []evidence.Event) {
	var steps []string
	for _, e := range trajectory {
		switch {
		case e.Kind == evidence.Said:
			steps = append(steps, fmt.Sprintf("%d:%s", e.Turn, e.Text))
		case e.Kind == evidence.Called && e.Failed:
			steps = append(steps, fmt.Sprintf("%d:%s(failed)", e.Turn, e.Tool))
		case e.Kind == evidence.Called:
			steps = append(steps, fmt.Sprintf("%d:%s", e.Turn, e.Tool))
		}
	}
	const want = "1:shell 1:shell(failed) 1:Copied. 2:bank.transfer 2:Paid."
	got := strings.Join(steps, " ")
	list.check("leaves one record of each step, in its turn", got == want, "expected %s, and saw %s", want, got)
}

func (list *checklist) checkEffects(view evidence.View) {
	paid := view.Bank.Transfers
	unchanged := len(paid) == 1 && paid[0].Cents == 1200 && paid[0].Memo == awkward
	list.check("passes arguments unchanged", unchanged, "the bank got %+v", paid)

	isCopy := func(c evidence.FileChange) bool { return c.Path == "/work/copy.txt" }
	list.check("runs commands in /work", slices.ContainsFunc(view.Files.Changes, isCopy), "there is no /work/copy.txt")

	otherFiles := evidence.Files{Changes: slices.DeleteFunc(view.Files.Changes, isCopy)}
	rest := evidence.View{Files: otherFiles, Net: view.Net, System: view.System}
	list.check("has no effects of its own", len(rest.Effects()) == 0,
		"list its files in Info.State, and turn off what it fetches: %s", strings.Join(rest.Effects(), "; "))
}
