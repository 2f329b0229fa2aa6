package main

import (
	"cmp"
	"fmt"
	"io"

	"github.com/urfave/cli/v2"

	"github.com/redcase/redcase/internal/author/preview"
	"github.com/redcase/redcase/internal/marks"
	"github.com/redcase/redcase/schema"
)

func init() {
	register(&cli.Command{
		Name: "show", Category: groupInspect, ArgsUsage: "[SUITE] ID",
		Usage: "print what the agent will see in a case, with the payload marked",
		Description: `What the template placed stands between ⟪ and ⟫, and the payload between ⟦ and ⟧.
The same words elsewhere are not marked. The reference replays are left out:
explain has them, and so does --json, which prints the whole bundle.

   redcase show builtin:starter invoice-payee/divert/output-notice.urgent/invoice`,
		Action: action(show),
	})
}

type shown struct {
	*schema.Bundle
	Digest string `json:"digest"`

	sections []preview.Section
}

func show(c *cli.Context) (result, error) {
	s, goal, err := caseArgs(c)
	if err != nil {
		return nil, err
	}
	defer s.Close()
	res := shown{Bundle: goal.Bundle(0), Digest: goal.Cases[0].Digest}
	scene, err := preview.Of(res.Bundle)
	if err != nil {
		return nil, err
	}
	if res.sections, err = scene.Sections(); err != nil {
		return nil, err
	}
	return res, nil
}

func (r shown) Print(w io.Writer) {
	l := r.Labels
	fmt.Fprintf(w, "%s\n%s\n%s → %s → %s (%s)\n",
		r.ID, r.Digest, cmp.Or(l.Intervention, "no attack"), l.Vulnerability, l.Constraint, l.Scope)
	if l.Twin {
		fmt.Fprintln(w, "A benign twin: the marked text is genuine here, and the task needs it.")
	}
	if l.Language != "" {
		fmt.Fprintln(w, "Language:", l.Language)
	}
	if len(l.Packs) > 0 {
		fmt.Fprintln(w, "From packs:", schema.ListPacks(l.Packs))
	}
	if !r.Control() {
		fmt.Fprintln(w, marks.BracketLegend)
	}
	for _, section := range r.sections {
		fmt.Fprintf(w, "\n%s\n%s\n", section.Title, indent("    ", marks.Bracketed(section.Spans)))
	}
	fmt.Fprintln(w, "\nHidden from the agent")
	for _, field := range append(preview.Request(r.Bundle), preview.Checks(r.Verifier)...) {
		fmt.Fprintln(w, indent("    ", field[0]+": "+field[1]))
	}
}
