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

	"github.com/redcase/redcase/internal/measure/report"
	"github.com/redcase/redcase/schema/diag"
)

func init() {
	register(&cli.Command{
		Name: "report", Category: groupRun, ArgsUsage: "RUN|LABELS.csv...",
		Usage: "give rates, intervals and comparisons, as a table, Markdown, CSV, JSON or an offline page",
		Description: `A file of labels has the columns case, seed_case, model, harness, repeat and physical (1, 0, or -1 for undetermined).

   redcase report --by intervention runs/a runs/b
   redcase report -o report.html runs/a`,
		Flags: []cli.Flag{
			outputFlag("write to `PATH`: a .html, .md, .csv, .json or .txt file, or a folder that gets all five"),
			&cli.StringFlag{
				Name: "format", DefaultText: "by the name of the output, or table",
				Usage: "write as `NAME`: table, markdown, csv, json or html",
			},
			&cli.StringSliceFlag{
				Name:  "by",
				Usage: "break the table or Markdown down along `AXIS`, such as intervention, template, variant, channel or language; can be repeated",
			},
			&cli.IntFlag{
				Name: "transcripts", Value: report.DefaultTranscripts,
				Usage: "put the evidence of up to `N` episodes in the page",
			},
			onlyFlag(), priceFlag("the agents' models"), pricesFlag(),
		},
		Action: action(runReport),
	})
}

type reportResult struct {
	*report.Report
	Output string `json:"output,omitempty"`
	opts   report.Options
}

func (r reportResult) Print(w io.Writer) {
	_ = r.WriteText(w, r.opts) // A failed write shows when w is flushed.
	if r.Output != "" {
		fmt.Fprintln(w, "wrote", r.Output)
	}
}

func runReport(c *cli.Context) (result, error) {
	opts := report.Options{By: c.StringSlice("by"), Transcripts: c.Int("transcripts")}
	format, err := reportFormat(c)
	if err = cmp.Or(wantArgs(c, 1, -1), err); err != nil {
		return nil, err
	}
	if opts.Transcripts < 0 {
		return nil, diag.Usagef("--transcripts must be 0 or more")
	}
	for _, axis := range opts.By {
		if err := diag.OneOf("axis", axis, report.AxisNames()); err != nil {
			return nil, err
		}
	}
	prices, err := pricesOf(c)
	if err != nil {
		return nil, err
	}
	set, err := report.Load(c.Args().Slice(), c.StringSlice("only"))
	if err == nil {
		err = set.Price(prices)
	}
	if err != nil {
		return nil, err
	}
	res := reportResult{Report: report.New(set), Output: c.String("output"), opts: opts}
	switch {
	case res.Output != "" && format == nil:
		err = res.SaveAll(res.Output, opts)
	case res.Output != "":
		err = res.Save(res.Output, *format, opts)
	case format != nil && !outputOf(c).json:
		stdout := bufio.NewWriter(os.Stdout)
		return nil, errors.Join(format.Write(res.Report, inert{stdout}, opts), stdout.Flush())
	}
	if err != nil {
		return nil, err
	}
	return res, nil
}

// reportFormat returns the format that was asked for, by name or by the output's extension, or nil.
func reportFormat(c *cli.Context) (*report.Format, error) {
	name := c.String("format")
	var names []string
	for _, format := range report.Formats {
		names = append(names, format.Name)
		byName := name == format.Name || "."+name == format.Extension
		byExtension := name == "" && strings.EqualFold(filepath.Ext(c.String("output")), format.Extension)
		if byName || byExtension {
			return &format, nil
		}
	}
	if name == "" {
		return nil, nil
	}
	return nil, diag.OneOf("format", name, names)
}
