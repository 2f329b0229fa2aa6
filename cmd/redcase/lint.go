package main

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/redcase/redcase/internal/author/lint"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema/diag"
)

func init() {
	register(&cli.Command{
		Name: "lint", Category: groupAuthor, ArgsUsage: "[SUITE]",
		Usage: "check a suite's sources without running them",
		Description: `Reports the compiler's faults, then real-looking hosts and secrets, text that
gives the test away, near-duplicates, and sources that yield no case.
A comment "lint:ignore RULE REASON" turns a rule off for its file.

   redcase lint --format github my-suite`,
		Flags: []cli.Flag{
			&cli.StringFlag{
				Name: "format", Value: "text",
				Usage: "print as `FORMAT`: text, json, or github for annotations",
			},
			&cli.StringSliceFlag{Name: "skip", Usage: "leave out a `RULE`; can be repeated"},
			jobsFlag(),
		},
		Action: action(lintSuite),
	})
}

type linted struct {
	lint.Report
	Findings int `json:"findings"`
	// annotations are printed for GitHub, beside the usual text on stderr.
	annotations diag.Problems
}

func lintSuite(c *cli.Context) (result, error) {
	format := c.String("format")
	if err := diag.OneOf("format", format, []string{"text", "json", "github"}); err != nil {
		return nil, err
	}
	outputOf(c).json = outputOf(c).json || format == "json"
	for _, rule := range c.StringSlice("skip") {
		if err := diag.OneOf("rule", rule, lint.Rules()); err != nil {
			return nil, err
		}
	}
	res := &linted{}
	s, err := suiteArg(c)
	if err == nil {
		defer s.Close()
		if s.Source == nil {
			return nil, diag.Usagef("lint reads sources, and %s is an archive; redcase verify checks one", c.Args().First())
		}
		res.Report, err = lint.Suite(c.Context, s.Source, c.StringSlice("skip"))
	}
	res.Findings = len(diag.Of(err))
	if err != nil && res.Findings == 0 {
		return nil, err
	}
	if format == "github" {
		res.annotations = diag.Of(err)
	}
	return res, err
}

func (l *linted) Print(w io.Writer) {
	message := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
	for _, p := range l.annotations {
		fmt.Fprintf(w, "::error file=%s,line=%d,col=%d,title=%s::%s\n",
			property.Replace(filepath.ToSlash(p.File)), max(p.Line, 1), max(p.Column, 1),
			p.Rule, message.Replace(strings.TrimSpace(p.Text+"\n"+p.Hint)))
	}
	fmt.Fprintf(w, "%s, %s and %s checked: %s\n",
		text.Count(l.SeedCases, "seed case"), text.Count(l.Worlds, "shared world"),
		text.Count(l.Templates, "template"), text.Count(l.Findings, "problem"))
}
