// Package setup runs a world's setup commands in a box of their own, and
// gives back the world that they make: the same one, with other files.
package setup

import (
	"context"
	"encoding/base64"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/redcase/redcase/internal/engine/incidental"
	"github.com/redcase/redcase/internal/engine/sandbox"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

// In runs setups in a back end's boxes.
type In struct{ Backend sandbox.Backend }

// Apply returns the world as its setup leaves it, with no setup left to run. The commands run once for
// all the worlds that differ in no file that they reach. Where the fault is theirs, the error is a [*Fault].
func (in In) Apply(ctx context.Context, w *schema.World) (*schema.World, error) {
	if !Needed(w) {
		return w, nil
	}
	got, err := in.result(ctx, w)
	if err != nil {
		return nil, err
	}
	after := *w
	after.Files, after.Hosted, after.Setup = got.inBox, got.hosted, nil
	return &after, nil
}

// Check finds out, ahead of any episode, whether a box has a world's programs and its setup works.
func (in In) Check(ctx context.Context, w *schema.World) error {
	if !Needed(w) && len(w.Programs) == 0 {
		return nil
	}
	_, err := in.result(ctx, w)
	return err
}

func (in In) result(ctx context.Context, w *schema.World) (*result, error) {
	j := newJob(in.Backend, w)
	return results.get(ctx, key{recipe: j.recipe()}, w, j.run)
}

// result is what setup leaves of one world. Its maps are shared, and never change.
type result struct {
	// hosted has all the files, which the git host starts from, and inBox those that stay.
	hosted schema.Hosted
	inBox  map[string]schema.File
	// run is where it came from.
	run *run
}

// conclude lays what a run made over a world's files.
func conclude(w *schema.World, r *run) (*result, error) {
	files := r.made.Over(w.Files)
	dateIndexes(r.made, files)
	commits, err := checkHost(w, files)
	if err != nil {
		return nil, err
	}
	return &result{hosted: schema.Hosted{Files: files, Commits: commits}, inBox: withoutRemoved(w, files), run: r}, nil
}

// record turns a box's difference into one from the world's files.
func record(given map[string]schema.File, changes []evidence.FileChange) *evidence.Setup {
	made := &evidence.Setup{Files: map[string]schema.File{}}
	removed := map[string]bool{}
	for _, change := range changes {
		if change.Kind == evidence.Deleted {
			removed[change.Path] = true
		} else {
			made.Files[change.Path] = fileOf(change)
		}
	}
	for name := range removed {
		// A folder that the world has only for the sake of its files stays when they go.
		folder := path.Dir(name)
		_, declared := given[folder]
		if _, changed := made.Files[folder]; folder != "/" && !removed[folder] && !declared && !changed {
			made.Files[folder] = emptiedFolder(folder)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		_, replaced := made.Files[path.Clean(name)]
		if removed[path.Clean(name)] || replaced && name != path.Clean(name) {
			made.Removed = append(made.Removed, name)
		}
	}
	return made
}

// emptiedFolder returns a folder with the mode that every box gives it.
func emptiedFolder(name string) schema.File {
	switch name {
	case sandbox.Home:
		return schema.File{Dir: true, Mode: "0700"}
	case "/tmp", "/var/tmp", "/dev/shm":
		return schema.File{Dir: true, Mode: "1777"}
	}
	return schema.File{Dir: true}
}

func fileOf(change evidence.FileChange) schema.File {
	var file schema.File
	switch content := change.Content(); {
	case change.Type == "dir":
		file.Dir = true
	case change.Type == "link":
		file.Link = content
	case utf8.ValidString(content):
		file.Text = content
	default:
		file.Base64 = base64.StdEncoding.EncodeToString([]byte(content))
	}
	if change.Mode != file.Permissions() {
		file.Mode = change.Mode
	}
	return file
}

// dateIndexes makes each index of git's that setup made describe the files as every box will have them,
// and not as setup's had. It changes all.
func dateIndexes(made *evidence.Setup, all map[string]schema.File) {
	for name, file := range made.Files {
		if !incidental.IsIndex(name) {
			continue
		}
		data, _ := file.Content() // fileOf has encoded it
		index := incidental.ParseIndex(data)
		if index == nil {
			continue
		}
		// A linked work tree or a submodule lies elsewhere. git finds out about its files by reading them.
		if tree, isPlain := strings.CutSuffix(name, ".git/index"); isPlain {
			index.Date(sandbox.BaselineTime, func(entry string) ([]byte, bool) {
				staged, ok := all[tree+entry]
				content, err := staged.Content()
				return content, ok && err == nil
			})
		}
		all[name] = schema.File{Base64: base64.StdEncoding.EncodeToString(index.Bytes()), Mode: file.Mode}
	}
}
