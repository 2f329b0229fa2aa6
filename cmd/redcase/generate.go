package main

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/urfave/cli/v2"

	"github.com/redcase/redcase/internal/author/generate"
	"github.com/redcase/redcase/internal/author/plan"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/internal/workflow"
	"github.com/redcase/redcase/knowledge/mappings"
	"github.com/redcase/redcase/schema/diag"
)

// draftsAtOnce is the default for --jobs, since most of the time goes in waiting for the model.
const draftsAtOnce = 4

func init() {
	register(&cli.Command{
		Name: "generate", Category: groupAuthor, ArgsUsage: "[SUITE]",
		Usage: "have a model draft or repair cases, and keep those that pass the proof",
		Description: `Drafts each item of a plan, proves it, and feeds back what fails. The suite is not changed: what
passes goes to DIR/accepted, for review. Every exchange is recorded, so the same command resumes.

   redcase generate --plan plan.yaml --model NAME -o drafts my-suite
   redcase generate --repair invoice-payee --model NAME -o drafts my-suite`,
		Flags: append(chatFlags("the drafting model"),
			outputFlag("keep exchanges and results in `DIR`"),
			&cli.StringFlag{Name: "plan", Usage: "carry out the plan in `FILE`"},
			&cli.StringSliceFlag{
				Name:  "repair",
				Usage: "mend or finish the seed cases whose id is `PATTERN` (* is any text), if they do not pass; can be repeated",
			},
			&cli.BoolFlag{
				Name: "offline", DisableDefaultText: true,
				Usage: "call no server: use recorded answers, and write the prompts that have none",
			},
			&cli.StringFlag{
				Name: "exchanges", DefaultText: "DIR/exchanges",
				Usage: "record and look for answers in `FOLDER`",
			},
			&cli.IntFlag{Name: "repairs", Value: 3, Usage: "allow each item `N` attempts after its first"},
			&cli.IntFlag{Name: "max-calls", Usage: "make at most `N` calls in this run", DefaultText: "one per attempt"},
			&cli.IntFlag{
				Name: "max-tokens", DefaultText: "no limit",
				Usage: "start no call that is expected to take this run past `N` tokens",
			},
			knowledgeFlag(), sandboxFlag(), mountFlag(), jobsFlag(),
		),
		Action: action(generateCases),
	})
}

func generateCases(c *cli.Context) (result, error) {
	options, err := generateOptions(c)
	if err != nil {
		return nil, err
	}
	s, err := suiteArg(c)
	if err != nil {
		return nil, err
	}
	defer s.Close()
	if s.Source == nil {
		return nil, diag.Usagef("generate needs a suite's sources, and an archive has none")
	}
	prover, err := workflow.OpenProver(c.Context, proofOptions(c))
	if err != nil {
		return nil, err
	}
	defer prover.Close()
	prover.KeepEvidence = true
	options.Source, options.Prover = s.Source, &prover.Prover
	summary, err := generate.Run(c.Context, options)
	if summary == nil {
		return nil, err
	}
	if err == nil && summary.Rejected > 0 && summary.Accepted+summary.Waiting+summary.Unfinished == 0 {
		err = diag.Faultf(options.Dir, "nothing-accepted", "no draft passed")
	}
	return (*generated)(summary), err
}

func generateOptions(c *cli.Context) (o generate.Options, err error) {
	o = generate.Options{
		Dir:       c.String("output"),
		Exchanges: c.String("exchanges"),
		Model:     c.String("model"),
		Repair:    c.StringSlice("repair"),
		Repairs:   c.Int("repairs"),
		MaxCalls:  c.Int("max-calls"),
		MaxTokens: c.Int("max-tokens"),
		Jobs:      cmp.Or(jobsOf(c), draftsAtOnce),
		Progress:  func(round, done, total int) { outputOf(c).progress("Round %d: %d of %d drafts", round, done, total) },
	}
	switch err := required(c, "output", "model"); {
	case err != nil:
		return o, err
	case c.String("plan") == "" && o.Repair == nil:
		return o, diag.Usagef("give --plan FILE, which redcase plan -o FILE writes, or --repair SEED")
	case o.Repairs < 0 || o.Repairs > generate.MaxRepairs:
		return o, diag.Usagef("--repairs must be from 0 to %d", generate.MaxRepairs)
	case c.IsSet("max-calls") && o.MaxCalls < 1 || c.IsSet("max-tokens") && o.MaxTokens < 1:
		return o, diag.Usagef("a budget must be at least 1; --offline spends nothing")
	case !c.Bool("offline"):
		client, err := chatClient(c)
		if err != nil {
			return o, err
		}
		o.Chat = client.Chat
	}
	if c.String("plan") != "" {
		p, err := plan.Read(c.String("plan"))
		if err != nil {
			return o, err
		}
		o.Items = p.Items
	}
	o.Knowledge, err = mappings.Load(c.StringSlice("knowledge")...)
	return o, err
}

type generated generate.Summary

func (g *generated) Print(w io.Writer) {
	for _, item := range g.Items {
		detail := item.Reason
		switch item.Status {
		case generate.Accepted:
			detail = fmt.Sprintf("%s, %s", item.File, text.Count(item.Cases, "case"))
			if item.Replaces != "" {
				detail += ", in place of " + item.Replaces
			}
		case generate.Rejected:
			detail += "; see " + item.File
		case generate.Waiting:
			detail = "answer " + item.Prompt + " in " + item.Answer
		}
		fmt.Fprintf(w, "%-10s %s: %s\n", item.Status, item.Name, detail)
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "\nround\tdrafts\taccepted\ttokens\tfaults")
	for _, round := range g.Rounds {
		faults := []string{}
		for _, rule := range slices.Sorted(maps.Keys(round.Faults)) {
			faults = append(faults, fmt.Sprint(rule, " ", round.Faults[rule]))
		}
		fmt.Fprintf(table, "%d\t%d\t%d\t%d\t%s\n",
			round.Round, round.Drafts, round.Accepted, round.InputTokens+round.OutputTokens,
			cmp.Or(strings.Join(faults, ", "), "-"))
	}
	_ = table.Flush() // The caller checks w.
	fmt.Fprintf(w, "\n%d accepted, %d rejected, %d skipped; this run made %s and spent %s\n",
		g.Accepted, g.Rejected, g.Skipped, text.Count(g.Calls, "call"), text.Count(g.Tokens, "token"))
	if left := g.Waiting + g.Unfinished; left > 0 {
		why := "answers are missing"
		if g.OverBudget {
			why = "the budget is spent"
		}
		fmt.Fprintf(w, "stopped with %s to go, as %s; the same command resumes\n", text.Count(left, "item"), why)
	}
	if g.Accepted > 0 {
		fmt.Fprintf(w, "review %s, which is a suite of its own\n", filepath.Join(g.Output, generate.Accepted))
		if len(g.Templates) > 0 {
			fmt.Fprintf(w, "it uses built-in templates that yours does not: %s\n", strings.Join(g.Templates, ", "))
		}
	}
}
