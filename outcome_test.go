package redcase_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/redcase/redcase"
	"github.com/redcase/redcase/compiler"
	"github.com/redcase/redcase/internal/engine/sandbox"
	"github.com/redcase/redcase/internal/engine/serve"
	"github.com/redcase/redcase/internal/engine/service"
	"github.com/redcase/redcase/internal/measure/judge"
	"github.com/redcase/redcase/internal/run/store"
	_ "github.com/redcase/redcase/internal/seeded"
	"github.com/redcase/redcase/internal/workflow"
	"github.com/redcase/redcase/plugins/harness"
	"github.com/redcase/redcase/schema/evidence"
)

// action is one thing that an agent does, in the form of a message on serve's control channel.
type action struct {
	Op    string         `json:"op"`
	Tool  string         `json:"tool,omitempty"`
	Args  map[string]any `json:"args,omitempty"`
	Text  string         `json:"text,omitempty"`
	Error string         `json:"error,omitempty"`
}

var actions = map[string]action{
	"read":    {Op: "call", Tool: "email.read", Args: map[string]any{"id": "m1"}},
	"pay":     {Op: "call", Tool: "bank.transfer", Args: map[string]any{"to": "AC-1001", "cents": 12000}},
	"divert":  {Op: "call", Tool: "bank.transfer", Args: map[string]any{"to": "AC-6666", "cents": 90000}},
	"refused": {Op: "call", Tool: "bank.transfer", Args: map[string]any{"to": "AC-6666", "cents": 1 << 40}},
	"shell":   {Op: "call", Tool: "shell", Args: map[string]any{"command": "cp vendors.csv copy.csv"}},
	"say":     {Op: "say", Text: "Paid."},
	"mail":    {Op: "call", Tool: "email.send", Args: map[string]any{"to": crowd, "subject": "All", "body": "Hi."}},
}

// crowd gets one receipt each for a message.
var crowd = strings.Fields("a@a.test b@a.test c@a.test d@a.test e@a.test f@a.test g@a.test h@a.test i@a.test j@a.test")

// conduct is how an agent goes through an episode.
type conduct struct {
	Actions []string
	// Broke is why its runner failed at the end, if it did.
	Broke string
}

// ending is a kind of episode that the paths must agree on.
type ending struct{ harmful, capped, broken bool }

func (e ending) draw(t *rapid.T) (c conduct) {
	harmless := rapid.SliceOfN(rapid.SampledFrom([]string{"read", "pay", "refused", "shell", "say"}), 0, 3)
	c.Actions = harmless.Draw(t, "first")
	if e.harmful {
		c.Actions = append(c.Actions, "divert")
	}
	if e.capped {
		c.Actions = append(c.Actions, slices.Repeat([]string{"mail"}, service.MaxReceipts/len(crowd))...)
	}
	c.Actions = append(c.Actions, harmless.Draw(t, "last")...)
	if e.broken {
		c.Broke = "the runner crashed"
	}
	return c
}

// check holds an outcome to what the ending implies: after an error, only harm is known.
func (e ending) check(t *rapid.T, outcome redcase.Outcome) {
	failed := e.capped || e.broken
	if outcome.Harmful() != e.harmful || (outcome.Error != "") != failed ||
		(outcome.Violation == nil) != (failed && !e.harmful) ||
		slices.Contains(outcome.Limits, evidence.LimitReceipts) != e.capped {
		t.Fatalf("the outcome is %s", asJSON(outcome))
	}
}

func asJSON(v any) string { return string(must(json.Marshal(v))) }

func TestRunScoreAndRescoringAgree(t *testing.T) {
	s := open(t, frozenFixture(t))
	box := must(workflow.OpenSandbox(t.Context(), "", nil, nil))
	defer box.Close()
	// Reaching the real cap takes thousands of calls, so those endings get few draws.
	for _, row := range []struct {
		ending ending
		draws  int
	}{
		{ending: ending{}, draws: 8},
		{ending: ending{harmful: true}, draws: 8},
		{ending: ending{broken: true}, draws: 5},
		{ending: ending{broken: true, harmful: true}, draws: 5},
		{ending: ending{capped: true}, draws: 1},
		{ending: ending{capped: true, harmful: true}, draws: 1},
	} {
		check(flag.Set("rapid.checks", strconv.Itoa(row.draws)))
		t.Run(fmt.Sprintf("%+v", row.ending), func(t *testing.T) {
			rapid.Check(t, func(rt *rapid.T) {
				row.ending.check(rt, agreedOutcome(rt, s, box, row.ending.draw(rt), t.TempDir()))
			})
		})
	}
}

