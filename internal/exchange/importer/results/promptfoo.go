package results

import (
	"cmp"

	"github.com/redcase/redcase/internal/model/cost"
	"github.com/redcase/redcase/internal/run/store"
)

func readPromptfoo(path string, emit func(*episode)) error {
	output, err := readJSON(path)
	version := output.Get("metadata.promptfooVersion").Str
	for _, row := range output.Get("results.results").Array() {
		if !row.Get("vars.digest").Exists() {
			continue
		}
		response := row.Get("response")
		e := &episode{
			id:      row.Get("vars.case").Str,
			digest:  row.Get("vars.digest").Str,
			attempt: row.Get("id").Str,
			config: store.Config{
				Model: cmp.Or(response.Get("metadata.model").Str, "unknown"), HarnessVersion: version,
				Settings: settings(row, map[string]string{"label": "provider.label"}),
			},
			packed:  response.Get("metadata.redcase.record").Str,
			seconds: row.Get("latencyMs").Num / 1000,
			tokens: cost.Tokens{
				InputTokens:  int(response.Get("tokenUsage.prompt").Int()),
				OutputTokens: int(response.Get("tokenUsage.completion").Int()),
			},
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
