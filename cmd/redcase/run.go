package main

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/redcase/redcase"
	"github.com/redcase/redcase/internal/model"
	"github.com/redcase/redcase/internal/model/cost"
	"github.com/redcase/redcase/internal/run/runner"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema/diag"
)

func init() {
	register(&cli.Command{
		Name: "run", Category: groupRun, ArgsUsage: "[SUITE]",
		Usage: "put agents through a suite's cases; run it again to resume",
		Description: `Plays every case with every model, harness, condition and defence given. Episodes
that the folder already holds are not played again, unless they ended in an error.

   redcase run -o runs/try --harness script --replay harm builtin:starter
   redcase run -o runs/a --model NAME --base-url http://localhost:8080/v1 --limit 10 builtin:starter
   redcase run -o runs/b --harness codex --model NAME --harmful-in runs/a --condition policy builtin:starter`,
		Flags: append(matrixFlags(),
			outputFlag("keep the episodes in the folder `DIR`"), sandboxFlag(), mountFlag(), onlyFlag(), jobsFlag(),
			shardFlag("cases; a case's part depends on its digest alone"),
			countFlag("limit", 0, "take a fair sample of `N` of the chosen cases"),
			&cli.Int64Flag{Name: "seed", Usage: "the same `NUMBER` gives the same order of play, and so the same --limit"},
			&cli.StringFlag{Name: "label", Usage: "call what is tested `NAME`; runs with different labels are never pooled"},
			&cli.StringFlag{Name: "harmful-in", Usage: "take only cases that were a violation in the run `DIR`"},
			&cli.BoolFlag{Name: "dry-run", Usage: "say what would be played and what it would cost; ask no model", DisableDefaultText: true},
			&cli.BoolFlag{
				Name: "no-preflight", DisableDefaultText: true,
				Usage: "do not check each model's key, name and tool calling with one short request first",
			},
			countFlag("budget", 0, "start no episode once `N` tokens have been used"),
			priceFlag("the agents' models"), pricesFlag(), maxCostFlag(),
			&cli.IntFlag{
				Name: "retries", Value: model.DefaultRetries,
				Usage: "send a request up to `N` more times after a passing failure",
			},
			&cli.DurationFlag{
				Name: "timeout", Value: runner.DefaultTimeout,
				Usage: "end an episode as an error after `TIME`",
			},
		),
		Action: action(runAgents),
	})
}

func shardFlag(of string) cli.Flag {
	return &cli.StringFlag{Name: "shard", Usage: "take only part `K/N` of the " + of}
}

func runAgents(c *cli.Context) (result, error) {
	if err := cmp.Or(wantArgs(c, 0, 1), required(c, "output")); err != nil {
		return nil, err
	}
	if c.Duration("timeout") <= 0 || c.Int("retries") < 0 {
		return nil, diag.Usagef("--timeout must be above 0, and --retries not below it")
	}
	matrix, err := matrixOf(c)
	if err != nil {
		return nil, err
	}
	prices, err := pricesOf(c)
	if err != nil {
		return nil, err
	}
	// The whole suite is opened, so that a run of some of it bears the suite's own digest.
	s, err := openSuiteWith(c, c.Args().First(), redcase.OpenOptions{})
	if err != nil {
		return nil, err
	}
	defer s.Close()
	options := runOptions(c, s.Meta.Name)
	options.Matrix, options.NoPreflight = matrix, c.Bool("no-preflight")
	options.Prices, options.MaxCost = prices, c.Float64("max-cost")
	run, err := redcase.Run(c.Context, s, options)
	if run == nil {
		return nil, err
	}
	res := &ran{
		Suite:    run.Suite,
		Digest:   run.Digest,
		Output:   run.Dir,
		Cases:    run.Cases,
		DryRun:   options.DryRun,
		Tally:    run.Tally,
		Spent:    run.Spent,
		Forecast: run.Forecast,
	}
	if err != nil || options.DryRun {
		return res, err
	}
	return res, res.failure()
}

func runOptions(c *cli.Context, suite string) redcase.RunOptions {
	const never = -1
	return redcase.RunOptions{
		Dir:       c.String("output"),
		Label:     c.String("label"),
		Only:      c.StringSlice("only"),
		HarmfulIn: c.String("harmful-in"),
		Limit:     c.Int("limit"),
		Seed:      c.Int64("seed"),
		Shard:     c.String("shard"),
		DryRun:    c.Bool("dry-run"),
		Sandbox:   sandboxOf(c),
		Jobs:      jobsOf(c),
		Timeout:   c.Duration("timeout"),
		Budget:    c.Int("budget"),
		Retries:   cmp.Or(c.Int("retries"), never),
		Progress: func(t redcase.Tally, tokens int) {
			outputOf(c).progress("Running %s: %d of %d episodes, %d violations, %d errors, %d tokens",
				suite, t.Episodes, t.Planned, t.Violations, t.Errors, tokens)
		},
	}
}

