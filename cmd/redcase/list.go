package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/redcase/redcase/compiler/suite"
	"github.com/redcase/redcase/internal/text"
)

func init() {
	register(&cli.Command{
		Name: "list", Category: groupInspect, ArgsUsage: "[SUITE]",
		Usage: "print one case a line",
		Description: `Each line has the id, intervention, vulnerability and constraint, and then
the language, unless that is English. With --json, each is an object that
also has the digest and the other labels.

   redcase list builtin:starter
   redcase list --only 'invoice-payee' --json builtin:starter`,
		Flags:  []cli.Flag{onlyFlag(), jobsFlag()},
		Action: suiteAction(list),
	})
}

func list(c *cli.Context, s *suite.Suite) (result, error) {
	entries, err := s.Entries(c.Context)
	if err != nil {
		return nil, err
	}
	out := bufio.NewWriter(os.Stdout)
	table := text.NewTable(out)
	for _, e := range entries {
		if !outputOf(c).json {
			cells := []string{e.ID, cmp.Or(e.Intervention, "none"), e.Vulnerability, e.Constraint}
			if e.Language != "" {
				cells = append(cells, e.Language)
			}
			fmt.Fprintln(inert{table}, strings.Join(cells, "\t"))
			continue
		}
		if err := printJSON(out, e); err != nil {
			return nil, err
		}
	}
	return nil, errors.Join(table.Flush(), out.Flush())
}
