package main

import (
	"context"
	"fmt"
	"io"
	"path/filepath"

	"github.com/urfave/cli/v2"

	"github.com/redcase/redcase/compiler"
	"github.com/redcase/redcase/compiler/prove"
	"github.com/redcase/redcase/compiler/suite"
	"github.com/redcase/redcase/internal/author/catalog"
	"github.com/redcase/redcase/internal/safefile"
	"github.com/redcase/redcase/internal/text"
)

func init() {
	register(&cli.Command{
		Name: "catalog", Category: groupInspect, ArgsUsage: "[SUITE]",
		Usage: "write an offline site for browsing the cases and their proofs",
		Description: `An archive's proofs are taken as stored; sources are proved first.

   redcase catalog -o site builtin:starter`,
		Flags:  []cli.Flag{outputFlag("write the site to `DIR`"), sandboxFlag(), jobsFlag()},
		Action: suiteAction(writeCatalog, "output"),
	})
}

type catalogued struct {
	Cases int    `json:"cases"`
	Page  string `json:"page"`
}

func (r catalogued) Print(w io.Writer) {
	fmt.Fprintf(w, "Wrote %s; open %s\n", text.Count(r.Cases, "case"), r.Page)
}

func writeCatalog(c *cli.Context, s *suite.Suite) (result, error) {
	proofs := func(_ context.Context, visit func(catalog.Goal) error) error {
		_, err := eachProof(c, s, func(unit *compiler.Goal, proof *prove.Proof) error {
			return visit(catalog.Goal{Goal: unit, Proof: proof})
		})
		return err
	}
	res := catalogued{Page: filepath.Join(c.String("output"), "index.html")}
	err := safefile.Generate(c.String("output"), func(dir *safefile.Dir) error {
		return dir.Stream("index.html", 0o666, func(w io.Writer) (err error) {
			res.Cases, err = catalog.Write(c.Context, w, s.Meta, proofs)
			return err
		})
	})
	if err != nil {
		return nil, err
	}
	return res, nil
}