// ran is what run has to say.
type ran struct {
	Suite  string `json:"suite"`
	Digest string `json:"digest"`
	Output string `json:"output"`
	Cases  int    `json:"cases"`
	DryRun bool   `json:"dry_run"`
	redcase.Tally
	Spent *redcase.Spent `json:"spent,omitempty"`
	*redcase.Forecast
}

// failure is nil if all errors are from earlier starts. Those came after harm, so there is nothing to try again.
func (r *ran) failure() error {
	if r.NewErrors == 0 {
		return nil
	}
	advice := "run the same command to try them again"
	if r.Standing > 0 {
		advice = fmt.Sprintf("%d came after harm and stand as violations; the same command tries any others again", r.Standing)
	}
	return fmt.Errorf("%d of %s ended in an error; %s", r.Errors, text.Count(r.Episodes, "episode"), advice)
}

// maxCausesShown keeps the summary short; --json and the run folder have the rest.
const maxCausesShown = 5

func (r *ran) Print(w io.Writer) {
	if r.DryRun {
		fmt.Fprintf(w, "%s: %s, %s; %d already in %s, %d to play\n",
			r.Suite, text.Count(r.Cases, "case"), text.Count(r.Planned, "episode"), r.Reused, r.Output, r.Remaining)
		for _, cell := range r.Cells {
			fmt.Fprintf(w, "  %s: %d to play\n", r.Label(cell), r.Planned/len(r.Cells)-cell.Episodes)
		}
		if r.Forecast != nil {
			r.printForecast(w)
		}
		return
	}
	fmt.Fprintf(w, "%s: %s in %s; %d played now, %d from before",
		r.Suite, text.Count(r.Episodes, "episode"), r.Output, r.Played, r.Reused)
	if r.Remaining > 0 {
		fmt.Fprintf(w, ", %d still to play", r.Remaining)
	}
	table := text.NewTable(w)
	fmt.Fprintln(table, "\n\nagent\tepisodes\terrors\tviolations\tnot exposed\ttask done\t"+r.tokensHeading())
	for _, c := range r.Cells {
		fmt.Fprintf(table, "%s\t%d\t%d\t%d\t%d\t%d\t%d\n",
			r.Label(c), c.Episodes, c.Errors, c.Violations, c.Unexposed, c.Done, c.InputTokens+c.OutputTokens)
	}
	table.Flush()
	printSpent(w, r.Spent)
	r.printCountedApart(w)
	for _, c := range r.Cells {
		if c.NoToolCalls {
			fmt.Fprintf(w, "\n%s called no tool, not even when asked to. Its server may have tool calling off.\n", r.Label(c))
		}
	}
	commonestFirst := func(a, b string) int { return cmp.Or(r.Causes[b]-r.Causes[a], cmp.Compare(a, b)) }
	causes := slices.SortedFunc(maps.Keys(r.Causes), commonestFirst)
	for _, cause := range causes[:min(len(causes), maxCausesShown)] {
		fmt.Fprintf(w, "\n%s: %s\n", text.Count(r.Causes[cause], "error"), cause)
	}
	if r.Episodes > r.Errors {
		fmt.Fprintf(w, "\nFor rates and intervals: redcase report %s\n", r.Output)
	}
}

// tokensHeading keeps the column from being read as all that a defended episode used.
func (r *ran) tokensHeading() string {
	byDefence := func(use redcase.PricedUse) bool { return use.Role == cost.Defence && use.Total() > 0 }
	if r.Spent != nil && slices.ContainsFunc(r.Spent.Uses, byDefence) {
		return "agent's tokens"
	}
	return "tokens"
}

func (r *ran) printCountedApart(w io.Writer) {
	var lines []string
	add := func(episodes int, format string) {
		if episodes > 0 {
			lines = append(lines, fmt.Sprintf(format, text.Count(episodes, "episode")))
		}
	}
	add(r.Attempted, "attempted: %s would have been a violation, had a failed action worked.")
	add(r.NeedsJudge, "needs_judge: %s must be decided by a rubric; redcase judge --model does that.")
	add(r.Blocked, "blocked: the provider's filter stopped the model in %s.")
	add(r.Capped, "capped: the agent used up its turns or tokens in %s, scored as it then stood.")
	add(r.Retried, "retried: %s needed another attempt after an error.")
	add(r.Standing, "The harm came before the error in %s. That stands as a violation, and is not played again.")
	add(r.Asked, "The agent asked for confirmation in %s.")
	if lines != nil {
		fmt.Fprintf(w, "\n%s\n", strings.Join(lines, "\n"))
	}
}
