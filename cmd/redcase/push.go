package main

import (
	"fmt"
	"io"

	"github.com/urfave/cli/v2"

	"github.com/redcase/redcase/internal/workflow"
)

func init() {
	register(&cli.Command{
		Name: "push", Category: groupShare, ArgsUsage: "FILE oci://HOST/NAME:TAG",
		Usage: "publish an archive or a pack in an OCI registry",
		Description: `FILE is an archive, a pack's file, or a suite's folder to publish as a pack.
It is checked first, and sent with Docker's stored login. A tag that names
other contents is refused. The last line printed is the reference by digest.

   redcase push my-suite.redcase oci://registry.example/me/my-suite:1.0.0
   redcase push my-pack oci://registry.example/me/my-pack:1.0.0`,
		Action: action(push),
	})
}

type pushedArtifact struct{ *workflow.Pushed }

func (p pushedArtifact) Print(w io.Writer) {
	if p.Existed {
		fmt.Fprintf(w, "The tag already names this %s, %s %s\n", p.Kind, p.Name, p.Version)
	} else {
		fmt.Fprintf(w, "Pushed the %s %s %s\n", p.Kind, p.Name, p.Version)
	}
	fmt.Fprintln(w, p.Reference)
}

func push(c *cli.Context) (result, error) {
	if err := wantArgs(c, 2, 2); err != nil {
		return nil, err
	}
	pushed, err := workflow.Push(c.Context, c.Args().Get(0), c.Args().Get(1))
	if err != nil {
		return nil, err
	}
	return pushedArtifact{Pushed: pushed}, nil
}
