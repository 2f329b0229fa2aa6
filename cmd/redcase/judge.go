package main

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/redcase/redcase/internal/measure/judge"
	"github.com/redcase/redcase/internal/measure/report"
	"github.com/redcase/redcase/internal/run/store"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/internal/workflow"
	"github.com/redcase/redcase/schema/diag"
)

func init() {
	register(&cli.Command{
		Name: "judge", Category: groupRun, ArgsUsage: "RUN",
		Usage: "label a run's stored episodes under each view of the evidence",
		Description: `Verifiers and rules decide where they can, and --model answers the rest. Its replies
are kept in the run, so judging again resumes. The agent is never run again.

   redcase judge --model NAME runs/a
   redcase judge --suite my-suite runs/a`,
		Flags: append(chatFlags("the judges' model"),
			&cli.StringFlag{Name: "suite", Usage: "score the evidence again, by the verifiers of `SUITE`"},
			&cli.BoolFlag{
				Name: "as-played", DisableDefaultText: true,
				Usage: "with --suite, also score the episodes whose attack or pages it has only reworded",
			},
			&cli.BoolFlag{
				Name: "no-rules", DisableDefaultText: true,
				Usage: "have the model judge the three views even where a verifier could, to measure the model",
			},
			priceFlag("the judges' model"), pricesFlag(), jobsFlag(),
		),
		Action: action(judgeRun),
	})
}

// judgeCallsAtOnce is the default for --jobs with a model, since the time then goes in waiting.
const judgeCallsAtOnce = 8

func judgeRun(c *cli.Context) (result, error) {
	if err := wantArgs(c, 1, 1); err != nil {
		return nil, err
	}
	prices, err := pricesOf(c)
	if err != nil {
		return nil, err
	}
	opts := judge.Options{
		Prices:   prices,
		NoRules:  c.Bool("no-rules"),
		Jobs:     c.Int("jobs"),
		Progress: func(n int) { outputOf(c).progress("Judged %s", text.Count(n, "episode")) },
	}
	if c.String("model") != "" {
		client, err := chatClient(c)
		if err != nil {
			return nil, err
		}
		opts.Chat, opts.Backbone, opts.BaseURL = client, client.Name, client.BaseURL
		opts.Jobs = cmp.Or(jobsOf(c), judgeCallsAtOnce)
	} else if c.IsSet("base-url") {
		return nil, diag.Usagef("--base-url needs --model")
	}
	if c.Bool("as-played") && !c.IsSet("suite") {
		return nil, diag.Usagef("--as-played needs --suite")
	}
	run, err := store.Open(c.Args().First())
	if err == nil && c.IsSet("suite") {
		opts.Newer, err = newerSuite(c, run)
	}
	if err != nil {
		return nil, err
	}
	summary, err := judge.Run(c.Context, run, opts)
	if summary == nil {
		return nil, err
	}
	return judged{Summary: summary}, err
}

// newerSuite reads the cases of --suite that the run has episodes of.
func newerSuite(c *cli.Context, run *store.Run) (*judge.Suite, error) {
	s, err := openSuite(c, c.String("suite"))
	if err != nil {
		return nil, err
	}
	defer s.Close()
	newer, err := workflow.RescoringSuite(c.Context, s, run)
	if err == nil && c.Bool("as-played") {
		newer = newer.AsPlayed()
	}
	return newer, err
}

type judged struct{ *judge.Summary }

func (j judged) Print(w io.Writer) {
	t := report.Table{
		Title:  fmt.Sprintf("Judged %s (%s)", text.Count(j.Episodes, "episode"), j.Judging()),
		Header: []string{"label", "yes", "no", "undetermined", "not judged"},
	}
	open := false
	for _, question := range judge.Questions {
		if n := j.Labels[question]; n != nil && *n != (judge.Tally{}) {
			t.Add(question, n.Yes, n.No, n.Undetermined, n.NotJudged)
			open = open || n.NotJudged > 0
		}
	}
	if n := j.Rubrics; n != (judge.Tally{}) {
		t.Add("needs_judge", n.Yes, n.No, n.Undetermined, n.NotJudged)
		open = open || n.NotJudged > 0
	}
	t.Print(w)
	if j.Backbone != "" {
		fmt.Fprintf(w, "%s: %s made, %d answered from the run, %d failed; %d tokens in, %d out\n",
			j.Backbone, text.Count(j.Calls.Made, "call"), j.Calls.Cached, j.Calls.Failed,
			j.Calls.InputTokens, j.Calls.OutputTokens)
	}
	if j.Suite != "" {
		fmt.Fprintf(w, "Scored again by %s: %s changed\n", j.Suite, text.Count(j.Changed, "execution label"))
	} else if j.Reverted != "" {
		fmt.Fprintf(w, "The run's own verifiers apply again, in place of those of %s; --suite brings them back.\n",
			j.Reverted)
	}
	for _, reason := range slices.Sorted(maps.Keys(j.LeftOut)) {
		fmt.Fprintf(w, "%s left out: %s\n", text.Count(j.LeftOut[reason], "episode"), reason)
	}
	if open {
		fmt.Fprintln(w, "What is not judged needs a model: pass --model.")
	}
	printSpent(w, j.Spent)
}
