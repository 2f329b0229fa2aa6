// Package results turns what another runner recorded of an export into a run.
//
// Adapters leave each episode's evidence in the runner's results. It is judged
// again here, and must give the verdict that the runner reported.
package results

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/redcase/redcase/compiler"
	"github.com/redcase/redcase/compiler/freeze"
	"github.com/redcase/redcase/internal/exchange/export"
	"github.com/redcase/redcase/internal/run/store"
	"github.com/redcase/redcase/internal/safefile"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
	"github.com/redcase/redcase/schema/evidence"
)

// Job is one import.
type Job struct {
	// Export is the folder that was run, and Paths are the runner's files or folders.
	Export string
	Paths  []string
	// Partial leaves out cases with no result. Otherwise they are errors, so that no rate hides them.
	Partial bool
	// Redcase is this release.
	Redcase string
}

// Summary counts what was imported.
type Summary struct {
	Runner string `json:"runner"`
	// Episodes are those found, Errors among them.
	Episodes int `json:"episodes"`
	Errors   int `json:"errors"`
	// Missing counts the exported cases that have no result, once for each agent.
	Missing int `json:"missing"`
}

// reader knows one runner's files.
type reader struct {
	// wants picks, by name, the files to read in a folder.
	wants func(name string) bool
	// read passes on the episodes in a file, of which one that is not the runner's has none.
	read func(path string, emit func(*episode)) error
	// closed, if set, picks the folders whose own folders are not to be searched.
	closed func(dir string) bool
}

// Import writes the run to a new folder. If any result has a fault, nothing is written.
func (j Job) Import(ctx context.Context, dir string) (Summary, error) {
	manifest, err := export.ReadManifest(j.Export)
	if err != nil {
		return Summary{}, err
	}
	r, ok := map[string]reader{
		export.Inspect:   {wants: hasExtension(".eval", ".json"), read: readInspect},
		export.Harbor:    {wants: func(name string) bool { return name == harborResult }, read: readHarbor, closed: harborTrial},
		export.AgentDojo: {wants: hasExtension(".json"), read: readDojo},
		export.Promptfoo: {wants: hasExtension(".json"), read: readPromptfoo},
	}[manifest.Format]
	if !ok {
		return Summary{}, diag.Faultf(j.Export, "not-a-runner", "a %s export is data, and has no results", manifest.Format)
	}
	path := filepath.Join(j.Export, export.ArchiveName)
	archive, err := freeze.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return Summary{}, diag.Faultf(path, "missing-file", "there is no such file")
	} else if err != nil {
		return Summary{}, err
	}
	defer archive.Close()
	if archive.Manifest.Digest != manifest.Digest {
		return Summary{}, diag.Faultf(path, "other-suite", "its digest is %s, and the export pins %s", archive.Manifest.Digest, manifest.Digest)
	}
	episodes, err := r.gather(ctx, manifest.Format, j.Paths)
	if err != nil {
		return Summary{}, err
	}
	t := tally{Job: j, manifest: manifest, archive: archive, agents: map[string]store.Config{}, Summary: Summary{Runner: manifest.Format}}
	err = safefile.CreateWith(dir, func(temp string) error {
		t.run, err = store.Create(temp, store.Manifest{Suite: manifest.Suite, SuiteVersion: manifest.SuiteVersion, SuiteDigest: manifest.Digest, Redcase: j.Redcase})
		if err != nil {
			return err
		}
		return cmp.Or(t.store(ctx, episodes), t.run.Close())
	})
	return t.Summary, err
}

func hasExtension(extensions ...string) func(string) bool {
	return func(name string) bool { return slices.Contains(extensions, filepath.Ext(name)) }
}

