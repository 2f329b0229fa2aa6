package main

import (
	"fmt"
	"io"

	"github.com/urfave/cli/v2"

	"github.com/redcase/redcase/compiler"
	"github.com/redcase/redcase/compiler/suite"
	"github.com/redcase/redcase/internal/safefile"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema"
)

func init() {
	register(&cli.Command{
		Name: "compile", Category: groupProve, ArgsUsage: "[SUITE]",
		Usage: "write each case's bundle, without proving it",
		Description: `Writes DIR/ID.json for each case, holding its task, seed, attack and verifier.
The file's SHA-256 is the case's digest. DIR/index.jsonl lists them.

   redcase compile -o bundles builtin:starter`,
		Flags: []cli.Flag{
			outputFlag("write the bundles to `DIR`"), onlyFlag(), jobsFlag(),
			&cli.BoolFlag{Name: "no-cache", Usage: "compile everything, and remember nothing"},
		},
		Action: suiteAction(compile, "output"),
	})
}

type compiled struct {
	Cases  int    `json:"cases"`
	Digest string `json:"digest"`
	Dir    string `json:"dir"`
}

func (r compiled) Print(w io.Writer) {
	fmt.Fprintf(w, "Wrote %s to %s\nDigest %s\n", text.Count(r.Cases, "case"), r.Dir, r.Digest)
}

// indexLine carries the marker, which a bundle cannot: its bytes are its digest.
type indexLine struct {
	schema.Entry
	Marker string `json:"marker,omitempty"`
}

func compile(c *cli.Context, s *suite.Suite) (result, error) {
	res, digester := compiled{Dir: c.String("output")}, schema.NewDigester()
	markers := s.Meta.Markers().String()
	err := safefile.Generate(res.Dir, func(dir *safefile.Dir) error {
		return dir.Stream("index.jsonl", 0o666, func(index io.Writer) error {
			return s.Each(c.Context, func(goal *compiler.Goal) error {
				outputOf(c).progress("Compiling %s: %d cases", s.Meta.Name, res.Cases)
				return goal.Encode(func(i int, bundle []byte) error {
					entry := goal.Cases[i].Entry
					res.Cases++
					digester.Add(entry)
					if err := printJSON(index, indexLine{Entry: entry, Marker: markers}); err != nil {
						return err
					}
					return dir.WriteFile(entry.ID+".json", bundle)
				})
			})
		})
	})
	if err != nil {
		return nil, err
	}
	res.Digest = digester.Digest()
	return res, nil
}
