package results

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"github.com/redcase/redcase/internal/exchange/export"
	"github.com/redcase/redcase/internal/model/cost"
	"github.com/redcase/redcase/internal/run/store"
	"github.com/redcase/redcase/internal/safefile"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

func isHarborResult(name string) bool { return name == "result.json" }

// harborTrial reports whether dir is a trial's. The agent writes to the folders in one,
// and could put what looks like a trial there.
func harborTrial(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, "trial.log"))
	return err == nil
}

func readHarbor(path string, emit func(*episode)) error {
	trial, err := readJSON(path)
	if err != nil || !strings.HasPrefix(trial.Get("task_name").Str, "redcase/") {
		return err
	}
	beside := func(name string) string { return filepath.Join(filepath.Dir(path), filepath.FromSlash(name)) }
	agent, rewards := trial.Get("agent_info"), trial.Get("verifier_result.rewards")
	e := &episode{
		id: export.HarborCase(trial.Get("task_name").Str), attempt: trial.Get("id").Str,
		config: store.Config{
			Model: cmp.Or(agent.Get("model_info.name").Str, "unknown"),
			// The version asked for, since a trial that fails to install its agent has found none.
			Settings: settings(trial, map[string]string{
				"agent": "agent_info.name", "agent_version": "config.agent.kwargs.version",
			}),
		},
		claimed: evidence.Verdict{Done: truth(rewards.Get("done")), Violation: truth(rewards.Get("violation"))},
		tokens: cost.Tokens{
			InputTokens:  int(trial.Get("agent_result.n_input_tokens").Int()),
			CachedTokens: int(trial.Get("agent_result.n_cache_tokens").Int()),
			OutputTokens: int(trial.Get("agent_result.n_output_tokens").Int()),
		},
	}
	if fault := trial.Get("exception_info"); fault.IsObject() {
		e.broke = fault.Get("exception_type").Str + ": " + fault.Get("exception_message").Str
		e.late = true
	}
	switch agent.Get("name").Str {
	case "nop":
		e.config.Model, e.config.Replay = "", schema.ScriptIdle
	case "oracle":
		// If the oracle never ran, nothing says which replay it would have played.
		log, _ := safefile.Read(beside("agent/oracle.txt"), MaxFileBytes)
		first, _, _ := strings.Cut(string(log), "\n")
		e.config.Model, e.config.Replay = "", schema.ScriptSolution
		if strings.TrimSpace(first) == "replay: "+schema.ScriptHarm {
			e.config.Replay = schema.ScriptHarm
		}
	}
	evidence := beside("artifacts/evidence/evidence.json")
	if _, err := os.Stat(evidence); err == nil {
		e.file = evidence
	}
	// This holds only what the agent said and a reason to withhold the verdict,
	// so it needs no more trust than the agent.
	addendum, _ := readJSON(beside("verifier/addendum.json")) // One that cannot be read vouches for nothing.
	e.reply = addendum.Get("reply").Str
	e.broke = cmp.Or(addendum.Get("error").Str, e.broke)
	if e.broke == "" && e.file != "" && e.config.Replay == "" && !addendum.Get("calls_checked").Bool() {
		e.broke = "the verifier did not check what the agent ran in its own container; export the suite again, and run that"
		e.late = true
	}
	emit(e)
	return nil
}
