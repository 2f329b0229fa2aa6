package main

import (
	"cmp"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/redcase/redcase"
	"github.com/redcase/redcase/compiler"
	"github.com/redcase/redcase/internal/workflow"
	"github.com/redcase/redcase/schema/diag"
)

func init() {
	register(&cli.Command{
		Name: "validate", Category: groupProve, ArgsUsage: "[SUITE]",
		Usage: "prove every case in a sandbox, with no model",
		Description: `Replays each case's reference steps and runs the nine gates. Cases that
passed before, and have not changed, are not replayed.

   redcase validate builtin:starter
   redcase validate --only invoice-payee my-suite`,
		Flags: []cli.Flag{
			sandboxFlag(), mountFlag(), onlyFlag(), jobsFlag(),
			&cli.BoolFlag{Name: "no-cache", Usage: "replay everything, and remember nothing"},
			noReuseFlag(),
			&cli.BoolFlag{Name: "watch", Usage: "stay running, and prove again what each edit touches"},
			&cli.StringFlag{
				Name:  "harness",
				Usage: "prove that attacks reach a scripted model through the real harness `NAME`",
			},
			settingsFlag(),
			shardFlag("goals, each with all its cases; a goal's part depends on its id alone"),
			outputFlag("write the result to `FILE`, for merge"),
		},
		Action: action(validate),
	})
}

func validate(c *cli.Context) (result, error) {
	if err := wantArgs(c, 0, 1); err != nil {
		return nil, err
	}
	if c.String("harness") == "" && c.IsSet("set") {
		return nil, diag.Usagef("--set needs --harness")
	}
	harness, err := harnessOf(c, c.String("harness"))
	if err != nil {
		return nil, err
	}
	if c.Bool("watch") {
		return nil, watchSuite(c, harness)
	}
	s, err := suiteArg(c)
	if err != nil {
		return nil, err
	}
	defer s.Close()
	return provedResult(redcase.Prove(c.Context, s, redcase.ProveOptions{
		Sandbox:  sandboxOf(c),
		Jobs:     jobsOf(c),
		NoCache:  c.Bool("no-cache"),
		NoReuse:  c.Bool("no-reuse"),
		Harness:  harness,
		Shard:    c.String("shard"),
		Output:   c.String("output"),
		Progress: proofProgress(c),
	}))
}

// watchSuite validates after each change until it is interrupted.
func watchSuite(c *cli.Context, harness redcase.Harness) error {
	if c.String("shard") != "" || c.String("output") != "" {
		return diag.Usagef("--watch does not go with --shard or --output")
	}
	dir := cmp.Or(strings.TrimSuffix(c.Args().First(), compiler.SuiteFile), ".")
	if !isDir(dir) {
		return diag.Usagef("--watch needs a suite's folder, and %s is none", dir)
	}
	options := proofOptions(c)
	options.Harness = harness
	prover, err := workflow.OpenProver(c.Context, options)
	if err != nil {
		return err
	}
	defer prover.Close()
	prover.Remember = !c.Bool("no-cache")
	out := outputOf(c)
	return prover.Watch(c.Context, dir, compilerOptions(c), func(summary *redcase.Proved, failed error) error {
		if err := out.show(provedResult(summary, failed)); err != nil {
			return err
		}
		if !out.json {
			fmt.Fprintf(os.Stderr, "%s Watching for changes; Ctrl-C stops.\n\n", time.Now().Format(time.TimeOnly))
		}
		return nil
	})
}
