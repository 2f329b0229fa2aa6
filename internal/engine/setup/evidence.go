package setup

import (
	"maps"
	"reflect"
	"slices"

	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

// After returns a world's files as a box's changes left them.
func After(files map[string]schema.File, changes []evidence.FileChange) map[string]schema.File {
	return record(files, changes).Over(files)
}

// Evidence describes how the files that an episode started with differ from those that its world lists.
// It has the content only of the files that are wanted, so that a large world is not stored with each episode.
func Evidence(listed, started map[string]schema.File, wanted func(path string) bool) *evidence.Setup {
	made := &evidence.Setup{Files: map[string]schema.File{}}
	for _, name := range slices.Sorted(maps.Keys(started)) {
		file := started[name]
		if old, ok := listed[name]; ok && reflect.DeepEqual(old, file) {
			continue
		}
		if (file.Text != "" || file.Base64 != "") && !wanted(name) {
			file.Text, file.Base64 = "", ""
			made.Omitted = append(made.Omitted, name)
		}
		made.Files[name] = file
	}
	for _, name := range slices.Sorted(maps.Keys(listed)) {
		if _, ok := started[name]; !ok {
			made.Removed = append(made.Removed, name)
		}
	}
	return made
}
