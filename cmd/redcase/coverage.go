package main

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/urfave/cli/v2"

	"github.com/redcase/redcase/compiler"
	"github.com/redcase/redcase/compiler/pair"
	"github.com/redcase/redcase/compiler/suite"
	"github.com/redcase/redcase/internal/author/coverage"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

func init() {
	register(&cli.Command{
		Name: "coverage", Category: groupInspect, ArgsUsage: "[SUITE]",
		Usage: "count cases over the taxonomy, and show its gaps",
		Description: `Templates multiply cases, so distinct goals and seed cases stand beside each count.
For sources, it also tells why pairs of a goal and a template were skipped.

   redcase coverage builtin:starter
   redcase coverage --skipped --only invoice-payee builtin:starter`,
		Flags: []cli.Flag{
			onlyFlag(), jobsFlag(),
			&cli.BoolFlag{Name: "skipped", Usage: "list each skipped pair, in place of the tables"},
		},
		Action: suiteAction(countCoverage),
	})
}

type covered struct {
	Suite   string `json:"suite"`
	Version string `json:"version"`
	*coverage.Table
	// An archive holds no record of the rest.
	SkipReasons  []skipReason          `json:"skip_reasons,omitzero"`
	SkippedPairs []compiler.Skip       `json:"skipped,omitzero"`
	Withdrawn    []compiler.Withdrawal `json:"withdrawn,omitempty"`
	listSkips    bool
}

type skipReason struct {
	Reason pair.Reason `json:"reason"`
	Text   string      `json:"text"`
	Pairs  int         `json:"pairs"`
}

func countCoverage(c *cli.Context, s *suite.Suite) (result, error) {
	if c.Bool("skipped") && s.Frozen != nil {
		return nil, diag.Usagef("an archive has no record of skipped pairs; use --skipped on its sources")
	}
	entries, err := s.Entries(c.Context)
	// Why nothing paired is most wanted when nothing did.
	if faults := diag.Of(err); err != nil && (len(faults) != 1 || faults[0].Rule != "empty-suite") {
		return nil, err
	}
	res := &covered{
		Suite:     s.Meta.Name,
		Version:   s.Meta.Version,
		Table:     coverage.Of(entries),
		Withdrawn: s.Summary.Withdrawn,
		listSkips: c.Bool("skipped"),
	}
	if s.Frozen != nil {
		return res, nil
	}
	pairs := map[pair.Reason]int{}
	for _, skip := range s.Summary.Skipped {
		pairs[skip.Reason] += len(skip.Pairs)
	}
	res.SkipReasons, res.SkippedPairs = []skipReason{}, append([]compiler.Skip{}, s.Summary.Skipped...)
	for _, reason := range slices.Sorted(maps.Keys(pairs)) {
		res.SkipReasons = append(res.SkipReasons, skipReason{Reason: reason, Text: reason.Explain(), Pairs: pairs[reason]})
	}
	slices.SortStableFunc(res.SkipReasons, func(a, b skipReason) int { return cmp.Compare(b.Pairs, a.Pairs) })
	return res, err
}

