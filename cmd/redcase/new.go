package main

import (
	"fmt"
	"io"

	"github.com/urfave/cli/v2"

	"github.com/redcase/redcase/compiler"
	"github.com/redcase/redcase/internal/author/scaffold"
	"github.com/redcase/redcase/internal/registry"
	"github.com/redcase/redcase/schema/diag"
)

func init() {
	register(&cli.Command{
		Name: "new", Category: groupAuthor,
		Usage:       "add a seed case or a template that already validates",
		Description: "   redcase new seed late-fee my-suite",
		Subcommands: []*cli.Command{{
			Name: "seed", ArgsUsage: "NAME [SUITE]", Usage: "write seeds/NAME.cue",
			Description: "   redcase new seed late-fee --format yaml",
			Flags: []cli.Flag{&cli.StringFlag{
				Name: "format", Value: "cue",
				Usage: "write it in `FORMAT`: cue, yaml or json",
			}},
			Action: newSource(func(c *cli.Context, src *compiler.Source) (string, error) {
				return scaffold.Seed(c.Context, src, c.Args().First(), c.String("format"))
			}),
		}, {
			Name: "template", ArgsUsage: "NAME [SUITE]", Usage: "write templates/NAME.jsonnet",
			Description: "   redcase new template footnote my-suite",
			Flags: []cli.Flag{&cli.BoolFlag{
				Name:  "places",
				Usage: "write one that fills two slots in each case: a message that points at a file",
			}},
			Action: newSource(func(c *cli.Context, src *compiler.Source) (string, error) {
				return scaffold.Template(c.Context, src, c.Args().First(), c.Bool("places"))
			}),
		}},
	})
}

type scaffolded struct {
	File string `json:"file"`
}

func newSource(write func(*cli.Context, *compiler.Source) (string, error)) cli.ActionFunc {
	return action(func(c *cli.Context) (result, error) {
		if err := wantArgs(c, 1, 2); err != nil {
			return nil, err
		}
		if registry.IsReference(c.Args().Get(1)) {
			return nil, diag.Usagef("new writes into a suite's folder, and what is in a registry cannot change")
		}
		src, err := compiler.OpenWithoutPacks(c.Args().Get(1))
		if err != nil {
			return nil, err
		}
		file, err := write(c, src)
		if err != nil {
			return nil, err
		}
		return &scaffolded{File: file}, nil
	})
}

func (s *scaffolded) Print(w io.Writer) {
	fmt.Fprintf(w, "Wrote %s. It passes as it is; make it yours, and run redcase validate.\n", s.File)
}
