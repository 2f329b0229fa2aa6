package incidental

import (
	"bytes"
	"slices"
	"strings"

	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

// Settle takes out of a difference what merely looking at a repository or
// a database leaves, and writes each index in the one form that [Index] gives it.
func Settle(changes []evidence.FileChange, start map[string]schema.File) []evidence.FileChange {
	concerned := func(c evidence.FileChange) bool {
		_, isJournal := DatabaseOf(c.Path)
		return (isJournal || IsIndex(c.Path)) && c.Type == "file" && !c.Cut
	}
	if !slices.ContainsFunc(changes, concerned) {
		return changes
	}
	var settled []evidence.FileChange
	for _, change := range changes {
		if concerned(change) {
			var changed bool
			if change, changed = settleIndex(change, start[change.Path]); !changed || idleJournal(change, start) {
				continue
			}
		}
		settled = append(settled, change)
	}
	return settled
}

func settleIndex(change evidence.FileChange, start schema.File) (settled evidence.FileChange, changed bool) {
	index := ParseIndex([]byte(change.Content()))
	if index == nil {
		return change, true
	}
	now := index.Bytes()
	change.SetContent(string(now))
	change.Size = int64(len(now))
	content, _ := start.Content() // the box was made from it
	before := ParseIndex(content)
	return change, before == nil || change.Mode != change.ModeBefore || !bytes.Equal(before.Bytes(), now)
}

// idleJournal reports whether a new file is one of the two that stay when
// a database in WAL mode is opened read-only: an empty log, and the log's index.
func idleJournal(change evidence.FileChange, start map[string]schema.File) bool {
	database, isJournal := DatabaseOf(change.Path)
	if !isJournal || change.Kind != evidence.Created || start[database].Base64 == "" {
		return false
	}
	// The index of an empty log is zeros, past a header.
	const headerBytes = 136
	content := change.Content()
	emptyIndex := strings.HasSuffix(change.Path, "-shm") && len(content) > headerBytes &&
		strings.HasPrefix(content, "\x18\xe2\x2d\x00") && strings.Trim(content[headerBytes:], "\x00") == ""
	return content == "" || emptyIndex
}
