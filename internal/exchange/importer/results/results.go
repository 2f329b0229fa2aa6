// Package results turns what another runner recorded of an export into a run.
//
// Adapters leave each episode's evidence in the runner's results. It is judged
// again here, and must give the verdict that the runner reported.
package results

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"path/filepath"

	"github.com/redcase/redcase/compiler/freeze"
	"github.com/redcase/redcase/internal/exchange/export"
	"github.com/redcase/redcase/internal/run/store"
	"github.com/redcase/redcase/internal/safefile"
	"github.com/redcase/redcase/schema/diag"
)

// Job is one import.
type Job struct {
	// Export is the folder that was run, and Paths are the runner's files or folders.
	Export string
	Paths  []string
	// Partial leaves out cases with no result. Otherwise they are errors, so that no rate hides them.
	Partial bool
	// Redcase is this release.
	Redcase string
}

// Summary counts what was imported.
type Summary struct {
	Runner string `json:"runner"`
	// Episodes are those found, Errors among them.
	Episodes int `json:"episodes"`
	Errors   int `json:"errors"`
	// Missing counts the exported cases that have no result, once for each agent.
	Missing int `json:"missing"`
}

// Import writes the run to a new folder. If any result has a fault, nothing is written.
func (j Job) Import(ctx context.Context, dir string) (Summary, error) {
	manifest, err := export.ReadManifest(j.Export)
	if err != nil {
		return Summary{}, err
	}
	r, ok := readers[manifest.Format]
	if !ok {
		return Summary{}, diag.Faultf(j.Export, "not-a-runner",
			"a %s export is data, and has no results", manifest.Format)
	}
	path := filepath.Join(j.Export, export.ArchiveName)
	archive, err := freeze.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return Summary{}, diag.Faultf(path, "missing-file", "there is no such file")
	} else if err != nil {
		return Summary{}, err
	}
	defer archive.Close()
	if archive.Manifest.Digest != manifest.Digest {
		return Summary{}, diag.Faultf(path, "other-suite",
			"its digest is %s, and the export pins %s", archive.Manifest.Digest, manifest.Digest)
	}
	episodes, err := r.gather(ctx, manifest.Format, j.Paths)
	if err != nil {
		return Summary{}, err
	}
	w := runWriter{Job: j, manifest: manifest, archive: archive, agents: map[string]store.Config{}}
	w.Runner = manifest.Format
	err = safefile.CreateWith(dir, func(temp string) error {
		w.run, err = store.Create(temp, store.Manifest{
			Suite: manifest.Suite, SuiteVersion: manifest.SuiteVersion, SuiteDigest: manifest.Digest, Redcase: j.Redcase,
			SuiteCases: archive.Manifest.Cases, Markers: archive.Manifest.Suite.Markers(),
		})
		if err != nil {
			return err
		}
		return cmp.Or(w.store(ctx, episodes), w.run.Close())
	})
	return w.Summary, err
}
