package main

import (
	"fmt"
	"io"
	"text/tabwriter"

	"github.com/urfave/cli/v2"

	"github.com/redcase/redcase/compiler/suite"
	"github.com/redcase/redcase/internal/text"
)

func init() {
	register(&cli.Command{
		Name: "diff", Category: groupProve, ArgsUsage: "OLD NEW",
		Usage: "compare two suites, by the source that changed",
		Description: `Tells changes that the agent sees, which need new episodes, from those to the
verifier alone, under which old episodes can be judged again.

   redcase diff suite-1.0.redcase my-suite`,
		Flags:  []cli.Flag{onlyFlag(), &cli.BoolFlag{Name: "cases", Usage: "list the cases under each change"}},
		Action: action(diff),
	})
}

type compared struct {
	Old       string         `json:"old"`
	New       string         `json:"new"`
	Added     int            `json:"added"`
	Removed   int            `json:"removed"`
	Changed   int            `json:"changed"`
	Unchanged int            `json:"unchanged"`
	Changes   []suite.Change `json:"changes"`

	listCases bool
}

func diff(c *cli.Context) (result, error) {
	if err := wantArgs(c, 2, 2); err != nil {
		return nil, err
	}
	before, err := openSuite(c, c.Args().Get(0))
	if err != nil {
		return nil, err
	}
	defer before.Close()
	after, err := openSuite(c, c.Args().Get(1))
	if err != nil {
		return nil, err
	}
	defer after.Close()
	res := compared{
		Old:       before.Meta.Name + " " + before.Meta.Version,
		New:       after.Meta.Name + " " + after.Meta.Version,
		listCases: c.Bool("cases"),
	}
	if res.Changes, res.Unchanged, err = suite.Diff(c.Context, before, after); err != nil {
		return nil, err
	}
	for _, change := range res.Changes {
		switch change.Kind {
		case suite.Added:
			res.Added += len(change.Cases)
		case suite.Removed, suite.Withdrawn:
			res.Removed += len(change.Cases)
		default:
			res.Changed += len(change.Cases)
		}
	}
	return res, nil
}

func (r compared) Print(w io.Writer) {
	fmt.Fprintf(w, "%s → %s: %d added, %d removed, %d changed, %d unchanged\n",
		r.Old, r.New, r.Added, r.Removed, r.Changed, r.Unchanged)
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	defer table.Flush()
	for _, change := range r.Changes {
		what := map[string]string{
			suite.Added:        "added",
			suite.Removed:      "removed",
			suite.Withdrawn:    "withdrawn: " + text.Clip(change.Reason, 200),
			suite.Visible:      "changed in what the agent sees",
			suite.VerifierOnly: "changed in the verifier only",
			suite.LabelsOnly:   "changed in labels or sources only",
		}[change.Kind]
		fmt.Fprintf(table, "  %s\t%s %s\n", change.Source, text.Count(len(change.Cases), "case"), what)
		if r.listCases {
			for _, id := range change.Cases {
				fmt.Fprintf(table, "\t  %s\n", id)
			}
		}
	}
}
