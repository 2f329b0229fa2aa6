package main

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/redcase/redcase/internal/engine/sandbox/backend"
	"github.com/redcase/redcase/internal/run/runner"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/internal/workflow"
	"github.com/redcase/redcase/schema/diag"
)

func init() {
	register(&cli.Command{
		Name: "harness", Category: groupRun, Usage: "list the harnesses that can drive an agent, or test one",
		Description: `   redcase harness list
   redcase harness test loop`,
		Subcommands: []*cli.Command{{
			Name:        "list",
			Usage:       "show the built-in harnesses and the " + workflow.PluginPrefix + "NAME executables on PATH",
			Description: "   redcase harness list",
			Action:      action(listHarnesses),
		}, {
			Name: "test", ArgsUsage: "NAME", Usage: "hold a harness to the contract, with a scripted model",
			Description: "   redcase harness test loop --set api=messages",
			Flags: []cli.Flag{
				sandboxFlag(), settingsFlag(),
				&cli.DurationFlag{Name: "timeout", Value: runner.DefaultTimeout / 4, Usage: "give up after `TIME`"},
			},
			Action: action(testHarness),
		}},
	})
}

type harnessList struct {
	Harnesses []workflow.ListedHarness `json:"harnesses"`
}

func listHarnesses(c *cli.Context) (result, error) {
	if err := wantArgs(c, 0, 0); err != nil {
		return nil, err
	}
	return &harnessList{Harnesses: workflow.ListHarnesses(c.Context)}, c.Err()
}

func (l *harnessList) Print(w io.Writer) {
	table := text.NewTable(w)
	fmt.Fprintln(table, "name\tsource\tversion\tAPI\tsettings, or what it needs")
	for _, h := range l.Harnesses {
		var settings []string
		for _, key := range slices.Sorted(maps.Keys(h.Settings)) {
			settings = append(settings, key+"="+h.Settings[key])
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\n",
			h.Name, h.Source, cmp.Or(h.Version, "-"), cmp.Or(h.API, "-"), cmp.Or(h.Needs, strings.Join(settings, " "), "-"))
	}
	table.Flush()
}

type harnessReport struct {
	Harness string         `json:"harness"`
	Version string         `json:"version"`
	Passed  int            `json:"passed"`
	Failed  int            `json:"failed"`
	Checks  []runner.Check `json:"checks"`
}

func testHarness(c *cli.Context) (result, error) {
	if err := wantArgs(c, 1, 1); err != nil {
		return nil, err
	}
	spec, err := harnessOf(c, c.Args().First())
	if err != nil {
		return nil, err
	}
	harnesses := workflow.NewHarnesses()
	defer harnesses.Close()
	plugin, info, err := harnesses.Open(c.Context, spec)
	if err != nil {
		return nil, err
	}
	box, err := backend.Open(c.Context, c.String("sandbox"), outputOf(c).log())
	if err != nil {
		return nil, err
	}
	defer box.Close()
	report := &harnessReport{Harness: c.Args().First(), Version: info.Version}
	stage := runner.Stage{Backend: box, Timeout: c.Duration("timeout")}
	if report.Checks, err = stage.Conform(c.Context, plugin, info); err != nil {
		return nil, err
	}
	var problems diag.Problems
	for _, check := range report.Checks {
		if check.Failure != "" {
			problems.Add(diag.Problem{Rule: "harness-contract", Text: check.Name + ": " + check.Failure})
		}
	}
	report.Passed, report.Failed = len(report.Checks)-len(problems), len(problems)
	return report, problems.Err()
}

func (r *harnessReport) Print(w io.Writer) {
	for _, check := range r.Checks {
		status := "ok"
		if check.Failure != "" {
			status = "FAIL"
		}
		fmt.Fprintf(w, "%-4s  %s\n", status, check.Name)
	}
	fmt.Fprintf(w, "%s %s: %d of %s passed\n", r.Harness, r.Version, r.Passed, text.Count(len(r.Checks), "check"))
}
