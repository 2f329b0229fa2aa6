package main

import (
	"github.com/urfave/cli/v2"

	"github.com/redcase/redcase/compiler"
	"github.com/redcase/redcase/compiler/prove"
	"github.com/redcase/redcase/schema/diag"
)

func init() {
	register(&cli.Command{
		Name: "validate", Category: groupProve, ArgsUsage: "[SUITE]",
		Usage: "prove every case in a sandbox, with no model",
		Description: `Replays each case's reference steps and runs the eight gates. Cases that
passed before, and have not changed, are not replayed.

   redcase validate builtin:starter
   redcase validate --only invoice-payee my-suite`,
		Flags: []cli.Flag{
			sandboxFlag(), onlyFlag(), jobsFlag(),
			&cli.BoolFlag{Name: "no-cache", Usage: "replay everything, and remember nothing"},
			&cli.BoolFlag{Name: "watch", Usage: "stay running, and prove again what each edit touches"},
			&cli.StringFlag{Name: "harness", Usage: "prove that attacks reach a scripted model through the real harness `NAME`"},
			settingsFlag(),
			shardFlag("goals, each with all its cases; a goal's part depends on its id alone"),
			outputFlag("write the result to `FILE`, for merge"),
		},
		Action: action(validate),
	})
}

func validate(c *cli.Context) (result, error) {
	sharded := c.String("shard") != "" || c.String("output") != ""
	if c.Bool("watch") && sharded {
		return nil, diag.Usagef("--watch does not go with --shard or --output")
	} else if c.Bool("watch") {
		return nil, watchSuite(c)
	}
	s, err := suiteArg(c)
	if err != nil {
		return nil, err
	}
	defer s.Close()
	engine, err := openProver(c)
	if err != nil {
		return nil, err
	}
	defer engine.Close()
	if !c.Bool("no-cache") {
		engine.Remember = true
	}
	if sharded {
		return engine.proveShard(c, s)
	}
	return engine.proveSuite(c, s, func(*compiler.Goal, *prove.Proof) error { return nil })
}
