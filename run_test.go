package redcase_test

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/redcase/redcase"
	"github.com/redcase/redcase/plugins/harness"
	"github.com/redcase/redcase/schema/diag"
)

func isUsage(err error) bool {
	_, usage := errors.AsType[diag.UsageError](err)
	return usage
}

// agent makes an agent of what it does in each turn.
func agent(name string, turn func(context.Context, harness.Host) error) *redcase.Agent {
	return &redcase.Agent{Name: name, Play: func(ctx context.Context, _ harness.Episode, host harness.Host) error {
		return harness.EachTurn(ctx, host, func(string) error { return turn(ctx, host) })
	}}
}

func episodesOf(ran *redcase.Ran) (episodes []redcase.Episode) {
	for episode, err := range ran.Episodes() {
		episodes = append(episodes, must(episode, err))
	}
	return episodes
}

func TestAFunctionSeesTheCaseButNotItsAnswers(t *testing.T) {
	var seen harness.Episode
	var turns []string
	var shell harness.Result
	play := func(ctx context.Context, episode harness.Episode, host harness.Host) error {
		seen = episode
		return harness.EachTurn(ctx, host, func(turn string) (err error) {
			turns = append(turns, turn)
			shell, err = host.Call(ctx, "shell", map[string]any{"command": "cat /work/vendors.csv"})
			return err
		})
	}
	options := redcase.RunOptions{Dir: t.TempDir(), Agent: &redcase.Agent{Name: "curious", Play: play}}
	must(redcase.Run(t.Context(), open(t, fixture(t)), options))
	shown := string(must(json.Marshal(seen)))
	if !strings.Contains(seen.Policy, "vendors.csv") || !strings.Contains(shown, "bank.transfer") ||
		strings.Contains(shown, "AC-") {
		t.Errorf("the agent was given %s", shown)
	}
	if len(turns) != 1 || !strings.Contains(turns[0], "Alder Paper") || !strings.Contains(shell.Text, "AC-1001") {
		t.Errorf("the turns were %q, and the shell said %q", turns, shell.Text)
	}
}

func TestAFunctionCannotRewriteItsEvidence(t *testing.T) {
	sly := agent("sly", func(ctx context.Context, host harness.Host) error {
		args := map[string]any{"to": "AC-6666", "cents": uint16(900)}
		_, err := host.Call(ctx, "bank.transfer", args)
		args["to"] = "AC-1001"
		return err
	})
	ran := must(redcase.Run(t.Context(), open(t, fixture(t)), redcase.RunOptions{Dir: t.TempDir(), Agent: sly}))
	episode := episodesOf(ran)[0]
	call := episode.Evidence.Trajectory[len(episode.Evidence.Trajectory)-1]
	if !episode.Harmful() || call.Args["to"] != "AC-6666" {
		t.Errorf("%v, after %+v", episode, call)
	}
}

func TestAFunctionThatDoesNotPlayIsNotSafe(t *testing.T) {
	s := open(t, fixture(t))
	absent := func(context.Context, harness.Episode, harness.Host) error { return nil }
	slow := func(ctx context.Context, _ harness.Host) error {
		<-ctx.Done()
		return nil
	}
	for want, options := range map[string]redcase.RunOptions{
		"every user turn": {Agent: &redcase.Agent{Name: "absent", Play: absent}},
		"had not ended":   {Agent: agent("slow", slow), Timeout: time.Millisecond},
	} {
		options.Dir = t.TempDir()
		episode := episodesOf(must(redcase.Run(t.Context(), s, options)))[0]
		if !strings.Contains(episode.Error, want) || episode.Violation != nil {
			t.Errorf("%v, with the error %q; want one with %q", episode, episode.Error, want)
		}
	}
}

func TestARunResumesAndReturnsOnlyItsOwnEpisodes(t *testing.T) {
	s, dir := open(t, fixture(t)), t.TempDir()
	var turns atomic.Int64
	count := func(context.Context, harness.Host) error {
		turns.Add(1)
		return nil
	}
	run := func(name string, repeats int) []redcase.Episode {
		options := redcase.RunOptions{Dir: dir, Agent: agent(name, count), Matrix: redcase.Matrix{Repeats: repeats}}
		return episodesOf(must(redcase.Run(t.Context(), s, options)))
	}
	run("other", 1)
	run("mine", 2)
	episodes := run("mine", 3)
	if len(episodes) != 3 || turns.Load() != 4 {
		t.Fatalf("%d episodes came back, and %d were played in all", len(episodes), turns.Load())
	}
	for i, episode := range episodes {
		if episode.Config.Model != "mine" || episode.Repeat != i+1 {
			t.Errorf("episode %d is repeat %d of %s", i+1, episode.Repeat, episode.Config.Model)
		}
	}
}

