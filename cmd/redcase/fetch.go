package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/urfave/cli/v2"

	"github.com/redcase/redcase/compiler"
	"github.com/redcase/redcase/internal/registry"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema/diag"
)

func init() {
	register(&cli.Command{
		Name: "fetch", Category: groupAuthor, ArgsUsage: "[SUITE]",
		Usage: "fetch the packs that suite.cue requires, and pin them in the lock",
		Description: `No other command fetches a pack. One that suite.lock pins must still have the
same contents, unless you give --update. Commit the lock file afterwards.

   redcase fetch my-suite
   redcase fetch --update my-suite`,
		Flags: []cli.Flag{
			&cli.BoolFlag{Name: "update", Usage: "ask the registries again, and accept packs that have changed"},
			&cli.StringSliceFlag{Name: "only", Usage: "with --update, leave all but the pack `NAME` as pinned; may be repeated"},
		},
		Action: action(fetch),
	})
}

type fetched struct {
	Packs []compiler.Fetched `json:"packs"`
}

func fetch(c *cli.Context) (result, error) {
	if err := wantArgs(c, 0, 1); err != nil {
		return nil, err
	}
	ref := c.Args().First()
	if filepath.Base(ref) == compiler.SuiteFile {
		ref = filepath.Dir(ref)
	}
	if info, err := os.Stat(ref); registry.IsReference(ref) || err == nil && !info.IsDir() {
		return nil, diag.Usagef("fetch needs a suite's folder; an archive is complete, and redcase pull fetches one")
	}
	pull := func(ctx context.Context, address string, fresh bool) ([]byte, error) {
		outputOf(c).progress("Fetching %s", address)
		pulled, err := registry.Pull(ctx, address, registry.Pack)
		if err != nil {
			return nil, err
		}
		// What the tag last named here could be older than the pin.
		if pulled.Offline && fresh {
			return nil, fmt.Errorf("--update must ask %s, which cannot be reached; --only NAME updates another pack alone",
				pulled.Ref.Host)
		}
		outputOf(c).note(pulled.Note)
		return os.ReadFile(pulled.Path)
	}
	options := compiler.FetchOptions{Pull: pull, Update: c.Bool("update"), Only: c.StringSlice("only")}
	if len(options.Only) > 0 && !options.Update {
		return nil, diag.Usagef("--only chooses what --update updates; without that, every pack is fetched as it is pinned")
	}
	packs, err := compiler.Fetch(c.Context, ref, options)
	if err != nil {
		return nil, err
	}
	return fetched{Packs: packs}, nil
}

func (f fetched) Print(w io.Writer) {
	pinned := 0
	for _, p := range f.Packs {
		if p.Status == compiler.PinRemoved {
			fmt.Fprintf(w, "%-9s  %s %s\n", p.Status, p.Name, p.Version)
			continue
		}
		fmt.Fprintf(w, "%-9s  %s %s (%s) %s\n", p.Status, p.Name, p.Version, p.License, p.Digest)
		pinned++
	}
	fmt.Fprintf(w, "%s pinned\n", text.Count(pinned, "pack"))
}
