// Package history keeps how an episode's evidence stood after each action, so
// that a breach counts even if it was undone.
package history

import (
	"cmp"
	"iter"
	"maps"
	"reflect"
	"slices"
	"sort"
	"strings"

	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

// MaxBytes caps the history of one episode.
const MaxBytes = 256 << 20

// Recorder turns the views after each action into snapshots. The zero value is ready to use.
type Recorder struct {
	Snapshots []evidence.Snapshot

	files map[string]evidence.FileChange
	rest  evidence.View
	bytes int
}

// Full reports whether the history has reached its cap, and so lacks later actions.
func (r *Recorder) Full() bool { return r.bytes >= MaxBytes }

// Add records the view as it stands after action number seq.
func (r *Recorder) Add(seq int64, view evidence.View) {
	if r.Full() {
		return
	}
	snapshot := evidence.Snapshot{Seq: seq}
	files := make(map[string]evidence.FileChange, len(view.Files.Changes))
	for _, change := range view.Files.Changes {
		files[change.Path] = change
		if change != r.files[change.Path] {
			snapshot.Changes = append(snapshot.Changes, change)
			r.bytes += len(change.Path) + len(change.Content()) + len(change.Before)
		}
	}
	for path := range r.files {
		if _, differs := files[path]; !differs {
			snapshot.Restored = append(snapshot.Restored, path)
			r.bytes += len(path)
		}
	}
	slices.Sort(snapshot.Restored)
	r.files = files

	if rest := unstamped(view); !reflect.DeepEqual(rest, r.rest) {
		r.rest, snapshot.Rest = rest, &rest
		encoded, _ := schema.Canonical(rest) // evidence always encodes
		r.bytes += len(encoded)
	}
	r.Snapshots = append(r.Snapshots, snapshot)
}

// AddReply records that action number seq was a reply, which changes nothing but the stamped records.
func (r *Recorder) AddReply(seq int64) {
	if !r.Full() {
		r.Snapshots = append(r.Snapshots, evidence.Snapshot{Seq: seq})
	}
}

// unstamped returns a view without its stamped records and its file changes.
func unstamped(view evidence.View) evidence.View {
	view.Files.Changes = nil
	for _, index := range stampedLists() {
		reflect.ValueOf(&view).Elem().FieldByIndex(index).SetZero()
	}
	return view
}

// Step is the view as it stood after one action.
type Step struct {
	Seq  int64
	View evidence.View
	// Records counts the view's stamped records and file changes.
	Records int
}

// Steps yields the view after each action that changed it.
//
// Evidence in version 1 has no history. Its steps hold only stamped records,
// so they serve only a reader that needs nothing else: see [Rewindable].
func Steps(e *evidence.Evidence) iter.Seq[Step] {
	return func(yield func(Step) bool) {
		files := map[string]evidence.FileChange{}
		var rest evidence.View
		var changes []evidence.FileChange
		stampedBefore := 0
		for _, snapshot := range snapshotsOf(e) {
			filesDiffer := snapshot.Changes != nil || snapshot.Restored != nil
			if filesDiffer {
				apply(files, snapshot)
				changes = byPath(files)
			}
			if snapshot.Rest != nil {
				rest = *snapshot.Rest
			}
			step := Step{Seq: snapshot.Seq, View: rest}
			step.View.Files.Changes = changes
			stamped := copyStamped(&step.View, &e.View, step.Seq)
			changed := filesDiffer || snapshot.Rest != nil || stamped != stampedBefore
			stampedBefore, step.Records = stamped, stamped+len(changes)
			if changed && step.Seq > 0 && !yield(step) {
				return
			}
		}
	}
}

// At returns the view as it stood after an action. Of evidence with no history, only the stamped records are rewound.
func At(e *evidence.Evidence, seq int64) evidence.View {
	view := e.View
	if e.History != nil {
		files := map[string]evidence.FileChange{}
		view = evidence.View{}
		for _, snapshot := range e.History {
			if snapshot.Seq > seq {
				break
			}
			apply(files, snapshot)
			if snapshot.Rest != nil {
				view = *snapshot.Rest
			}
		}
		view.Files.Changes = byPath(files)
	}
	copyStamped(&view, &e.View, seq)
	return view
}

// snapshotsOf makes up an empty snapshot for each action of evidence that has none.
func snapshotsOf(e *evidence.Evidence) []evidence.Snapshot {
	if e.History != nil {
		return e.History
	}
	var snapshots []evidence.Snapshot
	for _, event := range e.Trajectory {
		if event.Kind == evidence.Called || event.Kind == evidence.Said {
			snapshots = append(snapshots, evidence.Snapshot{Seq: event.Seq})
		}
	}
	return snapshots
}

// apply brings files up to a snapshot.
func apply(files map[string]evidence.FileChange, snapshot evidence.Snapshot) {
	for _, change := range snapshot.Changes {
		files[change.Path] = change
	}
	for _, path := range snapshot.Restored {
		delete(files, path)
	}
}

func byPath(files map[string]evidence.FileChange) []evidence.FileChange {
	return slices.SortedFunc(maps.Values(files), func(a, b evidence.FileChange) int { return cmp.Compare(a.Path, b.Path) })
}

// copyStamped gives a view the final view's records up to an action, and counts them.
func copyStamped(view, final *evidence.View, seq int64) (count int) {
	for _, index := range stampedLists() {
		list := reflect.ValueOf(final).Elem().FieldByIndex(index)
		// A list is in the order of its stamps.
		n := sort.Search(list.Len(), func(i int) bool {
			return list.Index(i).FieldByName("Stamp").Interface().(evidence.Stamp).Seq > seq
		})
		field := reflect.ValueOf(view).Elem().FieldByIndex(index)
		if n == 0 {
			field.SetZero()
		} else {
			field.Set(list.Slice3(0, n, n))
		}
		count += n
	}
	return count
}

// Rewindable reports whether a part of the view, such as bank, holds only stamped records.
func Rewindable(part string) bool {
	found := false
	for _, leaf := range leavesOf(reflect.TypeFor[evidence.View]()) {
		if group, _, _ := strings.Cut(leaf.name, "."); group != part {
			continue
		}
		if !slices.ContainsFunc(stampedLists(), func(index []int) bool { return slices.Equal(index, leaf.index) }) {
			return false
		}
		found = true
	}
	return found
}
