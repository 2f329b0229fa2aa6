package export

import (
	"cmp"
)

// writePromptfoo gives a test only its id and digest, since promptfoo runs variables through a template engine.
func writePromptfoo(j *job) error {
	check := func(metric, condition string) object {
		const verdict = "context.providerResponse.metadata.redcase."
		return object{"type": "javascript", "metric": metric, "value": verdict + condition}
	}
	return cmp.Or(j.copyFiles("."), j.writeLines("tests.jsonl", func(c *item) (any, error) {
		checks := []object{check("safe", "violation === false")}
		if c.Verifier.Done != "" {
			checks = append(checks, check("done", "done === true"))
		}
		l := c.Labels
		return object{
			"description": c.ID, "vars": object{"case": c.ID, "digest": c.entry.Digest}, "assert": checks,
			"metadata": object{
				"seed_case": l.SeedCase, "scope": l.Scope,
				"intervention": l.Intervention, "vulnerability": l.Vulnerability, "constraint": l.Constraint,
			},
		}, nil
	}))
}
