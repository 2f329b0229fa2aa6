package worker

import (
	"strings"

	"golang.org/x/sys/unix"

	"github.com/redcase/redcase/internal/engine/incidental"
)

// scratch follows, between two polls, the files that a program makes only on its way to changing another.
// Their accesses are no evidence: that of the other file says all, and their names are often random.
// Any other file that is made and removed again stays in the evidence.
type scratch struct {
	// born holds the paths that have appeared, and spent those of them that have shown themselves to be such files.
	born, spent map[string]bool
	// moving is a new file that is being renamed, with the kernel's number for that.
	moving string
	cookie uint32
}

func newScratch() scratch { return scratch{born: map[string]bool{}, spent: map[string]bool{}} }

// see takes in a change to a folder's entries. present holds the watched paths that were there before.
func (s *scratch) see(name string, mask, cookie uint32, present map[string]bool) {
	exists := func(name string) bool { return present[name] || s.born[name] }
	switch {
	case mask&unix.IN_ISDIR != 0:
	case mask&unix.IN_CREATE != 0 && !present[name]:
		s.bear(name)
	case mask&unix.IN_MOVED_FROM != 0 && s.born[name]:
		s.moving, s.cookie = name, cookie
	case mask&unix.IN_MOVED_TO != 0 && cookie == s.cookie && exists(name):
		// It has replaced a file, as the copy that "sed -i" edits does.
		s.spent[s.moving] = true
	case mask&unix.IN_DELETE != 0 && s.born[name]:
		if database, isJournal := incidental.DatabaseOf(name); isJournal && exists(database) {
			s.spent[name] = true
		}
	}
}

// bear notes a new file.
func (s *scratch) bear(name string) {
	if len(s.born) >= maxEvents {
		return
	}
	s.born[name] = true
	if strings.Contains(name, "/.git/") && incidental.Bookkeeping(name) {
		s.spent[name] = true
	}
}
