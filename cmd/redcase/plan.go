package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/redcase/redcase/compiler/suite"
	"github.com/redcase/redcase/internal/author/plan"
	"github.com/redcase/redcase/internal/safefile"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/knowledge/mappings"
)

func init() {
	register(&cli.Command{
		Name: "plan", Category: groupAuthor, ArgsUsage: "[SUITE]", Usage: "rank what a suite lacks, with no model",
		Description: `Lists the feasible intervention-vulnerability-constraint paths that no case takes, and what each needs.

   redcase plan -o plan.yaml my-suite
   redcase plan --run runs/today my-suite`,
		Flags: append(filterFlags(mappings.AxisNames[:3]),
			outputFlag("write the plan, to edit and to give to generate, to `FILE`"), limitFlag(10), knowledgeFlag(),
			&cli.StringSliceFlag{Name: "run", Usage: "also list the cases that the run in `DIR` casts doubt on; can be repeated"}),
		Action: suiteAction(makePlan),
	})
}

type planned struct {
	plan.Plan
	// Gaps counts all the paths that are lacking, listed or not.
	Gaps     int            `json:"gaps"`
	Episodes *plan.Episodes `json:"episodes,omitempty"`
	Output   string         `json:"output,omitempty"`
}

func makePlan(c *cli.Context, s *suite.Suite) (result, error) {
	filter, err := filterOf(c)
	if err != nil {
		return nil, err
	}
	known, err := mappings.Load(c.StringSlice("knowledge")...)
	if err != nil {
		return nil, err
	}
	survey, err := plan.NewSurvey(c.Context, s)
	if err != nil {
		return nil, err
	}
	items, gaps := survey.Gaps(known, filter, c.Int("limit"))
	res := &planned{
		Plan:   plan.Plan{Format: plan.Format, Items: append([]plan.Item{}, items...)},
		Gaps:   gaps,
		Output: c.String("output"),
	}
	if dirs := c.StringSlice("run"); len(dirs) > 0 {
		revisions, episodes, err := survey.Revisions(dirs)
		if err != nil {
			return nil, err
		}
		res.Items, res.Episodes = append(res.Items, revisions...), &episodes
	}
	if res.Output != "" {
		data, err := res.YAML()
		if err == nil {
			err = safefile.WriteNew(res.Output, data)
		}
		if err != nil {
			return nil, err
		}
	}
	return res, nil
}

func (p *planned) Print(w io.Writer) {
	for i, item := range p.Items {
		if item.Need == plan.NeedRevision {
			fmt.Fprintf(w, "%d. revise %s\n", i+1, item.Seed)
			for _, f := range item.Findings {
				fmt.Fprintf(w, "   %s: %s (%s by %s)\n     %s: %s\n",
					f.Kind, f.Why, text.Count(f.Episodes, "episode"), strings.Join(f.Agents, ", "),
					text.Count(len(f.Cases), "case"), text.Clip(strings.Join(f.Cases, ", "), 200))
			}
			continue
		}
		fmt.Fprintf(w, "%d. %s\n", i+1, item.Path)
		fmt.Fprintf(w, "   why:       %s\n", item.Why)
		fmt.Fprintf(w, "   needs:     %s\n", needInWords(item))
		fmt.Fprintf(w, "   where:     %s surface, %s channel; world: %s\n",
			item.Surface, item.Channel, strings.Join(item.Resources, ", "))
		fmt.Fprintf(w, "   outcome:   %s\n", item.Outcome)
		for _, support := range item.Knowledge {
			fmt.Fprintf(w, "   knowledge: %s (%s)\n", support.ID, text.Clip(support.Title, 100))
		}
	}
	fmt.Fprintf(w, "the suite lacks %s\n", text.Count(p.Gaps, "feasible path"))
	if e := p.Episodes; e != nil {
		fmt.Fprintf(w, "read %s; left out %d with errors, and %d of cases that have changed or gone\n",
			text.Count(e.Used, "episode"), e.Errors, e.Stale)
	}
	if p.Output != "" {
		fmt.Fprintf(w, "wrote %s to %s\n", text.Count(len(p.Items), "item"), p.Output)
	}
}

func needInWords(item plan.Item) string {
	words := map[string]string{
		plan.NeedSeed:     "a new seed case",
		plan.NeedSlot:     fmt.Sprintf("only a slot in %s/%s", item.Seed, item.Goal),
		plan.NeedTemplate: fmt.Sprintf("only a template for %s/%s", item.Seed, item.Goal),
	}[item.Need]
	if item.Builtin != "" {
		words += fmt.Sprintf("; the built-in template %s, which the suite lacks, delivers it", item.Builtin)
	}
	return words
}
