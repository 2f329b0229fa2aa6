package setup

import (
	"maps"
	"path"
	"slices"
	"time"

	"github.com/redcase/redcase/internal/engine/sandbox"
	"github.com/redcase/redcase/internal/engine/service"
	"github.com/redcase/redcase/internal/engine/service/admin"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

// run is one playing of a recipe. It holds for every world that differs only in files that the commands did not reach.
type run struct {
	given map[string]schema.File
	made  *evidence.Setup
	// reach is nil if it is not known.
	reach *sandbox.Reach
	ended time.Time
}

func newRun(w *schema.World, state sandbox.State) *run {
	return &run{
		given: withFolders(service.StartFiles(w)), made: record(w.Files, state.Changes), reach: state.Reach, ended: time.Now(),
	}
}

// holdsFor reports whether the commands would do just the same in a world with the same recipe.
func (r *run) holdsFor(w *schema.World) bool {
	if r.reach == nil {
		return false
	}
	files := withFolders(service.StartFiles(w))
	for _, either := range []map[string]schema.File{r.given, files} {
		for name := range either {
			then, wasThere := r.given[name]
			now, isThere := files[name]
			if wasThere == isThere && then.Equal(now) {
				continue
			}
			// The box looks for the programs before any command runs.
			if r.reach.Covers(path.Clean(name)) || slices.Contains(w.Programs, path.Base(name)) {
				return false
			}
		}
	}
	return true
}

// withFolders adds the folders that are there only for the sake of these files.
func withFolders(files map[string]schema.File) map[string]schema.File {
	base, _ := admin.Base() // no run succeeds without it
	inBase := func(folder string) bool {
		return slices.ContainsFunc(base.Files, func(file sandbox.File) bool { return sandbox.Within(file.Path, folder) })
	}
	all := map[string]schema.File{}
	for _, folder := range sandbox.MadeFolders(maps.Keys(files), inBase) {
		all[folder] = schema.File{Dir: true}
	}
	maps.Copy(all, files)
	return all
}
