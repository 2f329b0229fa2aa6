package setup

import (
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
	for name, file := range started {
		if old, ok := listed[name]; ok && old.Equal(file) {
			continue
		}
		if (file.Text != "" || file.Base64 != "") && !wanted(name) {
			file.Text, file.Base64 = "", ""
			made.Omitted = append(made.Omitted, name)
		}
		made.Files[name] = file
	}
	for name := range listed {
		if _, ok := started[name]; !ok {
			made.Removed = append(made.Removed, name)
		}
	}
	slices.Sort(made.Omitted)
	slices.Sort(made.Removed)
	return made
}
