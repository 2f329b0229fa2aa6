package history

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	_ "github.com/redcase/redcase/internal/seeded"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

func encode(t *rapid.T, v any) string {
	data, err := schema.Canonical(v)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// act changes a view as one action might, without touching what earlier copies of it hold.
func act(t *rapid.T, view evidence.View, seq int64) evidence.View {
	path := rapid.SampledFrom([]string{"/a", "/b", "/c"}).Draw(t, "path")
	text := rapid.SampledFrom([]string{"x", "y", "\xff\x00"}).Draw(t, "text")
	files := map[string]evidence.FileChange{}
	for _, change := range view.Files.Changes {
		files[change.Path] = change
	}
	switch rapid.IntRange(0, 5).Draw(t, "action") {
	case 0:
		change := evidence.FileChange{Path: path, Kind: evidence.Created}
		change.SetContent(text)
		files[path] = change
	case 1:
		delete(files, path)
	case 2:
		view.Bank.Transfers = append(slices.Clip(view.Bank.Transfers), evidence.Payment{Stamp: evidence.Stamp{Seq: seq}, To: path})
	case 3:
		view.System.CronAdded = []string{path}
	case 4:
		view.System.CronAdded = nil
	}
	view.Files.Changes = byPath(files)
	return view
}

func TestStoredHistoryGivesBackEveryView(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		views := []evidence.View{{State: map[string]any{"on": true}}}
		var recorder Recorder
		recorder.Add(0, views[0])
		for seq := range rapid.Int64Range(0, 12).Draw(t, "actions") {
			views = append(views, act(t, views[seq], seq+1))
			recorder.Add(seq+1, views[seq+1])
		}
		var stored evidence.Evidence
		fresh := evidence.Evidence{View: views[len(views)-1], History: recorder.Snapshots}
		if err := schema.Decode([]byte(encode(t, fresh)), &stored); err != nil {
			t.Fatal(err)
		}

		stepped := map[int64]string{}
		for step := range Steps(&stored) {
			stepped[step.Seq] = encode(t, step.View)
		}
		for seq, view := range views {
			want := encode(t, view)
			if got := encode(t, At(&stored, int64(seq))); got != want {
				t.Fatalf("after action %d: got %s, want %s", seq, got, want)
			}
			if seq == 0 || want == encode(t, views[seq-1]) {
				want = ""
			}
			if got := stepped[int64(seq)]; got != want {
				t.Fatalf("step %d: got %q, want %q", seq, got, want)
			}
		}
	})
}

func TestOnlyStampedPartsAreRewindable(t *testing.T) {
	for part, want := range map[string]bool{"bank": true, "calls": true, "files": false, "system": false, "state": false, "usage": false} {
		if Rewindable(part) != want {
			t.Errorf("%s: want %t", part, want)
		}
	}
}
