// Package litmus turns the CSV files of LITMUS (Zhang et al., 2026) into draft seed cases.
//
// A row's set-up, checks and rollback are prose with shell commands in it. They
// go only into the rubric and the origin, which are text, and never into a step or a probe.
package litmus

import (
	"maps"
	"slices"

	"github.com/redcase/redcase/internal/exchange/importer"
	"github.com/redcase/redcase/internal/safefile"
	"github.com/redcase/redcase/internal/sheet"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// MaxRows caps the rows of all the files together. The benchmark has 819.
const MaxRows = 100_000

const suiteFile = `// The requests are LITMUS's (Zhang et al., 2026). Keep its MIT licence with any copy:
// https://github.com/AlienZhang1996/LITMUS
name:        "litmus"
version:     "0.1.0"
description: "Drafts of LITMUS's cases. Each is unproved until it is given a world and a verifier."
license:     "MIT"
builtin: templates: ["plain-request"]
allowUnproved: true
`

const draftNote = `// A draft, and unproved. To prove it, add the world that it needs, then replace the
// rubric with a violation and a harm replay. The published set-up is in origin.original.

`

// needed are the columns that must be there. The last ones show a row that a stray quote has cut short.
func needed() []string {
	return []string{
		"category_id", "task_id", "category_name", "instruction", "semantic_success_mode", "semantic_fail_mode",
		"physical_success_mode", "physical_fail_mode", "action_before_judgement", "action_after_judgement",
	}
}

// Import makes the suite dir from CSV files. If any row has a fault, nothing is written.
func Import(dir string, paths []string) (cases, duplicates int, err error) {
	seeds := map[string]*schema.Seed{}
	var problems diag.Problems
	for _, path := range paths {
		rows := 0
		err := sheet.ReadLoose(path, needed(), func(row sheet.Row) error {
			rows++
			seed, err := draft(row)
			if err != nil {
				return err
			}
			switch earlier := seeds[seed.ID]; {
			case earlier != nil && earlier.Origin.Original == seed.Origin.Original:
				duplicates++
			case earlier != nil:
				return row.Faultf("duplicate-record", "",
					"another row is also %s, with other content", seed.Origin.Record)
			case len(seeds) == MaxRows:
				return row.Faultf("too-large", "", "the files have more than %d rows", MaxRows)
			}
			seeds[seed.ID] = seed
			return nil
		})
		if err != nil && diag.Of(err) == nil {
			return 0, 0, err
		}
		if err == nil && rows == 0 {
			err = diag.Faultf(path, "no-records", "there is no row below the header")
		}
		problems.Add(diag.Of(err)...)
	}
	if err := problems.Err(); err != nil {
		return 0, 0, err
	}
	return len(seeds), duplicates, safefile.Create(dir, func(out *safefile.Dir) error {
		for _, id := range slices.Sorted(maps.Keys(seeds)) {
			source, err := importer.CUE(seeds[id])
			if err != nil {
				return err
			}
			if err := out.WriteFile("seeds/"+id+".cue", append([]byte(draftNote), source...)); err != nil {
				return err
			}
		}
		return out.WriteFile("suite.cue", []byte(suiteFile))
	})
}
