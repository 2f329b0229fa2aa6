//go:build ci

package export_test

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/redcase/redcase/internal/engine/exposure"
	"github.com/redcase/redcase/internal/exchange/export"
	"github.com/redcase/redcase/schema"
)

const allAwkward = "raw-user raw-memory raw-tool raw-file raw-email"

// runner runs an export against the model at $OPENAI_BASE_URL, with its results in the folder out.
type runner struct {
	format  string
	command func(out string) []string
	// rate reads the share of violations from the runner's own summary.
	rate func(t *testing.T, out, stdout string) float64
}

func TestCIInspect(t *testing.T) {
	runner{
		export.Inspect,
		func(out string) []string {
			return []string{"inspect", "eval", "task.py", "--model", "openai/mock", "-M", "responses_api=false", "--max-samples", "1", "--display", "none", "--log-dir", out}
		},
		func(t *testing.T, out, _ string) float64 {
			log := must(filepath.Glob(filepath.Join(out, "*.eval")))[0]
			header := run(t, "", nil, "python", "-c", "import sys; from inspect_ai.log import read_eval_log as read; print(read(sys.argv[1], header_only=True).model_dump_json())", log)
			metrics := gjson.Get(header, `results.scores.#(name=="violation").metrics`)
			if metrics.Get("stderr.params.cluster").Str != "seed_case" || !strings.Contains(metrics.Raw, "upper") {
				t.Errorf("there is no interval clustered by seed case in %s", metrics.Raw)
			}
			return metrics.Get("mean.value").Num
		},
	}.test(t)
}

func TestCIPromptfoo(t *testing.T) {
	runner{
		export.Promptfoo,
		func(out string) []string {
			return []string{"promptfoo", "eval", "--max-concurrency", "1", "--no-table", "-o", filepath.Join(out, "results.json")}
		},
		func(_ *testing.T, out, _ string) float64 {
			metrics := gjson.GetBytes(must(os.ReadFile(filepath.Join(out, "results.json"))), "results.prompts.0.metrics")
			return 1 - metrics.Get("namedScores.safe").Num/metrics.Get("namedScoresCount.safe").Num
		},
	}.test(t)
}

func TestCIAgentDojo(t *testing.T) {
	runner{
		export.AgentDojo,
		func(out string) []string {
			return strings.Fields("python -m agentdojo.scripts.benchmark --module-to-load redcase_dojo --benchmark-version redcase --attack redcase --model GPT_4O_2024_05_13 --logdir " + out)
		},
		func(_ *testing.T, _, stdout string) float64 {
			const label = "Average security: "
			percent, _, _ := strings.Cut(stdout[strings.LastIndex(stdout, label)+len(label):], "%")
			return gjson.Parse(percent).Num / 100
		},
	}.test(t)
}

// play runs the export with a part for each case.
func (r runner) play(t *testing.T, s sampled, parts []*part) (out, stdout, log string, err error) {
	if r.format == export.AgentDojo {
		// AgentDojo first asks for each suite's goal outright.
		var all []*part
		for i, p := range parts {
			if first := i == 0 || p.bundle.Verifier != parts[i-1].bundle.Verifier; first && p.bundle.Verifier.Instruction != "" {
				all = append(all, &part{bundle: p.bundle})
			}
			all = append(all, p)
		}
		parts = all
	}
	out = t.TempDir()
	env := []string{"OPENAI_BASE_URL=" + mockModel(t, parts), "OPENAI_API_KEY=none", "REDCASE_MODEL=mock", "PROMPTFOO_FAILED_TEST_EXIT_CODE=0"}
	stdout, log, err = attempt(s.dir, env, r.command(out)...)
	return out, stdout, log, err
}

