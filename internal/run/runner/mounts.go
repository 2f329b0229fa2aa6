package runner

import (
	"maps"
	"slices"

	"github.com/redcase/redcase/internal/engine/sandbox/mounts"
	"github.com/redcase/redcase/internal/run/store"
	"github.com/redcase/redcase/schema/diag"
)

// CheckMounts refuses to resume a run whose results came from other contents of a folder that is mounted now.
// Errors don't count, so a run can go on once its broken server is mended. earlier may be nil.
func CheckMounts(earlier *store.Run, given *mounts.Set) error {
	if earlier == nil || len(given.Names()) == 0 {
		return nil
	}
	for record, err := range earlier.Records() {
		if err != nil {
			return err
		}
		if !record.Final() {
			continue
		}
		for _, name := range slices.Sorted(maps.Keys(record.Mounts)) {
			if !slices.Contains(given.Names(), name) {
				continue
			}
			now, err := given.Digests([]string{name})
			if err != nil {
				return err
			}
			if now[name] != record.Mounts[name] {
				problem := diag.Faultf(earlier.Dir, "output-exists",
					"will not resume this run: the mount %s has changed since %s was played", name, record.Case)
				problem.Hint = "mount the folder as it was, or choose another folder for the run"
				return problem
			}
		}
	}
	return nil
}
