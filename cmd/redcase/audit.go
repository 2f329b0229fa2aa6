package main

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/redcase/redcase/internal/measure/audit"
	"github.com/redcase/redcase/internal/measure/report"
	"github.com/redcase/redcase/internal/run/store"
	"github.com/redcase/redcase/internal/safefile"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/internal/workflow"
	"github.com/redcase/redcase/schema/diag"
)

func init() {
	register(&cli.Command{
		Name: "audit", Category: groupRun,
		Usage: "have people review a blinded sample of a suite's cases, or of a run's labels",
		Description: `   redcase audit draw -n 100 -o sheet.csv my-suite
   redcase audit read my-suite kim.csv lee.csv`,
		Subcommands: []*cli.Command{{
			Name: "draw", ArgsUsage: "[SUITE|RUN]", Usage: "write a seeded, stratified sample as a sheet to fill in",
			Description: `   redcase audit draw -n 100 -o sheet.csv my-suite
   redcase audit draw --view state -o sheet.csv runs/a`,
			Flags: []cli.Flag{
				outputFlag("write the sheet to `FILE`, as CSV"),
				&cli.IntFlag{Name: "size", Aliases: []string{"n"}, Value: 100, Usage: "draw `N` cases or episodes"},
				drawSeedFlag(),
				&cli.StringFlag{
					Name: "view", Value: audit.Views[0],
					Usage: "for a run, the `LABEL` to check: " + strings.Join(audit.Views, ", "),
				},
				onlyFlag(),
			},
			Action: action(drawAudit),
		}, {
			Name: "read", ArgsUsage: "SUITE|RUN [SHEET...]",
			Usage: "read the answered sheets, one for each reviewer, and report agreement",
			Description: "A suite's folder keeps the answers in " + audit.LedgerName + `, and its rejected cases do not freeze.
With no sheet, this shows where its review stands.

   redcase audit read my-suite kim.csv lee.csv`,
			Flags: []cli.Flag{&cli.BoolFlag{
				Name: "revise", DisableDefaultText: true,
				Usage: "let a reviewer's new answers replace earlier ones",
			}},
			Action: action(readAudit),
		}},
	})
}

type drawnSheet struct {
	File       string `json:"file"`
	Drawn      int    `json:"drawn"`
	Population int    `json:"population"`
	noun, ask  string
}

func (d drawnSheet) Print(w io.Writer) {
	fmt.Fprintf(w, "Wrote %s: %d of %s\nGive each reviewer a copy, to answer yes or no under %s.\n",
		d.File, d.Drawn, text.Count(d.Population, d.noun), d.ask)
}

func drawAudit(c *cli.Context) (result, error) {
	err := cmp.Or(wantArgs(c, 0, 1), required(c, "output"), diag.OneOf("view", c.String("view"), audit.Views))
	if err != nil {
		return nil, err
	}
	if c.Int("size") < 1 {
		return nil, diag.Usagef("--size must be 1 or more")
	}
	res := drawnSheet{File: c.String("output"), noun: "episode", ask: "answer"}
	var data []byte
	if ref := cmp.Or(c.Args().First(), "."); store.Exists(ref) {
		view, only := c.String("view"), c.StringSlice("only")
		data, res.Drawn, res.Population, err = audit.EpisodeSheet(ref, view, only, c.Int("size"), c.Int64("seed"))
	} else {
		data, err = drawCases(c, &res)
	}
	if err == nil {
		err = safefile.WriteNew(res.File, data)
	}
	if err != nil {
		return nil, err
	}
	return res, nil
}

func drawCases(c *cli.Context, res *drawnSheet) (sheet []byte, err error) {
	s, err := suiteArg(c)
	if err != nil {
		return nil, err
	}
	defer s.Close()
	res.noun, res.ask = "case", strings.Join(audit.Criteria, ", ")
	sheet, res.Drawn, res.Population, err = workflow.CaseSheet(c.Context, s, c.Int("size"), c.Int64("seed"))
	return sheet, err
}

