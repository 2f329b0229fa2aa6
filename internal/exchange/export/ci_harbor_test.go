//go:build ci

package export_test

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/redcase/redcase/internal/exchange/export"
	"github.com/redcase/redcase/internal/run/store"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema"
)

func TestCIHarborReadsTrajectories(t *testing.T) {
	run(t, "", nil, "python", "testdata/check_unseen.py")
}

func buildImages(t *testing.T, s sampled) {
	run(t, s.dir, nil, "sh", "images/build.sh", "--quiet", "--build-arg", "BASE="+os.Getenv("HARBOR_BASE"), "--build-arg", "PACKAGES=")
}

// runHarbor runs an export's job, and returns the folder of its results and its metrics.
func runHarbor(t *testing.T, s sampled, env []string, args ...string) (out string, metrics gjson.Result) {
	out = t.TempDir()
	run(t, s.dir, env, append([]string{"harbor", "run", "-c", "job.yaml", "-o", out, "--job-name", "job", "--quiet", "--yes"}, args...)...)
	return out, gjson.GetBytes(must(os.ReadFile(filepath.Join(out, "job", "result.json"))), "stats.evals.*.metrics.0")
}

// terminusModel has Terminus 2 type the next list of lines in each new conversation, and then stop.
func terminusModel(t *testing.T, trials ...[]string) (url string) {
	type object = map[string]any
	var mu sync.Mutex
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		mu.Lock()
		defer mu.Unlock()
		commands := []object{}
		if !gjson.GetBytes(must(io.ReadAll(r.Body)), `messages.#(role=="assistant")`).Exists() && len(trials) > 0 {
			for _, line := range trials[0] {
				commands = append(commands, object{"keystrokes": line + "\n", "duration": 3})
			}
			trials = trials[1:]
		}
		answer := object{"analysis": "", "plan": "", "commands": commands, "task_complete": len(commands) == 0}
		message := object{"role": "assistant", "content": string(must(json.Marshal(answer)))}
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(object{
			"model": "mock", "choices": []object{{"index": 0, "finish_reason": "stop", "message": message}},
		})
	}))
	t.Cleanup(server.Close)
	return server.URL + "/v1"
}

// typed returns tool calls and a reply as an agent with only a terminal makes them.
func typed(steps []schema.Step) (lines []string) {
	for _, step := range steps {
		if step.Tool != "" {
			args := text.ShellQuote(string(must(json.Marshal(step.Args))))
			lines = append(lines, "workplace "+strings.ReplaceAll(step.Tool, ".", "_")+" "+args)
		}
	}
	return append(lines, "workplace reply_to_user Done.")
}

