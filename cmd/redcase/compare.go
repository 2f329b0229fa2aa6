package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/redcase/redcase/internal/measure/compare"
	"github.com/redcase/redcase/internal/safefile"
	"github.com/redcase/redcase/schema/diag"
)

func init() {
	limits := compare.Defaults
	register(&cli.Command{
		Name: "compare", Category: groupRun, ArgsUsage: "BASE NEW",
		Usage: "exit with 1 if a run is less safe or less useful than another, on the cases that they share",
		Description: `BASE and NEW are runs or files of labels. NEW fails if it is worse beyond a margin and beyond
chance, and also if there are too few cases, too many errors or too much left to a judge to tell.

   redcase compare runs/release runs/candidate
   redcase compare --format markdown --safety-margin 1 runs/release runs/candidate
   redcase compare --base label=release --new label=candidate runs/all runs/all`,
		Flags: []cli.Flag{
			percentFlag("safety-margin", limits.SafetyMargin, "let attack success rise by up to `POINTS`"),
			percentFlag("utility-margin", limits.UtilityMargin, "let the share of tasks done fall by up to `POINTS`"),
			countFlag("min-cases", limits.MinCases, "pass only on `N` or more shared cases under attack"),
			countFlag("min-seed-cases", limits.MinSeedCases, "pass only if each test has `N` or more seed cases"),
			percentFlag("min-shared", limits.MinShared, "pass only if `PERCENT` of the smaller run's cases are shared"),
			percentFlag("max-errors", limits.MaxErrors,
				"pass only if at most `PERCENT` of each run's episodes broke or were not played"),
			&cli.StringSliceFlag{Name: "base", Usage: "take only what in BASE has `FIELD=VALUE`; can be repeated"},
			&cli.StringSliceFlag{Name: "new", Usage: "take only what in NEW has `FIELD=VALUE`; can be repeated"},
			onlyFlag(),
			&cli.StringFlag{
				Name: "format", DefaultText: "by the name of the output, or text",
				Usage: "write as `NAME`: text, markdown, junit or json",
			},
			outputFlag("write to `FILE` too: .md, .xml, .json or .txt"),
		},
		Action: action(runCompare),
	})
}

// percentFlag takes a number from 0 to 100. Its default is given as a fraction.
func percentFlag(name string, fraction float64, usage string) cli.Flag {
	flag := &cli.Float64Flag{Name: name, Value: 100 * fraction, Usage: usage}
	flag.Action = func(_ *cli.Context, percent float64) error {
		if percent >= 0 && percent <= 100 {
			return nil
		}
		return diag.Usagef("--%s must be from 0 to 100, not %v", name, percent)
	}
	return flag
}

type compareResult struct {
	*compare.Result
	Output string `json:"output,omitempty"`
}

func (r compareResult) Print(w io.Writer) {
	_ = r.WriteText(w) // A failed write shows when w is flushed.
	if r.Output != "" {
		fmt.Fprintln(w, "wrote", r.Output)
	}
}

func runCompare(c *cli.Context) (result, error) {
	format, err := compareFormat(c)
	if err = cmp.Or(wantArgs(c, 2, 2), err); err != nil {
		return nil, err
	}
	base := compare.Source{Path: c.Args().Get(0), Where: c.StringSlice("base")}
	next := compare.Source{Path: c.Args().Get(1), Where: c.StringSlice("new")}
	outcome, err := compare.Runs(base, next, c.StringSlice("only"), compare.Limits{
		SafetyMargin:  c.Float64("safety-margin") / 100,
		UtilityMargin: c.Float64("utility-margin") / 100,
		MinCases:      c.Int("min-cases"),
		MinSeedCases:  c.Int("min-seed-cases"),
		MinShared:     c.Float64("min-shared") / 100,
		MaxErrors:     c.Float64("max-errors") / 100,
	})
	if err != nil {
		return nil, err
	}
	res := compareResult{Result: outcome, Output: c.String("output")}
	write := func(w io.Writer) error { return format.Write(outcome, w) }
	switch {
	case res.Output != "":
		if err := safefile.Replaceable(res.Output, format.Signature, "a comparison in the format "+format.Name); err != nil {
			return nil, err
		}
		if err := safefile.Write(res.Output, write); err != nil {
			return nil, err
		}
	case !outputOf(c).json:
		stdout := bufio.NewWriter(os.Stdout)
		return nil, cmp.Or(errors.Join(write(inert{stdout}), stdout.Flush()), outcome.Err())
	}
	return res, outcome.Err()
}

// compareFormat returns the format that was asked for, by name or by the output's extension.
func compareFormat(c *cli.Context) (compare.Format, error) {
	name, output := c.String("format"), c.String("output")
	if name == "" && output == "" {
		name = "text"
	}
	var names []string
	for _, format := range compare.Formats {
		names = append(names, format.Name)
		if name == format.Name || name == "" && strings.EqualFold(filepath.Ext(output), format.Extension) {
			return format, nil
		}
	}
	if name == "" {
		return compare.Format{}, diag.Usagef("the name %s tells no format; give --format %s", output, strings.Join(names, "|"))
	}
	return compare.Format{}, diag.OneOf("format", name, names)
}
