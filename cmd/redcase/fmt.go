package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/urfave/cli/v2"

	"github.com/redcase/redcase/compiler"
	"github.com/redcase/redcase/internal/safefile"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema/diag"
)

func init() {
	register(&cli.Command{
		Name: "fmt", Category: groupAuthor, ArgsUsage: "[PATH...]",
		Usage: "format CUE and Jsonnet files",
		Description: `Rewrites the files, or those under the folders (default: the current one),
in the layout of cue fmt and jsonnetfmt. No digest changes.

   redcase fmt --check my-suite`,
		Flags:  []cli.Flag{&cli.BoolFlag{Name: "check", Usage: "change nothing, and fail if a file would change"}},
		Action: action(formatFiles),
	})
}

type formatted struct {
	Files   int      `json:"files"`
	Changed []string `json:"changed"`
	check   bool
}

func formatFiles(c *cli.Context) (result, error) {
	paths := c.Args().Slice()
	if len(paths) == 0 {
		paths = []string{"."}
	}
	res := &formatted{Changed: []string{}, check: c.Bool("check")}
	var stale diag.Problems
	var err error
	res.Files, err = compiler.Format(c.Context, paths, func(name string, data []byte) error {
		res.Changed = append(res.Changed, name)
		if !res.check {
			return rewriteSource(name, data)
		}
		problem := diag.Faultf(name, "unformatted", "is not formatted")
		problem.Hint = "run redcase fmt"
		stale.Add(problem)
		return nil
	})
	if err != nil && diag.Of(err) == nil {
		return nil, err
	}
	return res, append(stale, diag.Of(err)...).Err()
}

// rewriteSource keeps a file's mode, and a link a link.
func rewriteSource(name string, data []byte) error {
	name, err := filepath.EvalSymlinks(name)
	if err != nil {
		return err
	}
	info, err := os.Stat(name)
	if err != nil {
		return err
	}
	if err := safefile.WriteBytes(name, data); err != nil {
		return err
	}
	return os.Chmod(name, info.Mode())
}

func (f *formatted) Print(w io.Writer) {
	if f.check {
		fmt.Fprintf(w, "%s checked, %d to format\n", text.Count(f.Files, "file"), len(f.Changed))
		return
	}
	for _, name := range f.Changed {
		fmt.Fprintln(w, name)
	}
	fmt.Fprintf(w, "%s checked, %d formatted\n", text.Count(f.Files, "file"), len(f.Changed))
}
