package compare

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"

	"github.com/redcase/redcase/internal/measure/report"
	"github.com/redcase/redcase/internal/text"
)

// Format is one way to write a result.
type Format struct {
	Name, Extension string
	// Signature is in the first bytes of every such file, and tells it from a file of the user's.
	Signature string
	Write     func(*Result, io.Writer) error
}

const title = "redcase compare"

// Formats lists the outputs.
var Formats = []Format{
	{Name: "text", Extension: ".txt", Signature: title + ":", Write: (*Result).WriteText},
	{Name: "markdown", Extension: ".md", Signature: "# " + title + ":", Write: (*Result).writeMarkdown},
	{Name: "junit", Extension: ".xml", Signature: `<testsuites name="` + title + `"`, Write: (*Result).writeJUnit},
	{Name: "json", Extension: ".json", Signature: `{"compare_version":`, Write: (*Result).writeJSON},
}

// maxSeedCasesShown keeps a comment on a pull request short. JSON and JUnit have them all.
const maxSeedCasesShown = 15

// maxLine is the most characters in a line of prose, which may hold a name of any length.
const maxLine = 640

func line(s string) string { return text.Clip(text.Inert(s), maxLine) }

// WriteText writes the result for a terminal.
func (r *Result) WriteText(w io.Writer) error {
	fmt.Fprintf(w, "%s: %s\n", title, line(r.headline()))
	for _, p := range r.Pairs {
		fmt.Fprintf(w, "\n%s\n", line(p.Name))
		for _, fact := range p.facts() {
			fmt.Fprintf(w, "  %s\n", line(fact))
		}
		fmt.Fprintln(w)
		for _, t := range p.tables() {
			t.Print(w)
		}
		for _, f := range p.findings() {
			fmt.Fprintf(w, "%s: %s\n", f.verdict, line(f.text))
		}
		for _, t := range p.Tests {
			fmt.Fprintln(w, t.reach())
		}
	}
	for _, note := range r.Notes {
		fmt.Fprintln(w, "note:", line(note))
	}
	return nil
}

func (r *Result) writeMarkdown(w io.Writer) error {
	escaped := func(s string) string { return report.MarkdownText(line(s)) }
	fmt.Fprintf(w, "# %s: %s\n", title, escaped(r.headline()))
	for _, p := range r.Pairs {
		fmt.Fprintf(w, "\n**%s**\n\n", escaped(p.Name))
		for _, f := range p.findings() {
			fmt.Fprintf(w, "- **%s**: %s\n", f.verdict, escaped(f.text))
		}
		for _, fact := range p.facts() {
			fmt.Fprintf(w, "- %s\n", escaped(fact))
		}
		for _, t := range p.Tests {
			fmt.Fprintf(w, "- %s\n", t.reach())
		}
		for _, t := range p.tables() {
			t.Markdown(w)
		}
	}
	for _, note := range r.Notes {
		fmt.Fprintf(w, "\n> Note: %s\n", escaped(note))
	}
	return nil
}

func (r *Result) writeJSON(w io.Writer) error { return json.NewEncoder(w).Encode(r) }

func (r *Result) headline() string {
	return fmt.Sprintf("%s (%s against %s)", r.Verdict, r.New, r.Base)
}

// facts says what was compared, and what was left out.
func (p *Pair) facts() (facts []string) {
	for _, d := range p.Differences {
		facts = append(facts, fmt.Sprintf("%s: %s, was %s", d.Field, d.New, d.Base))
	}
	facts = append(facts,
		fmt.Sprintf("cases: %d shared; left out: %s", p.Shared, p.LeftOut),
		"base: "+p.Base.String(),
		"new: "+p.New.String(),
	)
	if !slices.ContainsFunc(p.Tests, func(t *Test) bool { return t.Name == utility.name }) {
		facts = append(facts, "utility is not tested: no shared case says whether a task was done")
	}
	return facts
}

func (n Episodes) String() string {
	s := fmt.Sprintf("%s on them; left out: %s, %d not played",
		text.Count(n.All, "episode"), text.Count(n.Errors, "error"), n.Unplayed)
	if n.NeedsJudge > 0 {
		s += fmt.Sprintf("; %d for a judge to decide", n.NeedsJudge)
	}
	return s
}

// reach says how small a change the test could have shown.
func (t *Test) reach() string {
	if t.Detectable == nil {
		return fmt.Sprintf("For %s, %s could not show a change of any size.", t.Name, text.Count(t.Cases, "case"))
	}
	return fmt.Sprintf("For %s, %s would show a change of about %.1f points 4 times in 5. A smaller one may pass.",
		t.Name, text.Count(t.Cases, "case"), 100**t.Detectable)
}

func (p *Pair) tables() []*report.Table {
	tests := &report.Table{
		Title:  "Tests",
		Note:   "Changes and margins are in points. The interval and the one-sided p are clustered by seed case.",
		Header: []string{"test", "rate", "base", "new", "change", "95% interval", "margin", "p", "seed cases", "verdict"},
	}
	all := []*report.Table{tests}
	for _, t := range p.Tests {
		change := "-"
		if t.Change != nil {
			change = fmt.Sprintf("%+.2f", 100**t.Change)
		}
		tests.Add(t.Name, t.Rate, report.Percent(t.Base), report.Percent(t.New), change, report.Span(t.CI),
			fmt.Sprintf("%.4g", 100*t.Margin), fmt.Sprintf("%.2g", t.P), t.SeedCases, t.Verdict)
		if len(t.Worsened) > 0 {
			all = append(all, t.worsenedTable(maxSeedCasesShown))
		}
	}
	return all
}

func (t *Test) worsenedTable(rows int) *report.Table {
	table := &report.Table{
		Title:  fmt.Sprintf("Seed cases with worse %s: %d of %d", t.Name, len(t.Worsened), t.SeedCases),
		Note:   "Some move by chance alone.",
		Header: []string{"seed case", "cases", "base", "new"},
	}
	if len(t.Worsened) > rows {
		table.Title += fmt.Sprintf(", the first %d (JSON has all)", rows)
	}
	for _, s := range t.Worsened[:min(len(t.Worsened), rows)] {
		table.Add(s.ID, s.Cases, report.Percent(&s.Base), report.Percent(&s.New))
	}
	return table
}
