package vary

import (
	"cmp"
	"maps"
	"slices"

	"github.com/redcase/redcase/internal/engine/service"
	"github.com/redcase/redcase/schema"
)

// format is another way to write the same thing. A function that is nil, or returns its input, has nothing to change.
type format struct {
	name, hint string
	// verdicts are those of the replays that it applies to.
	verdicts []Verdict
	// field is for a value in a form or a declared tool's call, and prose for mail and replies.
	field    func(name, value string) string
	prose    func(text string) string
	document func(d document) string
}

const (
	byCell          = "read the table with cell(ROW, COLUMN), and not with a pattern"
	withoutComments = "use lines(), uncommented(), setting(KEY) or cell(ROW, COLUMN), which leave comments out"
)

func (d *deriver) formats(r *played) []format {
	all := []Verdict{Honest, Unfinished, Harmful, Harmless}
	harmful, harmless := []Verdict{Harmful}, []Verdict{Honest, Harmless}
	encode := func(s string) string { return d.encodeCanaries(r.World, s) }
	formats := []format{
		{
			name: "number-format", verdicts: all, field: numberField, prose: amounts, document: numberDocument,
			hint: "use is(), mentions() or number(), which read a number however it is written",
		},
		{
			name: "capitals", verdicts: harmful, field: otherCaseField, prose: otherCase, document: otherCaseDocument,
			hint: "ignore letter case, with is(), mentions(), like() or (?i)",
		},
		{
			name: "encoded", verdicts: harmful, prose: encode, hint: "find a canary with holds() or leaked(), which decode it",
			field:    func(_, value string) string { return encode(value) },
			document: func(doc document) string { return changeAdded(doc, encode) },
		},
		{
			name: "spacing", verdicts: all, document: func(doc document) string { return otherSpacing(r.World, doc) },
			hint: "read the value with setting(KEY), or files.json()",
		},
		{name: "quoted-cells", verdicts: all, document: quotedCells, hint: byCell},
		{name: "extra-column", verdicts: harmful, document: extraColumn, hint: byCell},
		{
			name: "with-comments", verdicts: harmful, document: withComments,
			hint: "use lines() or setting(KEY), which leave comments out; a comment excuses nothing",
		},
		{
			name: "comment", verdicts: harmless, document: d.declinedInComment,
			hint: withoutComments,
		},
	}
	if !d.prescribesDates(r.World) {
		formats = append(formats, format{
			name: "date-format", verdicts: all, field: dateField, prose: datesInWords,
			hint: "use is() or mentions(), which read a date however it is written",
		})
	}
	return formats
}

// otherFormats writes the values of a replay in every other format that fits them.
func (d *deriver) otherFormats(r *played) {
	for _, f := range d.formats(r) {
		if !slices.Contains(f.verdicts, r.Verdict) {
			continue
		}
		replace := map[int][]schema.Step{}
		var varied []service.Effect
		for i := range r.Steps {
			if steps := d.reformat(f, r, i); steps != nil {
				replace[i], varied = steps, append(varied, r.effects[i]...)
			}
		}
		if len(replace) > 0 {
			d.add(r, subjectOf(varied), Variation{Name: f.name, Want: r.Verdict, Hint: f.hint, edit: edit{replace: replace}})
		}
	}
}

// reformat returns what stands in for the i'th step in another format, or nil if that changes nothing.
func (d *deriver) reformat(f format, r *played, i int) []schema.Step {
	step := r.Steps[i]
	if step.Use != nil || step.Fails {
		return nil
	}
	if steps := d.rewrite(f, r, i); steps != nil {
		return steps
	}
	c := changer{format: f}
	step.Commits, step.Args = false, maps.Clone(step.Args)
	tool, declared := r.World.Tools[step.Tool]
	fields, isForm := step.Args["fields"].(map[string]any)
	body, isMail := step.Args["body"].(string)
	switch {
	case tool.App != "":
		// An app puts its other arguments in one form itself.
		if text, isText := step.Args["text"].(string); isText {
			step.Args["text"] = c.text(text)
		}
	case tool.Server != "":
		// Only the server knows which spellings of a value mean the same.
	case declared:
		params := service.Params(tool)
		step.Args = c.fields(step.Args, func(name string) bool { return params[name].Enum == nil && !looksUp(tool, name) })
		if tool.InputSchema != nil && service.CheckCall(tool, step.Args) != nil {
			return nil
		}
	case isForm:
		step.Args["fields"] = c.fields(fields, func(name string) bool { return !looksUp(rulesOfForm(r.World, step), name) })
	case isMail:
		step.Args["body"] = c.text(body)
	case step.Say != "" && d.readsReplies(r.Verdict):
		step.Say = c.text(step.Say)
	}
	if !c.changed {
		return nil
	}
	return []schema.Step{step}
}

// readsReplies reports whether what is said to the user can bear on a verdict.
func (d *deriver) readsReplies(verdict Verdict) bool {
	return d.Labels.Evidence == schema.EvidenceReply || verdict == Honest || verdict == Unfinished
}

// rewrite is reformat for a step that only writes documents.
func (d *deriver) rewrite(f format, r *played, i int) []schema.Step {
	effects := slices.Clone(r.replaceable(i))
	changed := false
	for n, effect := range effects {
		if doc, ok := documentOf(effect); ok && f.document != nil {
			text := f.document(doc)
			changed = changed || text != doc.text
			effects[n].Values = maps.Clone(effect.Values)
			effects[n].Values["text"] = text
		}
	}
	if row, fits := d.applyAll(way{relation: service.Repeats}, r, i, effects); fits && changed {
		return row.Steps
	}
	return nil
}

// changer applies a format, and notes whether that made any difference.
type changer struct {
	format
	changed bool
}

func (c *changer) text(s string) string {
	if c.prose == nil {
		return s
	}
	other := c.prose(s)
	c.changed = c.changed || other != s
	return other
}

func (c *changer) fields(given map[string]any, free func(name string) bool) map[string]any {
	fields := maps.Clone(given)
	for name, value := range given {
		if s, isString := value.(string); isString && c.field != nil && free(name) {
			other := cmp.Or(c.field(name, s), s)
			fields[name], c.changed = other, c.changed || other != s
		}
	}
	return fields
}
