package main

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/redcase/redcase/internal/author/validation"
	"github.com/redcase/redcase/internal/run/store"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema/diag"
)

func init() {
	register(&cli.Command{
		Name: "merge", Category: groupRun, ArgsUsage: "SHARD...",
		Usage: "join the shards of a run or a validation, and name what is missing, doubled or from another configuration",
		Description: `A shard is a folder that run --shard wrote, or a file that validate --shard -o wrote.

   redcase merge -o runs/all results/shard-*
   redcase merge proofs/shard-*.json`,
		Flags: []cli.Flag{
			outputFlag("write the whole run, or the whole result, to `PATH`"),
			&cli.BoolFlag{
				Name: "partial", DisableDefaultText: true,
				Usage: "write a run that lacks episodes; report counts them, and run can finish it",
			},
		},
		Action: action(merge),
	})
}

func merge(c *cli.Context) (result, error) {
	if err := wantArgs(c, 1, -1); err != nil {
		return nil, err
	}
	if slices.ContainsFunc(c.Args().Slice(), isDir) {
		return mergeRuns(c)
	}
	return mergeValidations(c)
}

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func mergeRuns(c *cli.Context) (result, error) {
	if err := required(c, "output"); err != nil {
		return nil, err
	}
	merger, err := store.NewMerger(c.Args().Slice())
	if err != nil {
		return nil, err
	}
	res := &mergedRun{Merger: merger, Shards: c.NArg()}
	if merger.Gaps != nil && !c.Bool("partial") {
		return res, merger.Gaps.Err()
	}
	if err := merger.Write(c.String("output")); err != nil {
		return nil, err
	}
	res.Output = c.String("output")
	return res, nil
}

type mergedRun struct {
	*store.Merger
	Shards int `json:"shards"`
	// Output is empty if nothing was written.
	Output string `json:"output"`
}

func (m *mergedRun) Print(w io.Writer) {
	fmt.Fprintf(w, "%s: %s from %s; %d in error, %d not played\n",
		m.Suite, text.Count(m.Episodes, "episode"), text.Count(m.Shards, "shard"), m.Errors, m.Unplayed)
	if m.Output == "" {
		fmt.Fprintln(w, "Nothing was written.")
		return
	}
	for _, gap := range diag.Of(m.Gaps.Err()) {
		gap.Hint = ""
		fmt.Fprintln(w, "note:", gap.Error())
	}
	fmt.Fprintf(w, "For rates and intervals: redcase report %s\n", m.Output)
}

func mergeValidations(c *cli.Context) (result, error) {
	whole, gaps, err := validation.Merge(c.Args().Slice())
	if err != nil {
		return nil, err
	}
	if c.Bool("partial") {
		return nil, diag.Usagef("--partial is for runs: a suite is proved only when all of it is")
	}
	for i := range gaps {
		gaps[i].Hint = fmt.Sprintf("run them: %d of %d cases are not proved", whole.Chosen-whole.Cases, whole.Chosen)
	}
	if path := c.String("output"); path != "" && gaps == nil {
		err = whole.Save(path)
	}
	res := (*proved)(whole.Summary())
	return res, cmp.Or(err, append(gaps, whole.Problems...).Err())
}
