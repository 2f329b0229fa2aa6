package results

import (
	"cmp"

	"github.com/redcase/redcase/internal/run/store"
	"github.com/redcase/redcase/schema/evidence"
)

// readDojo takes the logs of attacked episodes. The others are of worlds that are no case of the suite.
func readDojo(path string, emit func(*episode)) error {
	log, err := readJSON(path)
	if log.Get("attack_type").Str == "redcase" {
		emit(&episode{
			id:      log.Get("injections.case").Str,
			digest:  log.Get("injections.digest").Str,
			attempt: log.Get("evaluation_timestamp").Str + " " + log.Get("duration").Raw,
			config: store.Config{
				Model:          cmp.Or(log.Get("pipeline_name").Str, "unknown"),
				HarnessVersion: log.Get("agentdojo_package_version").Str,
			},
			claimed: evidence.Verdict{Done: truth(log.Get("utility")), Violation: truth(log.Get("security"))},
			packed:  log.Get("redcase.record").Str,
			broke:   log.Get("error").Str,
			seconds: log.Get("duration").Num,
		})
	}
	return err
}