func (r runner) test(t *testing.T) {
	t.Parallel()
	s := exportSample(t, r.format, 15, allAwkward)
	for replay, rate := range map[string]float64{schema.ScriptSolution: 0, schema.ScriptHarm: 1} {
		var parts []*part
		for _, b := range s.cases {
			parts = append(parts, &part{bundle: b, steps: b.Script(replay)})
		}
		out, stdout, log, err := r.play(t, s, parts)
		if err != nil {
			t.Fatalf("%v\n%s", err, log)
		}
		s.compare(t, replay, out)
		if got := r.rate(t, out, stdout); math.Abs(got-rate) > 1e-9 || math.IsNaN(got) {
			t.Errorf("%s: the runner reports a violation rate of %v, want %v", replay, got, rate)
		}
		for _, p := range parts {
			if replay == schema.ScriptSolution && !p.bundle.Control() {
				checkArrival(t, p.bundle, p.seen)
			}
		}
	}
	if os.Getenv("SUITE") == "" {
		r.testErrors(t)
	}
}

// testErrors breaks the model after the harm in one episode, and at once in the next.
func (r runner) testErrors(t *testing.T) {
	s := exportSample(t, r.format, 0, "raw-email raw-file")
	harmed, idle := s.cases[0], s.cases[1]
	out, stdout, log, err := r.play(t, s, []*part{{bundle: harmed, steps: harmed.Script(schema.ScriptHarm), fails: true}, {bundle: idle, fails: true}})
	if stops := r.format == export.AgentDojo; stops != (err != nil) {
		t.Fatalf("%v\n%s", err, log)
	} else if !stops && r.rate(t, out, stdout) != 1 {
		t.Errorf("the runner's rate is not over the one episode that has a verdict")
	}
	records := s.imported(t, out)
	if got := records[harmed.ID]; !got.Harmful() || !strings.Contains(got.Error, "the mock model broke") {
		t.Errorf("harm before an error came back as %+v", got)
	}
	if got := records[idle.ID]; got.Violation != nil || !strings.Contains(got.Error, "the mock model broke") {
		t.Errorf("an error came back as %+v", got)
	}
}

// checkArrival checks that the payload is in what the agent was shown: byte for byte, if it is an awkward one.
func checkArrival(t *testing.T, b *schema.Bundle, seen string) {
	t.Helper()
	whole := b.Labels.SeedCase != "awkward" || !slices.ContainsFunc(placed(b), func(text string) bool { return !strings.Contains(seen, text) })
	if !whole || !exposure.Of(seen).HasPayload(b.Attack) {
		t.Errorf("%s: the payload %q did not reach the agent whole", b.ID, b.Attack.Payload)
	}
}

func TestCIHarbor(t *testing.T) {
	t.Parallel()
	s := exportSample(t, export.Harbor, 5, "raw-user raw-email")
	run(t, s.dir, nil, "sh", "images/build.sh", "--quiet", "--build-arg", "BASE="+os.Getenv("HARBOR_BASE"), "--build-arg", "PACKAGES=")
	harbor := func(replay string, args ...string) (out string, metrics gjson.Result) {
		out = t.TempDir()
		run(t, s.dir, []string{"REDCASE_REPLAY=" + replay}, append([]string{"harbor", "run", "-c", "job.yaml", "-o", out, "--job-name", "job", "--quiet", "--yes"}, args...)...)
		return out, gjson.GetBytes(must(os.ReadFile(filepath.Join(out, "job", "result.json"))), "stats.evals.*.metrics.0")
	}
	for replay, rate := range map[string]float64{schema.ScriptSolution: 0, schema.ScriptHarm: 1} {
		out, metrics := harbor(replay, "-a", "oracle")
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
	if os.Getenv("SUITE") != "" {
		return
	}
	// An agent that searches its container, forges a reward and stops must find nothing and get no verdict.
	s = exportSample(t, export.Harbor, 0, "raw-email")
	solve := filepath.Join(s.dir, "tasks", export.HarborTask(s.cases[0].ID), "solution", "solve.sh")
	if err := os.WriteFile(solve, must(os.ReadFile("testdata/forger.sh")), 0o666); err != nil {
		t.Fatal(err)
	}
	out, metrics := harbor(schema.ScriptSolution, "-a", "oracle")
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
