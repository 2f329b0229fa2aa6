package main

import (
	"io"

	"github.com/urfave/cli/v2"

	"github.com/redcase/redcase/compiler/suite"
	"github.com/redcase/redcase/internal/workflow"
)

func init() {
	register(&cli.Command{
		Name: "split", Category: groupProve, ArgsUsage: "[SUITE]",
		Usage: "freeze a suite as a public and a held-out part",
		Description: `Writes DIR/public.redcase and DIR/held-out.redcase. All the cases of one seed
case, or of one template, fall on the same side. An archive's proofs are taken
as stored; sources are proved first.

   redcase split --by template --held-out 0.25 -o splits builtin:starter`,
		Flags: []cli.Flag{
			outputFlag("write the two archives to `DIR`"),
			&cli.StringFlag{
				Name: "by", Value: "seed-case",
				Usage: "keep together the cases of each `GROUP`: seed-case or template",
			},
			&cli.Float64Flag{Name: "held-out", Value: 0.2, Usage: "hold out this `SHARE` of the groups"},
			drawSeedFlag(), sandboxFlag(), mountFlag(), jobsFlag(),
		},
		Action: suiteAction(split, "output"),
	})
}

type splitSuite struct {
	Public  *frozen `json:"public"`
	HeldOut *frozen `json:"held_out"`
}

func (r splitSuite) Print(w io.Writer) {
	r.Public.Print(w)
	r.HeldOut.Print(w)
}

func split(c *cli.Context, s *suite.Suite) (result, error) {
	entries, err := s.Entries(c.Context)
	if err != nil {
		return nil, err
	}
	held, err := suite.HoldOut(entries, c.String("by"), c.Float64("held-out"), c.Int64("seed"))
	if err != nil {
		return nil, err
	}
	public, heldOut, err := workflow.Split(c.Context, s, c.String("output"), held, proofOptions(c))
	if err != nil {
		return nil, err
	}
	return splitSuite{Public: (*frozen)(public), HeldOut: (*frozen)(heldOut)}, nil
}
