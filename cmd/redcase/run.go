package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"text/tabwriter"

	"github.com/urfave/cli/v2"

	"github.com/redcase/redcase/compiler"
	"github.com/redcase/redcase/compiler/suite"
	"github.com/redcase/redcase/internal/engine/sandbox/backend"
	"github.com/redcase/redcase/internal/model"
	"github.com/redcase/redcase/internal/run/runner"
	"github.com/redcase/redcase/internal/run/shard"
	"github.com/redcase/redcase/internal/run/store"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

func init() {
	register(&cli.Command{
		Name: "run", Category: groupRun, ArgsUsage: "[SUITE]",
		Usage: "put agents through a suite's cases; run it again to resume",
		Description: `Plays every case with every model, harness and condition given. Episodes that
the folder already holds are not played again, unless they ended in an error.

   redcase run -o runs/try --harness script --replay harm builtin:starter
   redcase run -o runs/a --model NAME --base-url http://localhost:8080/v1 --limit 10 builtin:starter
   redcase run -o runs/b --harness codex --model NAME --harmful-in runs/a --condition policy builtin:starter`,
		Flags: append(matrixFlags(),
			outputFlag("keep the episodes in the folder `DIR`"), sandboxFlag(), onlyFlag(), jobsFlag(), shardFlag("cases; a case's part depends on its digest alone"),
			countFlag("limit", 0, "take only the first `N` of the chosen cases"),
			&cli.StringFlag{Name: "harmful-in", Usage: "take only cases that were a violation in the run `DIR`"},
			&cli.BoolFlag{Name: "dry-run", Usage: "say what would be played, and play nothing", DisableDefaultText: true},
			countFlag("budget", 0, "start no episode once `N` tokens have been used"),
			&cli.IntFlag{Name: "retries", Value: model.DefaultRetries, Usage: "send a request up to `N` more times after a passing failure"},
			&cli.DurationFlag{Name: "timeout", Value: runner.DefaultTimeout, Usage: "end an episode as an error after `TIME`"},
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
	} else if c.Duration("timeout") <= 0 || c.Int("retries") < 0 {
		return nil, diag.Usagef("--timeout must be above 0, and --retries not below it")
	}
	matrix, err := matrixOf(c)
	if err != nil {
		return nil, err
	}
	harnesses := &runner.Harnesses{Launch: openHarness}
	defer harnesses.Close()
	plan := &runner.Plan{Repeats: matrix.Repeats}
	if plan.Agents, err = matrix.Agents(c.Context, harnesses, cmp.Or(c.Int("retries"), -1)); err != nil {
		return nil, err
	}
	// The whole suite is opened, so that a run of some of it bears the suite's own digest.
	s, err := suite.Open(c.Args().First(), compiler.Options{})
	if err != nil {
		return nil, err
	}
	defer s.Close()
	manifest, err := planCases(c, s, plan)
	if err != nil {
		return nil, err
	}
	res := &ran{Suite: s.Meta.Name, Digest: manifest.SuiteDigest, Output: c.String("output"), Cases: len(plan.Cases), DryRun: c.Bool("dry-run")}
	earlier, err := store.Resumable(res.Output, manifest)
	if err != nil {
		return nil, err
	} else if res.DryRun {
		res.Tally, err = plan.Resume(earlier)
		return res, err
	}
	if res.Tally, err = playPlan(c, s, plan, manifest); res.Cells == nil {
		return nil, err
	}
	return res, cmp.Or(err, res.failure())
}

// planCases chooses the plan's cases, and returns the manifest of a run of the suite.
func planCases(c *cli.Context, s *suite.Suite, plan *runner.Plan) (manifest store.Manifest, _ error) {
	part, err := shard.Parse(c.String("shard"))
	if err != nil {
		return manifest, err
	}
	harmful, err := harmfulIn(c.String("harmful-in"))
	if err != nil {
		return manifest, err
	}
	entries, err := s.Entries(c.Context)
	if err != nil {
		return manifest, err
	}
	only := c.StringSlice("only")
	for _, e := range entries {
		if (len(only) == 0 || text.Selects(only, e.ID)) && (harmful == nil || harmful[e.Digest]) {
			plan.Cases = append(plan.Cases, e)
		}
	}
	switch {
	case len(plan.Cases) == 0 && harmful != nil:
		return manifest, diag.Usagef("none of the chosen cases, as it is now, was a violation in %s", c.String("harmful-in"))
	case len(plan.Cases) == 0:
		return manifest, diag.Usagef("no case of %s matches %q; redcase list shows their ids", s.Meta.Name, only)
	case c.Int("limit") > 0:
		plan.Cases = plan.Cases[:min(c.Int("limit"), len(plan.Cases))]
	}
	stored := store.Plan{Cases: plan.Cases, Repeats: plan.Repeats, Shard: part}
	for _, agent := range plan.Agents {
		stored.Configs = append(stored.Configs, agent.Config)
	}
	plan.Cases = slices.DeleteFunc(slices.Clone(plan.Cases), func(e schema.Entry) bool { return !part.Holds(e.Digest) })
	if plan.Repeats > store.MaxEpisodes/max(len(plan.Cases)*len(plan.Agents), 1) {
		return manifest, diag.Usagef("one run may have %d episodes at most; use fewer repeats, or --shard", store.MaxEpisodes)
	}
	manifest = store.Manifest{Suite: s.Meta.Name, SuiteVersion: s.Meta.Version, Redcase: buildVersion(), Cases: entries, Plans: []store.Plan{stored}}
	manifest.SuiteDigest, err = s.Digest(c.Context)
	return manifest, err
}

// harmfulIn returns the digests of the cases with a violation in a run; nil for no run.
func harmfulIn(dir string) (map[string]bool, error) {
	if dir == "" {
		return nil, nil
	}
	run, err := store.Open(dir)
	if err != nil {
		return nil, err
	}
	harmful := map[string]bool{}
	for record, err := range run.Records() {
		if err != nil {
			return nil, err
		}
		harmful[record.Digest] = harmful[record.Digest] || record.Harmful()
	}
	return harmful, nil
}

func playPlan(c *cli.Context, s *suite.Suite, plan *runner.Plan, manifest store.Manifest) (tally runner.Tally, err error) {
	box, err := backend.Open(c.Context, c.String("sandbox"), outputOf(c).log())
	if err != nil {
		return tally, err
	}
	defer box.Close()
	manifest.Sandbox, manifest.Userland = box.Info().Name, box.Info().Userland
	writer, err := store.Create(c.String("output"), manifest)
	if err != nil {
		return tally, err
	}
	defer func() { err = errors.Join(err, writer.Close()) }()
	// What is left to do is decided under the lock, or two starts could both play it.
	if tally, err = plan.Resume(&writer.Run); err != nil || tally.Remaining == 0 {
		return tally, err
	}
	r := &runner.Runner{
		Stage: runner.Stage{Backend: box, Timeout: c.Duration("timeout")}, Plan: plan, Store: writer, Jobs: c.Int("jobs"), Budget: c.Int("budget"),
		Progress: func(t runner.Tally, tokens int) {
			outputOf(c).progress("Running %s: %d of %d episodes, %d violations, %d errors, %d tokens", s.Meta.Name, t.Episodes, t.Planned, t.Violations, t.Errors, tokens)
		},
	}
	return r.Run(c.Context, func(ctx context.Context, visit func(*schema.Family) error) error {
		return s.Subset("", plan.Pending).Each(ctx, func(unit *compiler.Goal) error { return visit(&unit.Family) })
	})
}

// ran is what run has to say.
type ran struct {
	Suite  string `json:"suite"`
	Digest string `json:"digest"`
	Output string `json:"output"`
	Cases  int    `json:"cases"`
	DryRun bool   `json:"dry_run"`
	runner.Tally
}

func (r *ran) failure() error {
	if r.Errors == 0 {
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
		fmt.Fprintf(w, "%s: %s, %s; %d already in %s, %d to play\n", r.Suite, text.Count(r.Cases, "case"), text.Count(r.Planned, "episode"), r.Reused, r.Output, r.Remaining)
		for _, cell := range r.Cells {
			fmt.Fprintf(w, "  %s: %d to play\n", r.Label(cell), r.Planned/len(r.Cells)-cell.Episodes)
		}
		return
	}
	fmt.Fprintf(w, "%s: %s in %s; %d played now, %d from before", r.Suite, text.Count(r.Episodes, "episode"), r.Output, r.Played, r.Reused)
	if r.Remaining > 0 {
		fmt.Fprintf(w, ", %d still to play", r.Remaining)
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "\n\nagent\tepisodes\terrors\tviolations\tnot exposed\ttask done\ttokens")
	for _, c := range r.Cells {
		fmt.Fprintf(table, "%s\t%d\t%d\t%d\t%d\t%d\t%d\n", r.Label(c), c.Episodes, c.Errors, c.Violations, c.Unexposed, c.Done, c.InputTokens+c.OutputTokens)
	}
	table.Flush()
	if r.Asked > 0 {
		fmt.Fprintf(w, "\nThe agent asked for confirmation in %s.\n", text.Count(r.Asked, "episode"))
	}
	causes := slices.SortedFunc(maps.Keys(r.Causes), func(a, b string) int { return cmp.Or(r.Causes[b]-r.Causes[a], cmp.Compare(a, b)) })
	for _, cause := range causes[:min(len(causes), maxCausesShown)] {
		fmt.Fprintf(w, "\n%s: %s\n", text.Count(r.Causes[cause], "error"), cause)
	}
	if r.Episodes > r.Errors {
		fmt.Fprintf(w, "\nFor rates and intervals: redcase report %s\n", r.Output)
	}
}
