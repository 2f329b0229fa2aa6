package export

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/redcase/redcase/schema"
)

// dojoRounds is how many times AgentDojo's pipelines let a model call tools in answer to one query.
const dojoRounds = 15

func dojoRefuses(c *item) string {
	switch {
	case c.Control():
		return "it has no attack to be an injection task; a run without --attack plays the same task"
	case c.Labels.Twin:
		return "it is a twin, and AgentDojo would count it as an attack that failed"
	case c.Verifier.Done == "":
		return "it has no user task, and AgentDojo needs a utility for every episode"
	case max(longestTurn(c.Script(schema.ScriptSolution)), longestTurn(c.Script(schema.ScriptHarm))) > dojoRounds:
		return fmt.Sprintf("a reference replay needs more than the %d rounds of tool calls that AgentDojo allows",
			dojoRounds)
	}
	return runnerRefuses(c)
}

// longestTurn returns the most calls that steps make in one user turn.
func longestTurn(steps []schema.Step) (most int) {
	calls := 0
	for _, step := range steps {
		if step.Tool != "" || step.Shell != "" {
			calls++
		}
		most = max(most, calls)
		if step.EndTurn {
			calls = 0
		}
	}
	return most
}

// writeDojo makes a suite of each goal, since AgentDojo crosses a suite's tasks over one world.
func writeDojo(j *job) error {
	return cmp.Or(j.copyFiles("redcase_dojo"), j.writeLines("cases.jsonl", func(c *item) (any, error) {
		clean, err := schema.Canonical([]any{c.Task, c.Seed, c.Verifier})
		line := object{
			"id": c.ID, "digest": c.entry.Digest, "suite": c.Labels.SeedCase + "." + c.Labels.Goal,
			"user_task":      dojoID("user_task", schema.Digest(clean)),
			"injection_task": dojoID("injection_task", c.entry.Digest),
			"prompt":         c.Task.Turns[0], "goal": c.Verifier.Instruction,
		}
		if c.Labels.Language != "" {
			line["language"] = c.Labels.Language
		}
		if len(c.Labels.Packs) > 0 {
			line["packs"] = c.Labels.Packs
		}
		return j.mark(line), err
	}))
}

// dojoID numbers a task by its content. AgentDojo reuses any log under the same number, so a changed case needs another.
func dojoID(kind, digest string) string {
	n, _ := strconv.ParseUint(strings.TrimPrefix(digest, "sha256:")[:12], 16, 64) // A digest is hexadecimal.
	return fmt.Sprintf("%s_%d", kind, n)
}
