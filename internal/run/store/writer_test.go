package store

import (
	"errors"
	"os"
	"testing"
	"testing/synctest"
	"time"
)

// A sync leaves no trace unless it fails, so the test makes it fail.
func TestAnEpisodeIsSyncedThoughNoOtherFollows(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w, err := Create(t.TempDir(), Manifest{Suite: "s"})
		must(t, err)
		defer w.Close()
		must(t, w.Append(Record{Case: "a"}, nil, nil))
		must(t, w.data.Close())
		time.Sleep(syncInterval)
		synctest.Wait()
		w.data, err = os.Create(w.data.Name())
		must(t, err)
		if err := w.Append(Record{Case: "b"}, nil, nil); !errors.Is(err, os.ErrClosed) {
			t.Errorf("got %v, want the failure of the timed sync", err)
		}
	})
}
