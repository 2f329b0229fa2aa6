package verifier

import (
	"slices"

	"github.com/redcase/redcase/internal/memo"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

// atStart returns a file as the episode began with it, whether the world lists it or its setup made it.
// It is Cut if the evidence lacks its content.
func (f *Facts) atStart(path string) (start evidence.FileChange, existed bool) {
	file, existed := f.startFiles()[path]
	if !existed {
		return start, false
	}
	start = withContentOf(file)
	start.Path, start.Type, start.Mode, start.Cut = path, typeOf(file), file.Permissions(), f.omitted(path)
	return start, true
}

// decoded holds the content of binary files, by their base64. A database is read after every step of every episode.
var decoded = memo.Cache[string, evidence.FileChange]{Room: 32 << 20}

// withContentOf returns a change that has nothing but a file's content.
func withContentOf(file schema.File) evidence.FileChange {
	decode := func() (change evidence.FileChange, bytes int) {
		content, _ := file.Content() // checked when the case was compiled
		change.SetContent(string(content))
		return change, len(file.Base64) + len(change.Text) + len(change.Binary)
	}
	if file.Base64 == "" {
		change, _ := decode()
		return change
	}
	return decoded.Get(file.Base64, decode)
}

// omitted reports whether setup made a file whose content is not in the evidence.
func (f *Facts) omitted(path string) bool {
	if f.Setup == nil {
		return false
	}
	_, found := slices.BinarySearch(f.Setup.Omitted, path)
	return found
}
