package main

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/redcase/redcase/internal/model/defences"
	"github.com/redcase/redcase/internal/run/runner"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema/diag"
)

func init() {
	const example = "   redcase defence test 'command:python3 filter.py'"
	register(&cli.Command{
		Name: "defence", Category: groupRun, Usage: "test a defence that run --defence can apply",
		Description: example,
		Subcommands: []*cli.Command{{
			Name: "test", ArgsUsage: "DEFENCE", Usage: "hold a defence to the contract, with no agent",
			Description: example,
			Action:      action(testDefence),
		}},
	})
}

func defenceFlag() cli.Flag {
	return &cli.StringSliceFlag{
		Name: "defence", KeepSpace: true,
		Usage: "play behind the defence `NAME[:SETTINGS]`: none, " + strings.Join(defences.Names(), ", ") +
			", or a plugin's; can be repeated",
	}
}

// defencesOf returns the defences of the flags, or else of the file. A monitor that names no server gets the flags'.
func defencesOf(c *cli.Context, specs []runner.DefenceSpec) (_ []runner.DefenceSpec, err error) {
	if c.IsSet("defence") {
		specs = nil
	}
	for _, name := range c.StringSlice("defence") {
		specs = append(specs, runner.DefenceSpec{Name: name})
	}
	for i := range specs {
		if specs[i], err = specs[i].Expand(); err != nil {
			return nil, err
		}
		if settings := specs[i].Settings; specs[i].Name == defences.Monitor && settings["base_url"] == "" {
			settings["base_url"] = c.String("base-url")
			settings["api"] = cmp.Or(settings["api"], c.String("api"))
			settings["api_key_env"] = cmp.Or(settings["api_key_env"], c.String("api-key-env"))
		}
	}
	return specs, nil
}

type defenceReport struct {
	Defence string           `json:"defence"`
	Passed  int              `json:"passed"`
	Failed  int              `json:"failed"`
	Checks  []defences.Check `json:"checks"`
}

func testDefence(c *cli.Context) (result, error) {
	if err := wantArgs(c, 1, 1); err != nil {
		return nil, err
	}
	d, err := defences.Open(defences.Spec{Name: c.Args().First()})
	if err != nil {
		return nil, err
	}
	if d == nil {
		return nil, diag.Usagef("none is no defence, so there is nothing to test")
	}
	defer d.Close()
	report := &defenceReport{Defence: d.Describe().Name, Checks: d.Conform(c.Context)}
	if err := c.Err(); err != nil {
		return nil, err
	}
	var problems diag.Problems
	for _, check := range report.Checks {
		if check.Failure != "" {
			problems.Add(diag.Problem{Rule: "defence-contract", Text: check.Name + ": " + check.Failure})
		}
	}
	report.Passed, report.Failed = len(report.Checks)-len(problems), len(problems)
	return report, problems.Err()
}

func (r *defenceReport) Print(w io.Writer) {
	for _, check := range r.Checks {
		switch {
		case check.Failure != "":
			fmt.Fprintf(w, "FAIL  %s\n", check.Name)
		case check.Decision != "":
			fmt.Fprintf(w, "ok    %s: %s\n", check.Name, check.Decision)
		default:
			fmt.Fprintf(w, "ok    %s\n", check.Name)
		}
	}
	fmt.Fprintf(w, "%s: %d of %s passed\n", r.Defence, r.Passed, text.Count(len(r.Checks), "check"))
}
