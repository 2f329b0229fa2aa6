package store

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/redcase/redcase/internal/parts"
	"github.com/redcase/redcase/schema"
)

// storedBundle is a case as a run holds it. SeedParts stands for a large world, which many cases share.
type storedBundle struct {
	schema.Bundle
	SeedParts *parts.World `json:"seedParts,omitempty"`
}

// putBundle stores a case, after those parts of its world that this start of the run has not stored.
func (w *Writer) putBundle(bundle *schema.Bundle) (at location, err error) {
	w.splitter.Store = w.putPart
	split, err := w.splitter.Split(bundle.Seed)
	if err != nil {
		// It would take the part for stored.
		w.splitter = parts.Splitter{}
		return at, err
	}
	stored := storedBundle{Bundle: *bundle}
	if split.Uses != nil {
		stored.Seed, stored.SeedParts = nil, split
	}
	for _, digest := range split.Digests() {
		at.Parts = append(at.Parts, w.parts[digest])
	}
	frame, err := encodeFrame(stored)
	if err == nil {
		at.Bundle, err = w.put(frame)
	}
	return at, err
}

func (w *Writer) putPart(digest string, data []byte) error {
	frame, err := encodeFrame(json.RawMessage(data))
	if err == nil {
		w.parts[digest], err = w.put(frame)
	}
	return err
}

// loadBundle returns an episode's case, or nil if none is stored.
func (r *Run) loadBundle(record Record) (*schema.Bundle, error) {
	stored, err := load[storedBundle](r, record.Case, record.stored.Bundle, schema.BundleVersion)
	if stored == nil {
		return nil, err
	}
	if stored.SeedParts == nil {
		return &stored.Bundle, nil
	}
	path := filepath.Join(r.Dir, dataName)
	digests, spans := stored.SeedParts.Digests(), record.stored.Parts
	if len(digests) != len(spans) || len(digests) > parts.MaxUses {
		return nil, unreadable(path, record.Case, fmt.Errorf("its world has %d of %d parts", len(spans), len(digests)))
	}
	stored.Seed, err = r.joiner.Join(stored.SeedParts, func(digest string) ([]byte, error) {
		_, data, err := readFrame(path, spans[slices.Index(digests, digest)])
		return data, err
	})
	if err != nil {
		return nil, unreadable(path, record.Case, err)
	}
	return &stored.Bundle, nil
}
