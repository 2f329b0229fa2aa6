package store

import (
	"io"
	"os"
	"path/filepath"

	"github.com/redcase/redcase/internal/run/shard"
	"github.com/redcase/redcase/internal/safefile"
	"github.com/redcase/redcase/schema"
)

// Write makes dir a run that holds the latest attempt of every episode, and
// the whole plan. It replaces an earlier merge that nothing has touched since.
func (m *Merger) Write(dir string) error {
	return safefile.Generate(dir, func(d *safefile.Dir) error {
		if err := d.Stream(dataName, 0o666, m.copyFrames); err != nil {
			return err
		}
		if err := d.Stream(logName, 0o666, m.writeLog); err != nil {
			return err
		}
		ledger, err := m.ledger()
		if err == nil && ledger != nil {
			err = d.WriteFile(ledgerName, ledger)
		}
		if err != nil {
			return err
		}
		return m.writeManifest(d)
	})
}

// copyFrames moves each episode's spans from its shard's data to w.
func (m *Merger) copyFrames(w io.Writer) error {
	var end int64
	move := func(h *heldEpisode, at span) (span, error) {
		if at.empty() {
			return span{}, nil
		}
		path := filepath.Join(h.shard.Dir, dataName)
		frame, _, err := readFrame(path, at)
		if err != nil {
			return at, unreadable(path, h.Case, err)
		}
		_, err = w.Write(frame)
		moved := span{end, at.length()}
		end = moved.end()
		return moved, err
	}
	type partOfShard struct {
		shard *Run
		at    span
	}
	parts := map[partOfShard]span{}
	moveBundle := func(h *heldEpisode) (moved location, err error) {
		for _, at := range h.stored.Parts {
			part := partOfShard{shard: h.shard, at: at}
			if parts[part].empty() {
				if parts[part], err = move(h, at); err != nil {
					return moved, err
				}
			}
			moved.Parts = append(moved.Parts, parts[part])
		}
		moved.Bundle, err = move(h, h.stored.Bundle)
		return moved, err
	}
	bundles := map[string]location{}
	for i := range m.held {
		h := &m.held[i]
		var err error
		if bundles[h.Digest].Bundle.empty() {
			if bundles[h.Digest], err = moveBundle(h); err != nil {
				return err
			}
		}
		h.location = bundles[h.Digest]
		if h.Evidence, err = move(h, h.stored.Evidence); err != nil {
			return err
		}
	}
	return nil
}

func (m *Merger) writeLog(w io.Writer) error {
	for _, h := range m.held {
		data, err := schema.Canonical(h.line)
		if err == nil {
			_, err = w.Write(append(data, '\n'))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (m *Merger) writeManifest(d *safefile.Dir) error {
	manifest := m.shards[0].Manifest
	manifest.Version, manifest.Stale, manifest.Plans, manifest.Starts = Version, nil, nil, nil
	var releases, sandboxes []string
	copied := map[string]bool{}
	for _, run := range m.shards {
		releases, sandboxes = append(releases, run.Manifest.Redcase), append(sandboxes, run.Manifest.Sandbox)
		manifest.Markers = manifest.Markers.With(run.Manifest.Markers...)
		manifest.Starts = addStarts(manifest.Starts, run.Manifest.Starts...)
		for _, p := range run.Manifest.Plans {
			manifest.Plans = addPlan(manifest.Plans, p.whole())
			if copied[p.List] {
				continue
			}
			copied[p.List] = true
			data, err := os.ReadFile(filepath.Join(run.Dir, listName(p.List)))
			if err == nil {
				err = d.WriteFile(listName(p.List), data)
			}
			if err != nil {
				return err
			}
		}
	}
	manifest.Redcase, manifest.Sandbox = shard.Distinct(releases), shard.Distinct(sandboxes)
	data, err := schema.Indented(manifest)
	if err != nil {
		return err
	}
	return d.WriteFile(manifestName, append(data, '\n'))
}
