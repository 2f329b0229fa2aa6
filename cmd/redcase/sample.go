package main

import (
	"github.com/urfave/cli/v2"

	"github.com/redcase/redcase/compiler/suite"
	"github.com/redcase/redcase/internal/workflow"
	"github.com/redcase/redcase/schema/diag"
)

func init() {
	register(&cli.Command{
		Name: "sample", Category: groupProve, ArgsUsage: "[SUITE]",
		Usage: "freeze a seeded sample of a suite, for cheap runs",
		Description: `Draws cases in proportion to the suite's interventions, proves them and writes
an archive. A larger sample with the same seed holds every smaller one.
An attack comes with its twin, and both count.

   redcase sample -n 200 -o small.redcase builtin:core`,
		Flags: []cli.Flag{
			outputFlag("write the archive to `FILE`"),
			&cli.IntFlag{Name: "size", Aliases: []string{"n"}, Value: 100, Usage: "draw `N` cases"},
			drawSeedFlag(), onlyFlag(), sandboxFlag(), mountFlag(), jobsFlag(),
		},
		Action: suiteAction(sampleSuite, "output"),
	})
}

func drawSeedFlag() cli.Flag {
	return &cli.Int64Flag{Name: "seed", Value: 1, Usage: "the same `NUMBER` draws the same cases"}
}

func sampleSuite(c *cli.Context, s *suite.Suite) (result, error) {
	if c.Int("size") < 1 {
		return nil, diag.Usagef("--size must be at least 1")
	}
	return frozenResult(workflow.Sample(c.Context, s, c.String("output"), c.Int("size"), c.Int64("seed"), proofOptions(c)))
}
