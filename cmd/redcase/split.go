package main

import (
	"io"
	"path/filepath"

	"github.com/urfave/cli/v2"

	"github.com/redcase/redcase/compiler"
	"github.com/redcase/redcase/compiler/freeze"
	"github.com/redcase/redcase/compiler/prove"
	"github.com/redcase/redcase/compiler/suite"
	"github.com/redcase/redcase/internal/safefile"
	"github.com/redcase/redcase/schema"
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
			&cli.StringFlag{Name: "by", Value: "seed-case", Usage: "keep together the cases of each `GROUP`: seed-case or template"},
			&cli.Float64Flag{Name: "held-out", Value: 0.2, Usage: "hold out this `SHARE` of the groups"},
			drawSeedFlag(), sandboxFlag(), jobsFlag(),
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
	if err := s.CheckReviews(c.Context); err != nil {
		return nil, err
	}
	var res splitSuite
	// Both parts appear at once: one left from another draw could share cases with the other.
	err = safefile.Generate(c.String("output"), func(dir *safefile.Dir) error {
		part := func(name string, keep func(schema.Entry) bool) (*frozen, error) {
			part := &frozen{File: filepath.Join(c.String("output"), name+".redcase")}
			return part, dir.Stream(name+".redcase", 0o666, func(out io.Writer) (err error) {
				subset := s.Subset(name, keep)
				archive := freeze.NewWriter(out, subset.Meta)
				part.proved, err = eachProof(c, subset, func(unit *compiler.Goal, proof *prove.Proof) error { return archive.Take(s.Frozen, unit, proof) })
				if err == nil {
					part.Digest, err = archive.Close()
				}
				return err
			})
		}
		if res.Public, err = part("public", func(e schema.Entry) bool { return !held(e) }); err != nil {
			return err
		}
		res.HeldOut, err = part("held-out", held)
		return err
	})
	if err != nil {
		return nil, err
	}
	return res, nil
}
