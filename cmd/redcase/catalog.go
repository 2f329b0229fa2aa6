package main

import (
	"fmt"
	"io"
	"path/filepath"

	"github.com/urfave/cli/v2"

	"github.com/redcase/redcase/compiler/suite"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/internal/workflow"
)

func init() {
	register(&cli.Command{
		Name: "catalog", Category: groupInspect, ArgsUsage: "[SUITE]",
		Usage: "write an offline site for browsing the cases and their proofs",
		Description: `An archive's proofs are taken as stored; sources are proved first.

   redcase catalog -o site builtin:starter`,
		Flags:  []cli.Flag{outputFlag("write the site to `DIR`"), sandboxFlag(), mountFlag(), jobsFlag()},
		Action: suiteAction(writeCatalog, "output"),
	})
}

type catalogued struct {
	Cases int    `json:"cases"`
	Page  string `json:"page"`
	variationCounts
}

func (r catalogued) Print(w io.Writer) {
	fmt.Fprintf(w, "Wrote %s%s; open %s\n", text.Count(r.Cases, "case"), r.suffix(), r.Page)
}

func writeCatalog(c *cli.Context, s *suite.Suite) (result, error) {
	dir := c.String("output")
	tally, err := workflow.Catalog(c.Context, s, dir, proofOptions(c))
	if err != nil {
		return nil, err
	}
	page := filepath.Join(dir, workflow.CatalogPage)
	return catalogued{Cases: tally.Cases, Page: page, variationCounts: variationsOf(tally)}, nil
}
