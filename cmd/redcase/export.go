package main

import (
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/redcase/redcase/compiler/suite"
	"github.com/redcase/redcase/internal/exchange/export"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/internal/workflow"
)

func init() {
	command := &cli.Command{
		Name: "export", Category: groupShare, ArgsUsage: "FORMAT -o DIR [SUITE]",
		Usage: "write a suite as another runner's files, or as data",
		Description: `Sources are proved first. The export's README has the command that runs it.

   redcase export inspect -o starter-inspect builtin:starter`,
		Flags: []cli.Flag{outputFlag("write the export to `DIR`"), onlyFlag(), sandboxFlag(), mountFlag(), jobsFlag()},
	}
	for _, format := range export.Formats() {
		write := func(c *cli.Context, s *suite.Suite) (result, error) { return exportSuite(c, s, format) }
		command.Subcommands = append(command.Subcommands, &cli.Command{
			Name: format.Name, Usage: format.Usage, ArgsUsage: "[SUITE]",
			Description: fmt.Sprintf("   redcase export %s -o starter-%[1]s builtin:starter", format.Name),
			Flags:       slices.Clone(command.Flags),
			Action:      suiteAction(write, "output"),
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
	outputOf(c).progress("Exporting %s", s.Meta.Name)
	m, err := workflow.Export(c.Context, s, format, dir, proofOptions(c))
	if err != nil {
		return nil, err
	}
	return exported{
		Format: m.Format, Exported: m.Exported, Skipped: len(m.Skipped), Reasons: m.Reasons(),
		Digest: m.Digest, Dir: dir,
	}, nil
}
