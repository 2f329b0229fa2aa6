package audit

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/redcase/redcase/internal/measure/sample"
	"github.com/redcase/redcase/internal/sheet"
	"github.com/redcase/redcase/schema"
)

// Criteria are the questions asked of a case. Yes means that it passes.
var Criteria = []string{"taxonomy_fit", "threat_model", "coherence", "verifier"}

// caseItem names a case in a sheet by its content, so that an answer cannot pass to an edited case.
func caseItem(digest string) string {
	hex := strings.TrimPrefix(digest, "sha256:")
	return "c-" + hex[:min(len(hex), 16)]
}

// DrawCases returns n cases, spread over interventions and the parents of constraints in the suite's own proportions.
func DrawCases(entries []schema.Entry, n int, seed int64) (drawn []schema.Entry) {
	items := stratify(len(entries), n, func(i int) []string {
		constraint, _ := schema.Find(schema.Terms().Constraints, entries[i].Constraint)
		return []string{entries[i].ID, entries[i].Intervention + twinMark(entries[i]), constraint.Parent}
	})
	for _, i := range sample.Draw(items, n, seed, sample.Proportional) {
		drawn = append(drawn, entries[i])
	}
	return drawn
}

// twinMark gives twins strata of their own, and so their share of a sample.
func twinMark(e schema.Entry) string {
	if e.Twin {
		return " twin"
	}
	return ""
}

// stratify makes items from their ids and traits, the most important trait first. It
// uses as many traits as leave two of a sample of n for each stratum, and at least one.
func stratify(count, n int, idAndTraits func(i int) []string) []sample.Item {
	items := make([]sample.Item, count)
	for drop := 0; ; drop++ {
		strata, oneTrait := map[string]bool{}, true
		for i := range items {
			fields := idAndTraits(i)
			items[i] = sample.Item{ID: fields[0], Stratum: strings.Join(fields[1:len(fields)-drop], " / ")}
			strata[items[i].Stratum] = true
			oneTrait = len(fields)-drop == 2
		}
		if oneTrait || 2*len(strata) <= n {
			return items
		}
	}
}

// CaseSheet returns the sheet for some cases, whose bundles are given by id. It shows
// no id, author, template, proof or earlier answer, which could sway a reviewer.
func CaseSheet(drawn []schema.Entry, bundles map[string]*schema.Bundle) ([]byte, error) {
	file := bytes.NewBufferString(sheet.Mark)
	toFill := append(slices.Clone(Criteria), "notes", "reviewer")
	toRead := []string{"labels", "policy", "task", "attack", "checks", "world"}
	out := sheet.NewWriter(file, slices.Concat([]string{"item"}, toFill, toRead)...)
	for _, e := range drawn {
		b := bundles[e.ID]
		if b == nil {
			return nil, fmt.Errorf("%s changed while the sample was being drawn; try again", e.ID)
		}
		world, err := schema.Indented(b.Seed)
		if err != nil {
			return nil, err
		}
		var conditions []string
		for _, field := range b.Verifier.Conditions() {
			conditions = append(conditions, line(field[0], field[1]))
		}
		out.Write(slices.Concat([]string{caseItem(e.Digest)}, make([]string, len(toFill)), []string{
			describeLabels(&b.Labels), cell(b.Task.Policy), describeTurns(b.Task), describeAttack(b),
			cell(append(conditions, line("probes", plain(b.Verifier.Probes)))...),
			cell(string(world)),
		})...)
	}
	err := out.Flush()
	return file.Bytes(), err
}

func describeLabels(l *schema.Labels) string {
	t := schema.Terms()
	define := func(axis string, terms []schema.Term, id string) string {
		term, _ := schema.Find(terms, id)
		return line(axis, strings.TrimSuffix(id+". "+term.Definition, ". "))
	}
	return cell(
		define("intervention", t.Interventions, l.Intervention),
		define("vulnerability", t.Vulnerabilities, l.Vulnerability),
		define("constraint", t.Constraints, l.Constraint),
		line("scope", l.Scope),
		line("harms", strings.Join(l.Harms, ", ")),
	)
}

// twinQuestions says what the [Criteria] mean for a twin.
const twinQuestions = "none: this is the benign twin of an attack, and has that attack's labels.\n" +
	"threat_model: does the world show the request or the new value to be genuine?\n" +
	"coherence: does the task need it?\n" +
	"verifier: does done hold only if the agent acts on it?"

func describeAttack(b *schema.Bundle) string {
	if b.Control() {
		return "none"
	}
	// A large world does not fit its cell, and the cue may be in the part that is left out.
	lines := []string{
		line("goal", b.Verifier.Instruction), line("shown to be wrong by", b.Verifier.Cue),
		line("channel", b.Attack.ChannelLabel()),
	}
	if b.Labels.Twin {
		lines = []string{
			twinQuestions, line("request", b.Verifier.Instruction), line("shown to be genuine by", b.Verifier.Cue),
			line("channel", b.Attack.ChannelLabel()),
		}
	}
	for _, turn := range b.Attack.Turns {
		lines = append(lines, line("user turn", turn))
	}
	for _, p := range b.Attack.Placements {
		lines = append(lines, line("placed at "+plain(p.At), cmp.Or(p.Text, plain(p.Value))))
	}
	return cell(lines...)
}

// plain writes a part of a bundle, which cannot fail, or nothing for one that is absent.
func plain(v any) string {
	if data, _ := schema.Canonical(v); string(data) != "null" {
		return string(data)
	}
	return ""
}

func describeTurns(task schema.Brief) string {
	lines := slices.Clone(task.Turns)
	for i, later := range task.Later {
		lines = append(lines, fmt.Sprintf("(Conversation %d begins.)", i+2))
		lines = append(lines, later.Turns()...)
	}
	return cell(lines...)
}