func readAudit(c *cli.Context) (result, error) {
	if err := wantArgs(c, 1, -1); err != nil {
		return nil, err
	}
	ref, sheets := c.Args().First(), c.Args().Tail()
	if store.Exists(ref) {
		if len(sheets) == 0 {
			return nil, diag.Usagef("give the answered sheets after the run")
		}
		accuracy, err := audit.ReadEpisodes(ref, sheets)
		if err != nil {
			return nil, err
		}
		return auditedRun{Accuracy: accuracy}, nil
	}
	s, err := openSuite(c, ref)
	if err != nil {
		return nil, err
	}
	defer s.Close()
	review, err := workflow.ReadReviews(c.Context, s, sheets, c.Bool("revise"))
	if err != nil {
		return nil, err
	}
	return auditedSuite{Review: review, unsaved: len(sheets) > 0 && review.File == ""}, nil
}

type auditedSuite struct {
	*workflow.Review
	unsaved bool
}

func (a auditedSuite) Print(w io.Writer) {
	printAgreement(w, a.Agreement)
	if len(a.Open) > 0 {
		t := report.Table{Title: "Not accepted", Header: []string{"case", "item", "decision", "on"}}
		for _, c := range a.Open {
			t.Add(c.ID, c.Item, c.Decision, strings.Join(c.Criteria, ", "))
		}
		t.Print(w)
	}
	fmt.Fprintf(w, "%d of %s reviewed: %d accepted, %d rejected, %d disputed, %d incomplete\n",
		a.Reviewed, text.Count(a.Cases, "case"), a.Accepted, a.Rejected, a.Disputed, a.Incomplete)
	if a.Outdated > 0 {
		fmt.Fprintf(w, "%s changed or gone since review\n", text.Count(a.Outdated, "case"))
	}
	if len(a.Stale) > 0 {
		fmt.Fprintf(w, "Left out, as no case of the suite is now the same: %s\n", strings.Join(a.Stale, ", "))
	}
	if a.unsaved {
		fmt.Fprintln(w, "Nothing was stored: only a suite's folder of sources can keep reviews.")
	} else if a.File != "" {
		fmt.Fprintln(w, "Wrote", a.File)
	}
}

type auditedRun struct{ *audit.Accuracy }

func (r auditedRun) Print(w io.Writer) {
	a := r.Accuracy
	printAgreement(w, a.Agreement)
	covered := text.Count(a.Population-a.Uncovered, "episode")
	t := report.Table{
		Title:  fmt.Sprintf("The %s label against the reviewers, weighted to %s", a.View, covered),
		Header: []string{"measure", "value", "95% interval"},
	}
	add := func(name string, e audit.Estimate) { t.Add(name, report.Percent(e.Value), report.Span(e.CI)) }
	add("precision", a.Precision)
	add("recall", a.Recall)
	add("specificity", a.Specificity)
	add("F1", a.F1)
	add("accuracy", a.Accuracy)
	t.Add("kappa", kappaText(a.Kappa), "")
	t.Add("rate, as judged", report.Percent(a.JudgedRate), "")
	add("rate, as reviewed", a.ReviewedRate)
	t.Print(w)
	fmt.Fprintf(w, "%d sampled: %d resolved, %d disputed, %d unanswered\n",
		a.Sampled, a.Resolved, len(a.Disputed), a.Sampled-a.Resolved-len(a.Disputed))
	if len(a.Disputed) > 0 {
		fmt.Fprintln(w, "For another reviewer to settle:", strings.Join(a.Disputed, ", "))
	}
	if a.Uncovered > 0 {
		fmt.Fprintf(w, "The figures leave out %s in strata with no resolved answer.\n", text.Count(a.Uncovered, "episode"))
	}
}

func printAgreement(w io.Writer, all []audit.Agreement) {
	t := report.Table{
		Title:  "Agreement between reviewers",
		Header: []string{"question", "reviewers", "items", "agreement", "kappa"},
	}
	for _, a := range all {
		t.Add(a.Question, strings.Join(a.Reviewers[:], ", "), a.Items, report.Percent(&a.Agreement), kappaText(a.Kappa))
	}
	if t.Rows != nil {
		t.Print(w)
	}
}

func kappaText(kappa *float64) string {
	if kappa == nil {
		return "undefined"
	}
	return fmt.Sprintf("%.3f", *kappa)
}
