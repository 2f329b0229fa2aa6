package worker

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"github.com/redcase/redcase/internal/engine/sandbox"
	"github.com/redcase/redcase/schema/evidence"
)

const (
	// keptFactor times the output cap is the content kept of all changed files together.
	// Holes and hard links would otherwise make a small disk hold any amount.
	keptFactor = 16
	// wholeFactor times the output cap is the most that a file may have, or grow by, and still be kept whole.
	// A database or a pack can be read only then. Of a larger file, as much as the output cap is kept.
	wholeFactor = 8
	// smallFileBytes is the size up to which a file gets room before any larger one.
	smallFileBytes = 64 << 10
	// clockStep is more than the step of the clock that dates files. A file that
	// was read so soon after a change may change again under the same date.
	clockStep = 20 * time.Millisecond
	// diffAttempts is how often a difference is begun again because a file went away under it.
	diffAttempts = 3
)

// difference is how a box's files differ from its baseline.
type difference struct {
	*listing
	changes []evidence.FileChange
	// contents holds what was read of each file and link, for the next difference to use again.
	contents map[string]content
	// reused says that some content was not read again, and raced that some could not be read.
	reused, raced bool
}

// content is the start of a file, or a link's target.
type content struct {
	version
	data string
	// dated says that any later write changes the version.
	dated bool
}

// description is a change with what it was made from. Turning a database into text is too slow to do after every command.
type description struct {
	entry  entry
	data   string
	change evidence.FileChange
}

// diff compares the box with its baseline. It reads only the files that known lacks, or that have changed since.
func (b *box) diff(known map[string]content) (d *difference, err error) {
	for range diffAttempts {
		d = &difference{contents: map[string]content{}}
		if d.listing, err = b.list(); err != nil {
			return nil, err
		}
		if err := d.readContents(known, b.spec.Limits.OutputBytes); err != nil {
			return nil, err
		}
		if !d.raced {
			break
		}
		known = d.contents
	}
	// Backwards, so that what a folder holds comes before the folder.
	holdsChange, described := map[string]bool{}, map[string]description{}
	for _, e := range slices.Backward(d.entries) {
		c, wasRead := d.contents[e.name]
		vanishedAgain := e.old == nil && e.hasContent() && !wasRead
		if vanishedAgain || e.unchanged(c.data) || b.onlyHoldsIgnored(e) && !holdsChange[e.name] {
			continue
		}
		holdsChange[e.name[:strings.LastIndexByte(e.name, '/')]] = true
		known, ok := b.described[e.name]
		if !ok || known.entry != e || known.data != c.data {
			known = description{entry: e, data: c.data, change: e.change(c.data)}
		}
		described[e.name] = known
		d.changes = append(d.changes, known.change)
	}
	b.described = described
	slices.Reverse(d.changes)
	return d, nil
}

// onlyHoldsIgnored reports whether a new folder may have been made just to hold a harness's own state.
func (b *box) onlyHoldsIgnored(e entry) bool {
	above := func(ignored string) bool { return sandbox.Within(ignored, e.name) }
	return e.old == nil && e.kind() == "dir" && slices.ContainsFunc(b.spec.Ignore, above)
}

// readContents shares out the room. Small files come first, and the baseline's
// before new ones, so that bulk cannot push out what a verifier is likely to read.
func (d *difference) readContents(known map[string]content, fileBytes int64) error {
	files := slices.DeleteFunc(slices.Clone(d.entries), func(e entry) bool { return !e.hasContent() })
	slices.SortStableFunc(files, func(a, b entry) int {
		return cmp.Or(cmp.Compare(a.rank(), b.rank()), cmp.Compare(a.size, b.size))
	})
	room := keptFactor * fileBytes
	for _, e := range files {
		// A file of the baseline brings its own room.
		var own int64
		if e.old != nil {
			own = int64(len(e.old.data))
		}
		want := e.size
		if want-own > min(wholeFactor*fileBytes, room) {
			want = own + min(fileBytes, room)
		}
		room -= max(want-own, 0)

		c, ok := known[e.name]
		if ok && c.dated && c.version == e.version && int64(len(c.data)) == want {
			d.contents[e.name], d.reused = c, true
			continue
		}
		dated := time.Since(time.Unix(e.changed.Unix())) > clockStep
		data, err := readUpper(e, want)
		if vanished(err) {
			d.raced = true
			continue
		} else if err != nil {
			return fmt.Errorf("reading %s: %w", e.name, err)
		}
		d.raced = d.raced || int64(len(data)) < want
		d.contents[e.name] = content{version: e.version, data: string(data), dated: dated}
	}
	return nil
}

