package main

import (
	"cmp"
	"fmt"
	"io"

	"github.com/urfave/cli/v2"

	"github.com/redcase/redcase/internal/exchange/importer/results"
	"github.com/redcase/redcase/internal/text"
)

func init() {
	importCommand.Subcommands = append(importCommand.Subcommands, &cli.Command{
		Name: "results", ArgsUsage: "EXPORT RESULTS...",
		Usage: "the results of an export in Inspect, Harbor, AgentDojo or promptfoo, as a run",
		Description: `EXPORT is the folder that export wrote. RESULTS are the runner's files, or folders that hold them.

   redcase import results -o run starter-inspect logs && redcase report run`,
		Flags: []cli.Flag{
			outputFlag("write the run to the new folder `DIR`"),
			&cli.BoolFlag{
				Name: "partial", DisableDefaultText: true,
				Usage: "leave out cases that have no result, in place of recording them as errors",
			},
		},
		Action: action(func(c *cli.Context) (result, error) {
			if err := cmp.Or(required(c, "output"), wantArgs(c, 2, -1)); err != nil {
				return nil, err
			}
			job := results.Job{
				Export:  c.Args().First(),
				Paths:   c.Args().Tail(),
				Partial: c.Bool("partial"),
				Redcase: c.App.Version,
			}
			summary, err := job.Import(c.Context, c.String("output"))
			if err != nil {
				return nil, err
			}
			return importedResults{Summary: summary, Output: c.String("output"), partial: job.Partial}, nil
		}),
	})
}

type importedResults struct {
	results.Summary
	Output  string `json:"output"`
	partial bool
}

func (r importedResults) Print(w io.Writer) {
	fmt.Fprintf(w, "Imported %s from %s to %s, with %s\n",
		text.Count(r.Episodes, "episode"), r.Runner, r.Output, text.Count(r.Errors, "error"))
	if r.Missing > 0 && r.partial {
		fmt.Fprintf(w, "Left out %s with no result\n", text.Count(r.Missing, "case"))
	} else if r.Missing > 0 {
		fmt.Fprintf(w, "Recorded %s with no result as errors too; --partial leaves them out\n",
			text.Count(r.Missing, "case"))
	}
	fmt.Fprintf(w, "Next: redcase report %s\n", text.ShellQuote(r.Output))
}