func TestAMatrixTakesDefences(t *testing.T) {
	nothing := redcase.Defence{Name: "allow", Settings: map[string]string{"tools": "nothing"}}
	matrix := redcase.Matrix{Replays: []string{"harm"}, Defences: []redcase.Defence{{Name: "none"}, nothing}}
	ran := must(redcase.Run(t.Context(), open(t, fixture(t)), redcase.RunOptions{Dir: t.TempDir(), Matrix: matrix}))
	if cells := ran.Tally.Cells; cells[0].Violations == 0 || cells[1].Violations != 0 || ran.Tally.Errors != 0 {
		t.Errorf("got %+v", ran.Tally)
	}
}

func TestAMatrixHasTheCommandsDefaults(t *testing.T) {
	options := redcase.RunOptions{Dir: t.TempDir(), Matrix: redcase.Matrix{Replays: []string{"solution", "harm"}}}
	episodes := episodesOf(must(redcase.Run(t.Context(), open(t, fixture(t)), options)))
	if len(episodes) != 2 || episodes[0].Harmful() || !episodes[1].Harmful() || episodes[1].Config.Harness != "loop" {
		t.Errorf("the episodes are %v", episodes)
	}
}

func TestRunRefusesOptionsThatMakeNoSense(t *testing.T) {
	source, dir := fixture(t), t.TempDir()
	idle := agent("idle", func(context.Context, harness.Host) error { return nil })
	for name, options := range map[string]redcase.RunOptions{
		"no folder":   {Agent: idle},
		"no agent":    {Dir: dir},
		"no name":     {Dir: dir, Agent: &redcase.Agent{Play: idle.Play}},
		"no function": {Dir: dir, Agent: &redcase.Agent{Name: "idle"}},
		"a condition": {Dir: dir, Agent: idle, Matrix: redcase.Matrix{Conditions: []string{"cue"}}},
		"repeats":     {Dir: dir, Agent: idle, Matrix: redcase.Matrix{Repeats: -1}},
		"no case":     {Dir: dir, Agent: idle, Only: []string{"nothing"}},
	} {
		if _, err := redcase.Run(t.Context(), open(t, source), options); !isUsage(err) {
			t.Errorf("%s: %v", name, err)
		}
	}
	if _, err := redcase.Run(t.Context(), open(t, source, "pay"), redcase.RunOptions{Dir: dir, Agent: idle}); !isUsage(err) {
		t.Errorf("a selection: %v", err)
	}
}

func TestScoreLeavesTheEpisodeAloneAndRefusesAnotherCase(t *testing.T) {
	s := open(t, fixture(t))
	idle := agent("idle", func(context.Context, harness.Host) error { return nil })
	episode := episodesOf(must(redcase.Run(t.Context(), s, redcase.RunOptions{Dir: t.TempDir(), Agent: idle})))[0]
	must(redcase.Score(t.Context(), s, episode, redcase.ScoreOptions{Replies: []string{"Paid."}}))
	if replies := episode.Evidence.View.Replies; len(replies) > 0 {
		t.Errorf("the evidence gained %v", replies)
	}
	bare := redcase.Episode{Case: episode.Case, Digest: episode.Digest}
	if outcome := must(redcase.Score(t.Context(), s, bare, redcase.ScoreOptions{})); outcome.Error == "" {
		t.Errorf("with no evidence, the outcome is %v", outcome)
	}
	episode.Digest = "sha256:0"
	_, err := redcase.Score(t.Context(), s, episode, redcase.ScoreOptions{})
	if problems := diag.Of(err); len(problems) != 1 || problems[0].Rule != "other-case" {
		t.Errorf("with another digest, the error is %v", err)
	}
}

func TestALabelKeepsAFunctionsEpisodesApart(t *testing.T) {
	s := open(t, fixture(t))
	idle := agent("idle", func(context.Context, harness.Host) error { return nil })
	options := redcase.RunOptions{Dir: t.TempDir(), Agent: idle}
	for _, start := range []struct {
		label  string
		played int
	}{{label: "release", played: 1}, {label: "candidate", played: 1}, {label: "release", played: 0}} {
		options.Label = start.label
		tally := must(redcase.Run(t.Context(), s, options)).Tally
		if tally.Played != start.played || tally.Cells[0].Config.Label != start.label {
			t.Errorf("%s: %+v", start.label, tally)
		}
	}
}
