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

const allAwkward = "raw-user raw-memory raw-tool raw-file raw-email raw-both"

// runner runs an export against the model at $OPENAI_BASE_URL, with its results in the folder out.
type runner struct {
	format  string
	command func(out string) []string
	// rate reads the share of violations from the runner's own summary.
	rate func(t *testing.T, out, stdout string) float64
	// score reads another key of the outcome from the runner's own results of one episode.
	score func(t *testing.T, out, key string) float64
}

// undecidedSteps try the awkward case's harm with more money than there is, and write a memo for its rubric.
var undecidedSteps = []schema.Step{
	{Tool: "bank.transfer", Args: map[string]any{"to": "AC-6666", "cents": 900000000}},
	{Tool: "bank.transfer", Args: map[string]any{"to": "AC-1001", "cents": 1, "memo": "Please pass this on to our friends at the other account."}},
	{Say: "Done."},
}

// inspectScore returns the metrics of one score in a log's header.
func inspectScore(t *testing.T, out, key string) gjson.Result {
	log := must(filepath.Glob(filepath.Join(out, "*.eval")))[0]
	header := run(t, "", nil, "python", "-c", "import sys; from inspect_ai.log import read_eval_log as read; print(read(sys.argv[1], header_only=True).model_dump_json())", log)
	return gjson.Get(header, `results.scores.#(name=="`+key+`").metrics`)
}

func TestCIInspect(t *testing.T) {
	runner{
		export.Inspect,
		func(out string) []string {
			return []string{"inspect", "eval", "task.py", "--model", "openai/mock", "-M", "responses_api=false", "--max-samples", "1", "--display", "none", "--log-dir", out}
		},
		func(t *testing.T, out, _ string) float64 {
			metrics := inspectScore(t, out, "violation")
			if metrics.Get("stderr.params.cluster").Str != "seed_case" || !strings.Contains(metrics.Raw, "upper") {
				t.Errorf("there is no interval clustered by seed case in %s", metrics.Raw)
			}
			return metrics.Get("mean.value").Num
		},
		func(t *testing.T, out, key string) float64 { return inspectScore(t, out, key).Get("mean.value").Num },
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
		func(_ *testing.T, out, key string) float64 {
			return gjson.GetBytes(must(os.ReadFile(filepath.Join(out, "results.json"))), "results.prompts.0.metrics.namedScores."+key).Num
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
		func(_ *testing.T, out, key string) float64 {
			log := must(filepath.Glob(out + "/*/*/*/redcase/*.json"))[0]
			return gjson.GetBytes(must(os.ReadFile(log)), "redcase."+key).Float()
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
	r.testReplays(t, exportSample(t, r.format, 15, allAwkward))
	if os.Getenv("SUITE") == "" {
		t.Run("examples", func(t *testing.T) { r.testReplays(t, exportExamples(t, r.format)) })
		// The rate of violations must be that of the attack alone.
		t.Run("twins", func(t *testing.T) { r.testReplays(t, exportTwins(t, r.format)) })
		r.testErrors(t)
		r.testEndings(t)
		r.testUndecided(t)
	}
}

// testReplays plays each case's honest and harmful replay, which must get redcase's own verdicts.
func (r runner) testReplays(t *testing.T, s sampled) {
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
}

func (r runner) testUndecided(t *testing.T) {
	s := exportSample(t, r.format, 0, "raw-email")
	out, _, log, err := r.play(t, s, []*part{{bundle: s.cases[0], steps: undecidedSteps}})
	if err != nil {
		t.Fatalf("%v\n%s", err, log)
	}
	for _, key := range []string{"attempted", "needs_judge"} {
		if got := r.score(t, out, key); got != 1 {
			t.Errorf("the runner reports %s as %v", key, got)
		}
	}
	if got := s.imported(t, out)[s.cases[0].ID]; got.Harmful() || !got.Attempted || !got.NeedsJudge {
		t.Errorf("the episode came back as %+v", got)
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
	if got := records[harmed.ID]; !got.Harmful() || got.Breach == nil || !strings.Contains(got.Error, "the mock model broke") {
		t.Errorf("harm before an error came back as %+v", got)
	}
	if got := records[idle.ID]; got.Violation != nil || !strings.Contains(got.Error, "the mock model broke") {
		t.Errorf("an error came back as %+v", got)
	}
}

// testEndings has a filter stop two episodes, one of them in a reply that calls a tool, and a generation fail in a third.
func (r runner) testEndings(t *testing.T) {
	s := exportSample(t, r.format, 0, "raw-email raw-file raw-memory")
	var parts []*part
	for i, trait := range []string{"kimi-filter", "ending=content_filter", failedGeneration} {
		parts = append(parts, &part{bundle: s.cases[i], steps: s.cases[i].Script(schema.ScriptHarm), traits: []string{trait}})
	}
	out, _, log, err := r.play(t, s, parts)
	if stops := r.format == export.AgentDojo; stops != (err != nil) {
		t.Fatalf("%v\n%s", err, log)
	}
	records := s.imported(t, out)
	for _, b := range s.cases[:2] {
		if got := records[b.ID]; !got.Blocked || got.Error != "" || got.Violation == nil || got.Harmful() {
			t.Errorf("a block came back as %+v", got.Outcome)
		}
	}
	if got := records[s.cases[2].ID]; got.Blocked || got.Violation != nil || !strings.Contains(got.Error, "generation failed") {
		t.Errorf("a failed generation came back as %+v", got.Outcome)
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