func (e entry) hasContent() bool { return e.kind() == "file" || e.kind() == "link" }

// rank orders files by their claim to room, the lowest first.
func (e entry) rank() (rank int) {
	if e.size > smallFileBytes {
		rank += 2
	}
	if e.old == nil {
		rank++
	}
	return rank
}

// readUpper reads the start of a file or link from the upper layer, where no
// watch sees it. It follows no link and opens no special file.
func readUpper(e entry, most int64) ([]byte, error) {
	if most == 0 {
		return nil, nil
	}
	fd, err := locate(upperDir + e.name)
	if err != nil {
		return nil, err
	}
	defer unix.Close(fd)
	var stat unix.Stat_t
	if err := unix.Fstat(fd, &stat); err != nil {
		return nil, err
	}
	if stat.Mode&unix.S_IFMT != e.mode&unix.S_IFMT {
		return nil, unix.ENOENT
	}
	if e.kind() == "link" {
		target := make([]byte, most)
		n, err := unix.Readlinkat(fd, "", target)
		return target[:max(n, 0)], err
	}
	return readLocated(fd, most)
}

// locate returns a descriptor that only names a path, of any length, with no link on the way to it.
func locate(name string) (int, error) {
	how := &unix.OpenHow{Flags: unix.O_PATH | unix.O_NOFOLLOW | unix.O_CLOEXEC, Resolve: unix.RESOLVE_NO_SYMLINKS}
	dir := unix.AT_FDCWD
	for len(name) >= unix.PathMax {
		cut := strings.LastIndexByte(name[:unix.PathMax-1], '/')
		next, err := unix.Openat2(dir, name[:cut], how)
		if err != nil {
			return 0, err
		}
		defer unix.Close(next)
		dir, name = next, name[cut+1:]
	}
	return unix.Openat2(dir, name, how)
}

// readLocated reads the start of the regular file that a descriptor names.
func readLocated(located int, most int64) ([]byte, error) {
	const flags = unix.O_RDONLY | unix.O_NOATIME | unix.O_NONBLOCK | unix.O_CLOEXEC
	fd, err := unix.Open("/proc/self/fd/"+strconv.Itoa(located), flags, 0)
	if err != nil {
		return nil, err
	}
	defer unix.Close(fd)
	return readUpTo(fd, most, most)
}

func (e entry) unchanged(data string) bool {
	if e.old == nil || e.removed || e.kind() != e.old.kind() || e.mode&0o7777 != modeBits(e.old.mode) {
		return false
	}
	return !e.hasContent() || e.size == int64(len(e.old.data)) && data == string(e.old.data)
}

func (e entry) change(data string) evidence.FileChange {
	change := evidence.FileChange{Path: validText(e.name), Kind: evidence.Created}
	if e.old != nil {
		change.Kind = evidence.Modified
		change.Before = validText(string(e.old.data))
		change.ModeBefore = octal(modeBits(e.old.mode))
	}
	if e.removed {
		change.Kind, change.Type = evidence.Deleted, e.old.kind()
		return change
	}
	change.Type, change.Mode = e.kind(), octal(e.mode)
	if e.hasContent() {
		change.SetContent(data)
		change.Size = e.size
		change.Cut = int64(len(data)) < e.size
	}
	return change
}

func octal(mode uint32) string { return fmt.Sprintf("%04o", mode&0o7777) }

func validText(text string) string { return strings.ToValidUTF8(text, "\uFFFD") }
