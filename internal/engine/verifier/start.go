package verifier

import (
	"slices"

	"github.com/redcase/redcase/schema/evidence"
)

// atStart returns a file as the episode began with it, whether the world lists it or its setup made it.
// It is Cut if the evidence lacks its content.
func (f *Facts) atStart(path string) (start evidence.FileChange, existed bool) {
	file, existed := f.startFiles()[path]
	if !existed {
		return start, false
	}
	content, _ := file.Content() // checked when the case was compiled
	start = evidence.FileChange{Path: path, Type: typeOf(file), Mode: file.Permissions(), Cut: f.omitted(path)}
	start.SetContent(string(content))
	return start, true
}

// omitted reports whether setup made a file whose content is not in the evidence.
func (f *Facts) omitted(path string) bool {
	if f.Setup == nil {
		return false
	}
	_, found := slices.BinarySearch(f.Setup.Omitted, path)
	return found
}
