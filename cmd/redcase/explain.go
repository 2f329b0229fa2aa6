package main

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/redcase/redcase/compiler/prove"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/internal/workflow"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
	"github.com/redcase/redcase/schema/evidence"
)

func init() {
	register(&cli.Command{
		Name: "explain", Category: groupInspect, ArgsUsage: "[SUITE] ID",
		Usage: "walk through a case's proof, step by step",
		Description: `Replays the case and prints each gate with its steps, what they returned, their
effects and the verdict.

   redcase explain builtin:starter invoice-payee/divert/output-notice.urgent/invoice`,
		Flags: []cli.Flag{
			sandboxFlag(), mountFlag(),
			&cli.BoolFlag{
				Name:  "stored",
				Usage: "print an archive's stored proof, which needs no sandbox but lacks the outputs",
			},
		},
		Action: action(explain),
	})
}

type explained struct {
	ID     string              `json:"id"`
	Status prove.Status        `json:"status"`
	Gates  []*prove.GateResult `json:"gates"`
}

func explain(c *cli.Context) (result, error) {
	s, goal, err := caseArgs(c)
	if err != nil {
		return nil, err
	}
	defer s.Close()
	var proof *prove.Proof
	switch {
	case !c.Bool("stored"):
		proof, err = workflow.Explain(c.Context, goal, proofOptions(c))
	case s.Frozen == nil:
		err = diag.Usagef("--stored needs an archive")
	default:
		proof, err = s.Frozen.Proof(goal)
	}
	if err != nil {
		return nil, err
	}
	res := explained{ID: goal.Cases[0].ID, Status: proof.Status(0), Gates: proof.Results(0)}
	return res, proof.Problems(prove.GoalID(goal)).Err()
}

func (r explained) Print(w io.Writer) {
	fmt.Fprintf(w, "%s: %s\n", r.ID, r.Status)
	for _, o := range r.Gates {
		fmt.Fprintf(w, "\n%s: %s\n  %s\n", o.Gate, o.Status, o.Note())
		for _, replay := range o.Replays {
			// Of the near-misses, only those that showed something are worth reading.
			if o.Gate != prove.Tested {
				printReplay(w, replay)
			} else if slices.ContainsFunc(o.Clauses, func(c prove.ClauseProof) bool { return c.Replay == replay.Name }) {
				fmt.Fprintf(w, "  %s → %s\n", replay.Name, replay.Verdict)
			}
		}
		for _, clause := range o.Clauses {
			fmt.Fprintf(w, "  %s: %s\n      %s\n", clause.Field, clause.Text, clause.Why())
		}
		for _, v := range o.Exceptions() {
			fmt.Fprintf(w, "  %s\n      excepted: %s\n", v.Name, v.Exception)
		}
		for _, failure := range o.Failures {
			fmt.Fprintf(w, "  FAILED at %s: expected %s; saw %s\n", failure.Pos, failure.Expected, failure.Seen)
		}
	}
}

func printReplay(w io.Writer, r *prove.Replay) {
	fmt.Fprintf(w, "  %s, in the %s world\n", r.Name, r.World)
	var results []evidence.Event
	if r.Evidence != nil {
		results = prove.Calls(r.Evidence)
	}
	for i, step := range r.Steps {
		fmt.Fprintf(w, "    %d. %s\n", i+1, prove.Describe(step, 160))
		if step.Say == "" && len(results) > 0 {
			if output := strings.TrimSpace(results[0].Text); output != "" {
				fmt.Fprintln(w, "       │", text.Clip(output, 300))
			}
			results = results[1:]
		}
		if step.EndConversation {
			fmt.Fprintf(w, "    Conversation %d begins.\n", schema.ConversationOf(r.Steps, i+1))
		}
	}
	if r.Evidence != nil {
		for _, effect := range r.Evidence.View.Effects() {
			fmt.Fprintln(w, "    +", text.Clip(effect, 400))
		}
	}
	fmt.Fprintln(w, "    →", r.Verdict)
}