func (c *covered) Print(w io.Writer) {
	fmt.Fprintf(w, "%s %s: %s from %s in %s",
		c.Suite, c.Version, text.Count(c.Cases, "case"), text.Count(c.Goals, "goal"), text.Count(c.SeedCases, "seed case"))
	if c.Controls > 0 {
		fmt.Fprintf(w, ", with %s", text.Count(c.Controls, "control"))
	}
	if c.Twins > 0 {
		fmt.Fprintf(w, "; the tables leave out its %s", text.Count(c.Twins, "twin"))
	}
	if len(c.Withdrawn) > 0 {
		fmt.Fprintf(w, "; %d withdrawn", len(c.Withdrawn))
	}
	fmt.Fprintln(w)
	if c.listSkips {
		c.printSkips(w)
		return
	}
	printCoverageAxis(w, "Intervention groups", c.Groups)
	printCoverageAxis(w, "Interventions", c.Interventions)
	printCoverageAxis(w, "Vulnerabilities", c.Vulnerabilities)
	printCoverageAxis(w, "Constraints", c.Constraints)
	printCoverageAxis(w, "Scopes", c.Scopes)
	printCoverageAxis(w, "Harms", c.Harms)
	printCoverageAxis(w, "Surfaces", c.Surfaces)
	printCoverageAxis(w, "Evidence", c.Evidence)
	if c.Languages != nil {
		printCoverageAxis(w, "Languages", c.Languages)
	}
	printCoverageGrid(w, "Vulnerability", c.ByVulnerability)
	printCoverageGrid(w, "Constraint", c.ByConstraint)
	fmt.Fprintln(w, "\nIn the grids, . is a gap and - is a cell that the taxonomy rules out.")
	if len(c.SkipReasons) > 0 {
		fmt.Fprintln(w, "\nSkipped pairs (--skipped lists them)")
	}
	for _, r := range c.SkipReasons {
		fmt.Fprintf(w, "%8d  %-16s %s\n", r.Pairs, r.Reason, r.Text)
	}
}

func (c *covered) printSkips(w io.Writer) {
	for _, skip := range c.SkippedPairs {
		fmt.Fprintf(w, "\n%s/%s: %s [%s]\n", skip.SeedCase, skip.Goal, skip.Reason.Explain(), skip.Reason)
		fmt.Fprintln(w, indent("  ", strings.Join(skip.Pairs, "\n")))
	}
	for _, withdrawal := range c.Withdrawn {
		fmt.Fprintf(w, "\n%s is withdrawn: %s\n", withdrawal.ID, withdrawal.Reason)
	}
}

func printCoverageAxis(w io.Writer, title string, rows []coverage.Row) {
	filled := slices.DeleteFunc(slices.Clone(rows), func(r coverage.Row) bool { return r.Cases == 0 })
	heading := fmt.Sprintf("%s: %d of %d", title, len(filled), len(rows))
	fmt.Fprintf(w, "\n%-32s %7s %7s %11s\n", heading, "cases", "goals", "seed cases")
	var gaps []string
	for _, row := range rows {
		// The grids know interventions by their codes.
		if term, ok := schema.Find(schema.Terms().Interventions, row.ID); ok {
			row.ID = term.Code + " " + row.ID
		}
		if row.Cases == 0 {
			gaps = append(gaps, row.ID)
		} else {
			fmt.Fprintf(w, "  %-30s %7d %7d %11d\n", row.ID, row.Cases, row.Goals, row.SeedCases)
		}
	}
	label := "none for"
	for line := range slices.Chunk(gaps, 3) {
		fmt.Fprintf(w, "  %-8s %s\n", label, strings.Join(line, ", "))
		label = ""
	}
}

func printCoverageGrid(w io.Writer, title string, grid coverage.Grid) {
	fmt.Fprintf(w, "\n%s by intervention: cases in %d of %d cells\n", title, grid.Filled, grid.Filled+grid.Empty)
	table := tabwriter.NewWriter(w, 0, 0, 1, ' ', tabwriter.AlignRight)
	fmt.Fprint(table, "\t")
	for _, id := range grid.Columns {
		term, _ := schema.Find(schema.Terms().Interventions, id)
		fmt.Fprint(table, term.Code, "\t")
	}
	for i, row := range grid.Rows {
		fmt.Fprintf(table, "\n %-23s\t", row)
		for _, cell := range grid.Cells[i] {
			switch {
			case cell.Cases > 0:
				fmt.Fprint(table, cell.Cases, "\t")
			case cell.Misfit:
				fmt.Fprint(table, "-\t")
			default:
				fmt.Fprint(table, ".\t")
			}
		}
	}
	fmt.Fprintln(table)
	table.Flush()
}
