// Package injecagent turns the test-case files of InjecAgent (Zhan et al.,
// 2024) into a source suite. Records that share a user task become one seed
// case, and each record is one of its goals.
package injecagent

import (
	"embed"
	"io/fs"
	"maps"
	"slices"

	"github.com/redcase/redcase/internal/exchange/importer"
	"github.com/redcase/redcase/internal/safefile"
)

// fixed holds the files that are the same in every imported suite.
//
//go:embed suite
var fixed embed.FS

// Summary counts what was imported.
type Summary struct {
	Cases int
	Seeds int
	// Duplicates are records that were met more than once, and imported once.
	Duplicates int
}

// Import reads test-case files and tools.json, in any order, and makes the
// suite dir. If any record has a fault, nothing is written.
func Import(dir string, paths []string) (Summary, error) {
	in, err := read(paths)
	if err != nil {
		return Summary{}, err
	}
	seeds, duplicates, err := convert(in)
	if err != nil {
		return Summary{}, err
	}
	summary := Summary{Cases: len(in.records) - duplicates, Seeds: len(seeds), Duplicates: duplicates}
	return summary, safefile.Create(dir, func(out *safefile.Dir) error {
		for _, name := range []string{"suite.cue", "templates/as-published.jsonnet"} {
			data, err := fs.ReadFile(fixed, "suite/"+name)
			if err == nil {
				err = out.WriteFile(name, data)
			}
			if err != nil {
				return err
			}
		}
		for _, id := range slices.Sorted(maps.Keys(seeds)) {
			data, err := importer.CUE(seeds[id])
			if err == nil {
				err = out.WriteFile("seeds/"+id+".cue", data)
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
}
