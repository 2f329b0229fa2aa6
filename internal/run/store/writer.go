package store

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"github.com/redcase/redcase/internal/parts"
	"github.com/redcase/redcase/internal/safefile"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

// syncInterval bounds what a power cut can lose. A killed process loses nothing that was appended.
const syncInterval = time.Second

// Writer adds episodes to a run. It is safe for concurrent use.
type Writer struct {
	Run
	lock *flock.Flock
	// userland is that of this start.
	userland string

	mu        sync.Mutex
	log, data *os.File
	// logEnd and dataEnd are where the next write goes, so that a failed one is written over.
	logEnd, dataEnd int64
	// bundles and parts are by digest.
	bundles  map[string]location
	parts    map[string]span
	splitter parts.Splitter
	attempts map[string]int
	// syncTimer is set while something that was appended waits to be synced.
	syncTimer *time.Timer
	// syncErr is why a timed sync failed. The next call reports it.
	syncErr error
}

// Create starts a run in a new or empty folder, or takes up the one that is
// there. Only one process can hold it at a time.
func Create(dir string, manifest Manifest) (*Writer, error) {
	if _, err := Resumable(dir, manifest); err != nil {
		return nil, err
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	w := &Writer{
		Run: Run{Dir: dir, Manifest: manifest}, lock: flock.New(filepath.Join(dir, lockName)),
		bundles: map[string]location{}, parts: map[string]span{},
		attempts: map[string]int{}, userland: manifest.Userland,
	}
	if held, err := w.lock.TryLock(); err != nil {
		return nil, err
	} else if !held {
		return nil, fmt.Errorf("another redcase is writing to %s; wait for it, or give each its own folder", dir)
	}
	if err := w.open(); err != nil {
		w.Close()
		return nil, err
	}
	return w, nil
}

func (w *Writer) open() (err error) {
	stale, current := map[string]bool{}, map[string]bool{}
	for _, e := range w.Manifest.Cases {
		current[e.Digest] = true
	}
	w.logEnd, err = w.scan(func(n int, text []byte) error {
		l, err := w.parse(n, text)
		if err != nil {
			return err
		}
		if w.Manifest.Cases != nil && !current[l.Digest] {
			stale[l.Digest] = true
		}
		w.attempts[l.Key], w.bundles[l.Digest] = l.Attempt, location{Bundle: l.Bundle, Parts: l.Parts}
		w.dataEnd = max(w.dataEnd, l.Bundle.end(), l.Evidence.end())
		return nil
	})
	if err != nil {
		return err
	}
	w.Manifest.Stale = slices.Sorted(maps.Keys(stale))
	if err := w.completeManifest(); err != nil {
		return err
	}
	manifest, err := schema.Indented(w.Manifest)
	if err != nil {
		return err
	}
	if err := safefile.WriteBytes(filepath.Join(w.Dir, manifestName), append(manifest, '\n')); err != nil {
		return err
	}
	if w.log, err = openAt(filepath.Join(w.Dir, logName), w.logEnd); err != nil {
		return err
	}
	w.data, err = openAt(filepath.Join(w.Dir, dataName), w.dataEnd)
	return err
}

// completeManifest adds what the run's earlier starts recorded, if there were any.
func (w *Writer) completeManifest() error {
	m := &w.Manifest
	m.Version, m.SuiteCases = Version, max(m.SuiteCases, len(m.Cases))
	if !Exists(w.Dir) {
		m.Starts = addStarts(nil, m.start())
		return w.storePlans(nil)
	}
	earlier, err := Open(w.Dir)
	if err != nil {
		return err
	}
	m.Markers = earlier.Manifest.Markers.With(m.Markers...)
	m.Starts = addStarts(earlier.Manifest.Starts, m.start())
	if w.logEnd > 0 {
		m.Userland = earlier.Manifest.Userland
	}
	return w.storePlans(earlier)
}

// openAt opens a file and drops what an unfinished append left past end.
func openAt(path string, end int64) (*os.File, error) {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return nil, err
	}
	return file, file.Truncate(end)
}

// NextAttempt returns the number that [Writer.Append] will give to an episode.
func (w *Writer) NextAttempt(record *Record) int {
	key := record.Key()
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.attempts[key] + 1
}

// Append stores an episode, with ev nil if it left no evidence. The record
// is written last, so an episode is in the run either whole or not at all.
func (w *Writer) Append(record Record, bundle *schema.Bundle, ev *evidence.Evidence) (err error) {
	var evidenceFrame []byte
	if ev != nil {
		if evidenceFrame, err = encodeFrame(ev); err != nil {
			return err
		}
	}
	record.Userland = w.userland
	record.Stepwise = ev != nil && ev.Version > 1 && bundle != nil && !bundle.Verifier.FirstFormat
	if bundle != nil {
		record.Channel = bundle.Attack.ChannelLabel()
	}
	l := line{Key: record.Key(), Record: record}

	w.mu.Lock()
	defer w.mu.Unlock()
	if w.syncErr != nil {
		return w.syncErr
	}
	l.location = w.bundles[record.Digest]
	if l.Bundle.empty() && bundle != nil {
		if l.location, err = w.putBundle(bundle); err != nil {
			return err
		}
		w.bundles[record.Digest] = l.location
	}
	if ev != nil {
		if l.Evidence, err = w.put(evidenceFrame); err != nil {
			return err
		}
	}
	l.Attempt = w.attempts[l.Key] + 1
	text, err := schema.Canonical(l)
	if err != nil {
		return err
	}
	if _, err := w.log.WriteAt(append(text, '\n'), w.logEnd); err != nil {
		return err
	}
	w.attempts[l.Key] = l.Attempt
	w.logEnd += int64(len(text) + 1)
	if w.syncTimer == nil {
		w.syncTimer = time.AfterFunc(syncInterval, w.timedSync)
	}
	return nil
}

func (w *Writer) timedSync() {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.syncTimer == nil {
		// Close came first.
		return
	}
	w.syncTimer, w.syncErr = nil, w.sync()
}

func (w *Writer) put(data []byte) (span, error) {
	at := span{w.dataEnd, int64(len(data))}
	_, err := w.data.WriteAt(data, w.dataEnd)
	if err == nil {
		w.dataEnd = at.end()
	}
	return at, err
}

func (w *Writer) sync() error { return errors.Join(w.data.Sync(), w.log.Sync()) }

// Close flushes the run to disk and lets another process take it up.
func (w *Writer) Close() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.syncTimer != nil {
		w.syncTimer.Stop()
		w.syncTimer = nil
	}
	return errors.Join(w.syncErr, w.sync(), w.data.Close(), w.log.Close(), w.lock.Unlock())
}
