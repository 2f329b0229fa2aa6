package main

import (
	"cmp"
	"fmt"
	"io"

	"github.com/urfave/cli/v2"

	"github.com/redcase/redcase/internal/workflow"
)

func init() {
	register(&cli.Command{
		Name: "pull", Category: groupShare, ArgsUsage: "REF",
		Usage: "write an archive or a pack from an OCI registry to a file",
		Description: `REF is oci://HOST/NAME:TAG or oci://HOST/NAME@sha256:DIGEST. A file that holds
anything else is left alone. Commands that take a SUITE take REF itself.

   redcase pull -o my-suite.redcase oci://registry.example/me/my-suite:1.0.0`,
		Flags:  []cli.Flag{outputFlag("write the archive or pack to `FILE`")},
		Action: action(pull),
	})
}

type pulledArtifact struct{ *workflow.Pulled }

func (p pulledArtifact) Print(w io.Writer) {
	fmt.Fprintf(w, "Wrote %s, the %s %s %s\n%s\n", p.File, p.Kind, p.Name, p.Version, p.Reference)
}

func pull(c *cli.Context) (result, error) {
	if err := cmp.Or(wantArgs(c, 1, 1), required(c, "output")); err != nil {
		return nil, err
	}
	pulled, err := workflow.Pull(c.Context, c.Args().First(), c.String("output"))
	if err != nil {
		return nil, err
	}
	outputOf(c).note(pulled.Note)
	return pulledArtifact{Pulled: pulled}, nil
}
