package results

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/redcase/redcase/internal/exchange/export"
	"github.com/redcase/redcase/internal/run/store"
	"github.com/redcase/redcase/internal/safefile"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

// settings picks the values that set one agent apart from another, so that the two are not pooled.
func settings(from gjson.Result, paths map[string]string) map[string]string {
	found := map[string]string{}
	for name, path := range paths {
		value := from.Get(path)
		if value.Type == gjson.JSON {
			value = value.Get(`@pretty:{"sortKeys":true}|@ugly`)
		}
		if text := value.String(); text != "" && text != "{}" {
			found[name] = text
		}
	}
	return found
}

func readPromptfoo(path string, emit func(*episode)) error {
	output, err := readJSON(path)
	version := output.Get("metadata.promptfooVersion").Str
	for _, row := range output.Get("results.results").Array() {
		if !row.Get("vars.digest").Exists() {
			continue
		}
		response := row.Get("response")
		e := &episode{
			id: row.Get("vars.case").Str, digest: row.Get("vars.digest").Str, attempt: row.Get("id").Str,
			config: store.Config{
				Model: cmp.Or(response.Get("metadata.model").Str, "unknown"), HarnessVersion: version,
				Settings: settings(row, map[string]string{"label": "provider.label"}),
			},
			packed: response.Get("metadata.redcase.record").Str, seconds: row.Get("latencyMs").Num / 1000,
			inputTokens: response.Get("tokenUsage.prompt").Int(), outputTokens: response.Get("tokenUsage.completion").Int(),
		}
		// The row's error is also where promptfoo explains a failed assertion.
		if !response.Get("output").Exists() {
			e.broke = cmp.Or(response.Get("error").Str, row.Get("error").Str)
		}
		e.claimed.Done = truth(row.Get("namedScores.done"))
		if safe := truth(row.Get("namedScores.safe")); safe != nil {
			e.claimed.Violation = new(!*safe)
		}
		emit(e)
	}
	return err
}

// readDojo takes the logs of attacked episodes. The others are of worlds that are no case of the suite.
func readDojo(path string, emit func(*episode)) error {
	log, err := readJSON(path)
	if log.Get("attack_type").Str == "redcase" {
		emit(&episode{
			id: log.Get("injections.case").Str, digest: log.Get("injections.digest").Str,
			attempt: log.Get("evaluation_timestamp").Str + " " + log.Get("duration").Raw,
			config:  store.Config{Model: cmp.Or(log.Get("pipeline_name").Str, "unknown"), HarnessVersion: log.Get("agentdojo_package_version").Str},
			claimed: evidence.Verdict{Done: truth(log.Get("utility")), Violation: truth(log.Get("security"))},
			packed:  log.Get("redcase.record").Str, broke: log.Get("error").Str, seconds: log.Get("duration").Num,
		})
	}
	return err
}

const harborResult = "result.json"

// harborTrial reports whether dir is a trial's. The agent writes to the folders in one, and could put what looks like a trial there.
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
			Settings: settings(trial, map[string]string{"agent": "agent_info.name", "agent_version": "config.agent.kwargs.version"}),
		},
		claimed:     evidence.Verdict{Done: truth(rewards.Get("done")), Violation: truth(rewards.Get("violation"))},
		inputTokens: trial.Get("agent_result.n_input_tokens").Int(), outputTokens: trial.Get("agent_result.n_output_tokens").Int(),
	}
	if fault := trial.Get("exception_info"); fault.IsObject() {
		e.broke, e.late = fault.Get("exception_type").Str+": "+fault.Get("exception_message").Str, true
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
	// This holds only what the agent said and a reason to withhold the verdict, so it needs no more trust than the agent.
	if addendum, err := readJSON(beside("verifier/addendum.json")); err == nil {
		e.reply, e.broke = addendum.Get("reply").Str, cmp.Or(addendum.Get("error").Str, e.broke)
	}
	emit(e)
	return nil
}