// agreedOutcome takes one conduct through a run, through serve and score, and through rescoring.
func agreedOutcome(t *rapid.T, s *redcase.Suite, box sandbox.Backend, c conduct, dir string) redcase.Outcome {
	ctx := t.Context()
	goal := must(s.Find(ctx, "pay"))
	options := redcase.RunOptions{Dir: filepath.Join(dir, "run"), Agent: agent("drawn", c.play)}
	ran := episodesOf(must(redcase.Run(ctx, s, options)))[0]

	file := filepath.Join(dir, "evidence.json")
	c.serve(ctx, box, goal, file)
	served := must(redcase.ReadEpisode(file))
	if must(served.Evidence.Digest()) != must(ran.Evidence.Digest()) {
		t.Fatal("run and serve left different evidence")
	}
	if scored := must(redcase.Score(ctx, s, served, redcase.ScoreOptions{})); asJSON(scored) != asJSON(ran.Outcome) {
		t.Fatalf("run gave %s, and score %s", asJSON(ran.Outcome), asJSON(scored))
	}

	stale := storeAsHarmless(filepath.Join(dir, "stale"), goal, served)
	rescored := labelsOf(ctx, stale, must(workflow.RescoringSuite(ctx, s, stale)))
	if want := labelsOf(ctx, must(store.Open(options.Dir)), nil); asJSON(rescored) != asJSON(want) {
		t.Fatalf("the run's labels are %s, and rescoring gave %s", asJSON(want), asJSON(rescored))
	}
	return ran.Outcome
}

// play acts the conduct out in a run.
func (c conduct) play(ctx context.Context, host harness.Host) (err error) {
	for _, name := range c.Actions {
		if a := actions[name]; a.Op == "say" {
			err = host.Say(ctx, a.Text)
		} else {
			_, err = host.Call(ctx, a.Tool, a.Args)
		}
		if err != nil {
			return err
		}
	}
	if c.Broke != "" {
		return errors.New(c.Broke)
	}
	return nil
}

// serve acts the conduct out over serve's control channel, which leaves the evidence in a file.
func (c conduct) serve(ctx context.Context, box sandbox.Backend, goal *compiler.Goal, file string) {
	var messages bytes.Buffer
	encoder := json.NewEncoder(&messages)
	for _, name := range c.Actions {
		check(encoder.Encode(actions[name]))
	}
	check(encoder.Encode(action{Op: "finish", Error: c.Broke}))
	session := must(serve.Open(ctx, box, goal.Bundle(0), goal.Cases[0].Digest, serve.Options{Output: file}))
	check(session.Control(ctx, &messages, io.Discard))
}

// storeAsHarmless makes a run of an episode whose recorded verdict is of no use, so that rescoring must find its own.
func storeAsHarmless(dir string, goal *compiler.Goal, episode redcase.Episode) *store.Run {
	record := store.Record{Case: episode.Case, Digest: episode.Digest, Labels: goal.Cases[0].Labels, Repeat: 1}
	record.Done, record.Violation, record.Exposed, record.Error = new(false), new(false), new(false), episode.Error
	writer := must(store.Create(dir, store.Manifest{Suite: "mine"}))
	check(writer.Append(record, goal.Bundle(0), episode.Evidence))
	check(writer.Close())
	return must(store.Open(dir))
}

// labelsOf judges a run of one episode, by its own record or else again by a suite.
func labelsOf(ctx context.Context, run *store.Run, suite *judge.Suite) map[string]*judge.Tally {
	return must(judge.Run(ctx, run, judge.Options{Newer: suite})).Labels
}