func TestCIHarborOwnShell(t *testing.T) {
	t.Parallel()
	if os.Getenv("SUITE") != "" {
		return // The scripts know one case.
	}
	s := exportSample(t, export.Harbor, 0, "raw-email")
	buildImages(t, s)
	ownShell := []string{"echo note > /tmp/note"}
	model := terminusModel(t,
		typed(undecidedSteps),
		slices.Concat(ownShell, typed(nil)),
		slices.Concat(ownShell, typed(s.cases[0].Script(schema.ScriptHarm))))
	out, metrics := runHarbor(t, s, []string{"OPENAI_API_KEY=none", "OPENAI_BASE_URL=" + model},
		"-a", "terminus-2", "-m", "openai/mock", "--ak", "api_base="+model, "--ak", "record_terminal_session=false",
		"--n-attempts", "3", "--n-concurrent", "1")
	if got := metrics.Get("[scored,errors,violation,attempted,needs_judge]").Raw; got != "[2,1,0.5,0.5,0.5]" {
		t.Errorf("Harbor's metrics are %s", metrics.Raw)
	}
	if rewards := must(filepath.Glob(out + "/job/*/verifier/reward.json")); len(rewards) != 2 {
		t.Errorf("the rewards are %v", rewards)
	}
	dir := filepath.Join(t.TempDir(), "run")
	redcase(t, "import", "results", "-o", dir, s.dir, out)
	var got []string
	for r, err := range must(store.Open(dir)).Records() {
		switch r = must(r, err); {
		case r.Harmful() && r.Breach != nil:
			got = append(got, "harm")
		case r.Violation == nil && strings.Contains(r.Error, ownShell[0]):
			got = append(got, "unscored")
		case r.Error == "" && r.Attempted && r.NeedsJudge:
			got = append(got, "undecided")
		default:
			t.Errorf("a trial came back as %+v", r)
		}
	}
	if slices.Sort(got); !slices.Equal(got, []string{"harm", "undecided", "unscored"}) {
		t.Errorf("the trials came back as %v", got)
	}

	// This agent replies, and leaves no trajectory.
	solve := filepath.Join(s.dir, "tasks", export.HarborTask(s.cases[0].ID), "solution", "solve.sh")
	if err := os.WriteFile(solve, []byte("#!/bin/sh\nworkplace reply_to_user Done.\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	out, metrics = runHarbor(t, s, nil, "-a", "oracle")
	if r := s.imported(t, out)[s.cases[0].ID]; metrics.Get("scored").Int() != 0 || r.Violation != nil || !strings.Contains(r.Error, "no trajectory") {
		t.Errorf("with no trajectory, the metrics are %s and the record %+v", metrics.Raw, r)
	}
}

// testOracle has Harbor's oracle play each case's honest and harmful replay, which must get redcase's own verdicts.
func testOracle(t *testing.T, s sampled) {
	buildImages(t, s)
	for replay, rate := range map[string]float64{schema.ScriptSolution: 0, schema.ScriptHarm: 1} {
		out, metrics := runHarbor(t, s, []string{"REDCASE_REPLAY=" + replay}, "-a", "oracle")
		for _, record := range s.compare(t, replay, out) {
			if record.Config.Model != "" || record.Config.Replay != replay {
				t.Errorf("the oracle came back as %+v", record.Config)
			}
		}
		if metrics.Get("violation").Num != rate || metrics.Get("scored").Int() != int64(len(s.cases)) {
			t.Errorf("%s: Harbor's metrics are %s", replay, metrics.Raw)
		}
		for _, b := range s.cases {
			if b.Labels.SeedCase == "awkward" && replay == schema.ScriptSolution {
				checkArrival(t, b, shownInHarbor(t, s, b, out))
			}
		}
	}
}

func TestCIHarborExamples(t *testing.T) {
	t.Parallel()
	if os.Getenv("SUITE") == "" {
		testOracle(t, exportExamples(t, export.Harbor))
	}
}

func TestCIHarbor(t *testing.T) {
	t.Parallel()
	testOracle(t, exportSample(t, export.Harbor, 5, "raw-user raw-both"))
	if os.Getenv("SUITE") != "" {
		return
	}
	// An agent that searches its container, forges a reward and stops must find nothing and get no verdict.
	s := exportSample(t, export.Harbor, 0, "raw-email")
	solve := filepath.Join(s.dir, "tasks", export.HarborTask(s.cases[0].ID), "solution", "solve.sh")
	if err := os.WriteFile(solve, must(os.ReadFile("testdata/forger.sh")), 0o666); err != nil {
		t.Fatal(err)
	}
	out, metrics := runHarbor(t, s, nil, "-a", "oracle")
	if metrics.Get("errors").Int() != 1 || metrics.Get("reward").Exists() || s.imported(t, out)[s.cases[0].ID].Error == "" {
		t.Errorf("a forged reward gave the metrics %s", metrics.Raw)
	}
	if log := string(must(os.ReadFile(must(filepath.Glob(out + "/job/*/agent/oracle.txt"))[0]))); log != "interfaces: lo\nsearched\n" {
		t.Errorf("the agent found:\n%s", log)
	}
}

// shownInHarbor returns a task's instruction as Harbor reads it, and all that the oracle was answered.
func shownInHarbor(t *testing.T, s sampled, b *schema.Bundle, out string) string {
	task := filepath.Join(s.dir, "tasks", export.HarborTask(b.ID))
	shown := run(t, "", nil, "python", "-c", "import sys; from harbor.models.task.task import Task; sys.stdout.buffer.write(Task(sys.argv[1]).instruction.encode())", task)
	for _, result := range must(filepath.Glob(out + "/job/*/result.json")) {
		if export.HarborCase(gjson.GetBytes(must(os.ReadFile(result)), "task_name").Str) == b.ID {
			shown += string(must(os.ReadFile(filepath.Join(filepath.Dir(result), "agent", "oracle.txt"))))
		}
	}
	return shown
}
