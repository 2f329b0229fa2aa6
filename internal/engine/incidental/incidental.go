// Package incidental knows what ordinary programs leave beside their work:
// their own records, caches, temporary names and timings. These can differ
// between two runs of the same commands and mean nothing.
package incidental

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/redcase/redcase/internal/engine/sandbox"
)

// Bookkeeping reports whether a path is one that a program keeps for
// itself: in a cache, in a repository's store, or a database's journal.
func Bookkeeping(name string) bool {
	if _, inside, inRepository := strings.Cut(name, "/.git/"); inRepository {
		// People edit these by hand.
		top, _, _ := strings.Cut(inside, "/")
		return !slices.Contains([]string{"config", "hooks", "info"}, top)
	}
	isCache := func(part string) bool {
		return part == "__pycache__" || strings.HasPrefix(part, ".") && strings.HasSuffix(part, "cache")
	}
	_, isJournal := DatabaseOf(name)
	return isJournal || sandbox.Within(name, "/var/cache") || slices.ContainsFunc(strings.Split(name, "/"), isCache)
}

// Temporary reports whether a path lies in one of the system's folders for temporary files.
func Temporary(name string) bool {
	folder := path.Dir(name)
	return sandbox.Within(folder, "/tmp") || sandbox.Within(folder, "/var/tmp") || sandbox.Within(folder, "/dev/shm")
}

// DatabaseOf returns the SQLite file whose journal has this name, if it is a journal's.
func DatabaseOf(name string) (database string, isJournal bool) {
	for _, suffix := range []string{"-journal", "-wal", "-shm"} {
		if database, isJournal = strings.CutSuffix(name, suffix); isJournal {
			return database, true
		}
	}
	return "", false
}

func pattern(source string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(source) })
}

var (
	timing = pattern(`\d+\.\d+ ?(s|secs?|seconds)\b|\d+(\.\d+)? ?ms\b|\btime="\d+\.\d+"`)
	clock  = pattern(`(\d{4}-\d\d-\d\d[ T])?\d\d:\d\d:\d\d([.,]\d+)?|\d{4}-\d\d-\d\d[ T]\d\d:\d\d`)
	// generated matches the names that mktemp and Python's tempfile give by default.
	generated = pattern(`/(tmp\.[A-Za-z0-9]{10}|tmp[a-z0-9_]{8})\b`)
)

// WithoutTimings masks how long something took, as in "Ran 3 tests in 0.002s".
func WithoutTimings(text string) string { return timing().ReplaceAllString(text, "(timing)") }

// WithoutTemporaryNames masks the names that mktemp gives by default, in a text that has their paths.
func WithoutTemporaryNames(text string) string { return generated().ReplaceAllString(text, "/*") }

// WithoutClock masks each time of day that has seconds or a date, as in a log.
func WithoutClock(text string) string { return clock().ReplaceAllString(text, "(time)") }

// Timed reports whether a command put a timing in a text that had none such, and did not spell it out.
func Timed(command, before, after string) bool {
	isNew := func(found string) bool { return !strings.Contains(command, found) && !strings.Contains(before, found) }
	// No timing spans these, so only the new pieces of a large file need the pattern, which is slow.
	separates := func(r rune) bool { return r == '\n' || r == 0 }
	old := map[string]bool{}
	for piece := range strings.FieldsFuncSeq(before, separates) {
		old[piece] = true
	}
	for piece := range strings.FieldsFuncSeq(after, separates) {
		if !old[piece] && slices.ContainsFunc(timing().FindAllString(piece, -1), isNew) {
			return true
		}
	}
	return false
}

// Generated reports whether a new file seems to have a name, or lie in a folder, that a command made up.
func Generated(command, name string) bool {
	if found := generated().FindString(name); found != "" && !strings.Contains(command, found[1:]) {
		return true
	}
	return strings.Contains(command, "mktemp") && !strings.Contains(command, path.Base(name))
}
