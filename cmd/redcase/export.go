package main

import (
	"bytes"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/redcase/redcase/compiler/suite"
	"github.com/redcase/redcase/internal/cache"
	"github.com/redcase/redcase/internal/exchange/export"
	"github.com/redcase/redcase/internal/safefile"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema"
)

func init() {
	command := &cli.Command{
		Name: "export", Category: groupShare, ArgsUsage: "FORMAT -o DIR [SUITE]",
		Usage: "write a suite as another runner's files, or as data",
		Description: `Sources are proved first. The export's README has the command that runs it.

   redcase export inspect -o starter-inspect builtin:starter`,
		Flags: []cli.Flag{outputFlag("write the export to `DIR`"), onlyFlag(), sandboxFlag(), jobsFlag()},
	}
	for _, format := range export.Formats() {
		command.Subcommands = append(command.Subcommands, &cli.Command{
			Name: format.Name, Usage: format.Usage, ArgsUsage: "[SUITE]",
			Description: fmt.Sprintf("   redcase export %s -o starter-%[1]s builtin:starter", format.Name),
			Flags:       slices.Clone(command.Flags),
			Action:      suiteAction(func(c *cli.Context, s *suite.Suite) (result, error) { return exportSuite(c, s, format) }, "output"),
		})
	}
	register(command)
}

type exported struct {
	Format   string         `json:"format"`
	Exported int            `json:"exported"`
	Skipped  int            `json:"skipped"`
	Reasons  map[string]int `json:"reasons"`
	Digest   string         `json:"digest"`
	Dir      string         `json:"dir"`
}

func (r exported) Print(w io.Writer) {
	fmt.Fprintf(w, "Exported %s to %s\n", text.Count(r.Exported, "case"), r.Dir)
	for _, reason := range slices.Sorted(maps.Keys(r.Reasons)) {
		fmt.Fprintf(w, "Skipped %d (see export.json): %s\n", r.Reasons[reason], reason)
	}
	fmt.Fprintf(w, "Digest %s\nNext: %s\n", r.Digest, filepath.Join(r.Dir, "README.md"))
}

func exportSuite(c *cli.Context, s *suite.Suite, format export.Format) (result, error) {
	dir := c.String("output")
	if s.Frozen == nil {
		// A refusal is found before the proofs, which take far longer.
		if err := safefile.CheckOurs(dir); err != nil {
			return nil, err
		}
		temp, err := os.MkdirTemp("", "redcase-export-")
		if err != nil {
			return nil, err
		}
		defer os.RemoveAll(temp)
		if s, err = provedCopy(c, s, filepath.Join(temp, export.ArchiveName)); err != nil {
			return nil, err
		}
		defer s.Close()
	}
	outputOf(c).progress("Exporting %s", s.Meta.Name)
	m, err := format.Write(c.Context, s, dir)
	if err != nil {
		return nil, err
	}
	return exported{m.Format, m.Exported, len(m.Skipped), m.Reasons(), m.Digest, dir}, nil
}

// provedCopy freezes sources at path, and opens that. The archive is cached
// whole, since a cached pass has no replays to put in one.
func provedCopy(c *cli.Context, s *suite.Suite, path string) (*suite.Suite, error) {
	if !c.IsSet("only") {
		if _, err := s.Pin(c.Context, false); err != nil {
			return nil, err
		}
	}
	digest, err := s.Digest(c.Context)
	if err == nil {
		err = s.CheckReviews(c.Context)
	}
	if err != nil {
		return nil, err
	}
	meta, err := schema.Canonical(s.Meta)
	if err != nil {
		return nil, err
	}
	engine, err := openProver(c)
	if err != nil {
		return nil, err
	}
	defer engine.Close()
	remembered := cache.Open()
	key := remembered.Key("archive", engine.Identity, string(meta), digest)
	archive, known := remembered.Get(key)
	if !known {
		var out bytes.Buffer
		res, _, err := engine.archive(c, s, &out)
		if err != nil {
			return nil, err
		}
		// Sources may have been edited since their digest was taken.
		if archive = out.Bytes(); res.Digest == digest {
			remembered.Put(key, archive)
		}
	}
	if err := os.WriteFile(path, archive, 0o600); err != nil {
		return nil, err
	}
	return openSuite(c, path)
}
