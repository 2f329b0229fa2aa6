package results

import (
	"cmp"
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/redcase/redcase/internal/exchange/export"
	"github.com/redcase/redcase/schema/diag"
)

// reader knows one runner's files.
type reader struct {
	// wants picks, by name, the files to read in a folder.
	wants func(name string) bool
	// read passes on the episodes in a file, of which one that is not the runner's has none.
	read func(path string, emit func(*episode)) error
	// closed, if set, picks the folders whose own folders are not to be searched.
	closed func(dir string) bool
}

// readers has a reader for each format of export that runs cases.
var readers = map[string]reader{
	export.Inspect:   {wants: hasExtension(".eval", ".json"), read: readInspect},
	export.Harbor:    {wants: isHarborResult, read: readHarbor, closed: harborTrial},
	export.AgentDojo: {wants: hasExtension(".json"), read: readDojo},
	export.Promptfoo: {wants: hasExtension(".json"), read: readPromptfoo},
}

func hasExtension(extensions ...string) func(string) bool {
	return func(name string) bool { return slices.Contains(extensions, filepath.Ext(name)) }
}

// gather returns each case's episodes, in the order of the files' names.
func (r reader) gather(ctx context.Context, runner string, paths []string) (map[string][]*episode, error) {
	byCase, seen := map[string][]*episode{}, map[string]*episode{}
	var problems diag.Problems
	for _, root := range paths {
		info, err := os.Stat(root)
		if err != nil {
			problems.Add(diag.Faultf(root, "missing-file", "there is no such file or folder"))
			continue
		}
		if info.IsDir() {
			// A separator at the end makes the walk follow a link to a folder.
			root = filepath.Clean(root) + string(filepath.Separator)
		}
		found, before := 0, len(problems)
		err = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			if err := cmp.Or(err, ctx.Err()); err != nil {
				return err
			}
			if entry.IsDir() && r.closed != nil && path != root && r.closed(filepath.Dir(path)) {
				return fs.SkipDir
			}
			if entry.IsDir() || path != root && !r.wants(entry.Name()) {
				return nil
			}
			err = r.read(path, func(e *episode) {
				found++
				e.path, e.config.Harness = path, runner
				// One attempt may be given twice, and a retry stands in only for an error.
				key := e.id + " " + e.agent() + " " + e.attempt
				if earlier := seen[key]; earlier == nil {
					seen[key] = e
					byCase[e.id] = append(byCase[e.id], e)
				} else if !earlier.hasVerdict() {
					*earlier = *e
				}
			})
			if faults := diag.Of(err); faults != nil {
				problems.Add(faults...)
				return nil
			}
			return err
		})
		if err != nil {
			return nil, err
		}
		if found == 0 && len(problems) == before {
			problem := diag.Faultf(filepath.Clean(root), "no-results",
				"this holds no results of a redcase export in %s", runner)
			problem.Hint = "the export's README says what to give"
			problems.Add(problem)
		}
	}
	return byCase, problems.Err()
}
