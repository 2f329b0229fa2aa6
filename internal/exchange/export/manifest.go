package export

import (
	"os"
	"path/filepath"

	"github.com/redcase/redcase/internal/safefile"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

const (
	// Version is the version of an export's layout that this release writes.
	Version = 1
	// ArchiveName is the frozen suite that every export carries, skipped cases included.
	ArchiveName = "suite.redcase"

	manifestName     = "export.json"
	maxManifestBytes = 256 << 20
)

// Manifest says what an export holds.
type Manifest struct {
	Version      int    `json:"version"`
	Format       string `json:"format"`
	Suite        string `json:"suite"`
	SuiteVersion string `json:"suite_version"`
	// Digest is that of the archive beside the manifest.
	Digest   string `json:"digest"`
	Exported int    `json:"exported"`
	Skipped  []Skip `json:"skipped"`
}

// Skip is a case that the format cannot express.
type Skip struct {
	ID     string `json:"id"`
	Reason string `json:"reason"`
}

// Reasons counts the skipped cases by their reason.
func (m *Manifest) Reasons() map[string]int {
	counts := map[string]int{}
	for _, skip := range m.Skipped {
		counts[skip.Reason]++
	}
	return counts
}

// ReadManifest reads the manifest of the export in dir.
func ReadManifest(dir string) (*Manifest, error) {
	path := filepath.Join(dir, manifestName)
	if _, err := os.Stat(path); err != nil {
		problem := diag.Faultf(dir, "not-an-export", "this is not an export: there is no %s in it", manifestName)
		problem.Hint = "give the folder that redcase export -o wrote"
		return nil, problem
	}
	data, err := safefile.Read(path, maxManifestBytes)
	if err == nil {
		data, err = text.Source(data)
	}
	if err != nil {
		return nil, err
	}
	var m Manifest
	err = schema.Decode(data, &m)
	if m.Version > Version {
		return nil, diag.Faultf(path, "newer-format",
			"the export has format %d, and this redcase reads up to %d; upgrade redcase", m.Version, Version)
	}
	if err != nil || m.Version < 1 {
		return nil, diag.Faultf(path, "not-an-export", "this is not the manifest of an export")
	}
	return &m, nil
}