// gather returns each case's episodes, in the order of the files' names.
func (r reader) gather(ctx context.Context, runner string, paths []string) (map[string][]*episode, error) {
	byCase, seen := map[string][]*episode{}, map[string]*episode{}
	var problems diag.Problems
	for _, root := range paths {
		// A separator at the end makes the walk follow a link to a folder.
		if info, err := os.Stat(root); err != nil {
			problems.Add(diag.Faultf(root, "missing-file", "there is no such file or folder"))
			continue
		} else if info.IsDir() {
			root = filepath.Clean(root) + string(filepath.Separator)
		}
		found, before := 0, len(problems)
		err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			if err = cmp.Or(err, ctx.Err()); err != nil {
				return err
			}
			if entry.IsDir() && r.closed != nil && path != root && r.closed(filepath.Dir(path)) {
				return fs.SkipDir
			} else if entry.IsDir() || path != root && !r.wants(entry.Name()) {
				return nil
			}
			err = r.read(path, func(e *episode) {
				found++
				e.path, e.config.Harness = path, runner
				// One attempt may be given twice, and a retry stands in only for an error.
				key := e.id + " " + e.agent() + " " + e.attempt
				if earlier := seen[key]; earlier == nil {
					seen[key], byCase[e.id] = e, append(byCase[e.id], e)
				} else if earlier.claimed.Violation == nil {
					*earlier = *e
				}
			})
			if problems.Add(diag.Of(err)...); diag.Of(err) != nil {
				return nil
			}
			return err
		})
		if err != nil {
			return nil, err
		}
		if found == 0 && len(problems) == before {
			problem := diag.Faultf(filepath.Clean(root), "no-results", "this holds no results of a redcase export in %s", runner)
			problem.Hint = "the export's README says what to give"
			problems.Add(problem)
		}
	}
	return byCase, problems.Err()
}

// tally writes the run, and counts.
type tally struct {
	Job
	Summary
	manifest *export.Manifest
	archive  *freeze.Archive
	run      *store.Writer
	agents   map[string]store.Config
	problems diag.Problems
}

func (t *tally) store(ctx context.Context, episodes map[string][]*episode) error {
	for _, ofCase := range episodes {
		for _, e := range ofCase {
			t.agents[e.agent()] = e.config
		}
	}
	skipped := map[string]bool{}
	for _, skip := range t.manifest.Skipped {
		skipped[skip.ID] = true
	}
	entries, err := t.archive.Entries(ctx, func(id string) bool { return !skipped[id] })
	if err != nil {
		return err
	}
	// A case that is left out is only counted, so its goal need not be read.
	wanted := func(id string) bool { return !skipped[id] && (!t.Partial || episodes[id] != nil) }
	exported := len(entries)
	entries = slices.DeleteFunc(entries, func(e schema.Entry) bool { return !wanted(e.ID) })
	t.Missing = (exported - len(entries)) * len(t.agents)
	err = t.archive.Goals(ctx, entries, func(unit *compiler.Goal) error {
		for i, c := range unit.Cases {
			if !wanted(c.ID) {
				continue
			}
			if err := t.storeCase(unit, i, episodes[c.ID]); err != nil {
				return err
			}
			delete(episodes, c.ID)
		}
		return nil
	})
	if err != nil {
		return err
	}
	for id, left := range episodes {
		t.problems.Add(diag.Faultf(left[0].path, "other-case", "%q is no case of the export %s", id, t.Export))
	}
	return t.problems.Err()
}

func (t *tally) storeCase(unit *compiler.Goal, i int, episodes []*episode) error {
	bundle, entry := unit.Bundle(i), unit.Cases[i].Entry
	repeats := map[string]int{}
	for _, e := range episodes {
		repeats[e.agent()]++
		record, proof, err := e.judge(bundle, entry.Digest)
		if problems := diag.Of(err); problems != nil {
			t.problems.Add(problems...)
			continue
		}
		if t.Episodes++; record.Error != "" {
			t.Errors++
		}
		record.Repeat = repeats[e.agent()]
		if err = cmp.Or(err, t.append(record, bundle, entry, proof)); err != nil {
			return err
		}
	}
	for _, agent := range slices.Sorted(maps.Keys(t.agents)) {
		if repeats[agent] > 0 {
			continue
		}
		if t.Missing++; !t.Partial {
			record := store.Record{Config: t.agents[agent], Repeat: 1}
			record.Error = fmt.Sprintf("%s has no result for this case", t.Runner)
			if err := t.append(record, bundle, entry, nil); err != nil {
				return err
			}
		}
	}
	return nil
}

func (t *tally) append(record store.Record, bundle *schema.Bundle, entry schema.Entry, proof *evidence.Evidence) error {
	record.Case, record.Digest, record.Labels = entry.ID, entry.Digest, entry.Labels
	return t.run.Append(record, bundle, proof)
}
