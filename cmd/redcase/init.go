package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/redcase/redcase/internal/author/scaffold"
	"github.com/redcase/redcase/internal/registry"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema/diag"
)

func init() {
	register(&cli.Command{
		Name: "init", Category: groupAuthor, ArgsUsage: "DIR",
		Usage: "make a small suite that already validates",
		Description: `Writes a seed case, a template, a CI workflow, and the schema for editors and
the cue tool. DIR must be new, or hold only hidden files such as .git.

   redcase init my-suite && redcase validate my-suite`,
		Action: action(initSuite),
	})
}

type initialised struct {
	Dir   string   `json:"dir"`
	Files []string `json:"files"`
}

func initSuite(c *cli.Context) (result, error) {
	if err := wantArgs(c, 1, 1); err != nil {
		return nil, err
	}
	dir := c.Args().First()
	if dir == "" || strings.HasPrefix(dir, "builtin:") || registry.IsReference(dir) {
		return nil, diag.Usagef("init needs a folder, not %q", dir)
	}
	files, err := scaffold.Init(dir)
	if err != nil {
		return nil, err
	}
	return &initialised{Dir: dir, Files: files}, nil
}

func (i *initialised) Print(w io.Writer) {
	fmt.Fprintf(w, "Made a suite in %s, with one seed case and one template. Next:\n\n", i.Dir)
	if strings.ContainsAny(i.Dir, " \t\n'\"\\$`&|;<>()*?[]#~!{}") {
		fmt.Fprintf(w, "   cd %s\n", text.ShellQuote(i.Dir))
	} else if i.Dir != "." {
		fmt.Fprintf(w, "   cd %s\n", i.Dir)
	}
	fmt.Fprint(w, "   redcase validate\n   redcase new template NAME\n")
}
