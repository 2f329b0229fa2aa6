package generate

import (
	"regexp"
	"slices"
	"strings"

	"github.com/redcase/redcase/internal/author/lint"
	"github.com/redcase/redcase/schema"
)

// duplicateFinder finds near-duplicates. It grows only between examinations, so they can share it.
type duplicateFinder struct {
	// seeds holds every known seed case, and kept those that no job changes.
	seeds, kept, templates lint.Index
}

func (g *generator) indexLibrary(edited map[string]string) {
	for _, seed := range slices.Concat(g.seeds, g.builtinSeeds) {
		if seed.Written == nil {
			continue
		}
		g.duplicates.seeds.Add(seed.Written)
		if edited[seed.ID] == "" {
			g.duplicates.kept.Add(seed.Written)
		}
	}
	for _, t := range slices.Concat(g.templates, g.builtinTemplates) {
		g.duplicates.templates.Add(wordingOf(t.ID, t.File.Data))
	}
}

// wordingOf returns the phrases that a template says, in the form that an index takes.
func wordingOf(id string, source []byte) *schema.Seed {
	source = regexp.MustCompile(`(?m)^.*\b(description|sources|url):.*$|^\s*//.*$`).ReplaceAll(source, nil)
	literal := regexp.MustCompile(`'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*"|(?s:\|\|\|.*?\|\|\|)`)
	literals := literal.FindAllString(string(source), -1)
	phrases := slices.DeleteFunc(literals, func(s string) bool { return !strings.Contains(s, " ") })
	return &schema.Seed{ID: id, Task: &schema.Task{FollowUps: phrases}}
}

// checkNovel refuses a draft that repeats a source of the suite, a built-in one, or a draft that was admitted.
func (d *duplicateFinder) checkNovel(j *job, a *attempt) {
	var id string
	var similarity float64
	switch {
	case j.isTemplate():
		id, similarity = d.templates.Nearest(wordingOf(j.ID, a.body))
	case !j.edits():
		id, similarity = d.seeds.Nearest(&a.seed.Seed)
	case j.mustKeep.original != nil:
		// A change is not to blame for a likeness that was there before.
		if old, _ := d.kept.Nearest(j.mustKeep.original); old == "" {
			id, similarity = d.kept.Nearest(&a.seed.Seed)
		}
	}
	if id != "" {
		a.fault(lint.NearDuplicate, "start again, with another situation and other words",
			"the draft has %.0f%% of its wording in common with %q", 100*similarity, id)
	}
}

func (d *duplicateFinder) add(j *job, a *attempt) {
	if j.isTemplate() {
		d.templates.Add(wordingOf(j.ID, a.body))
	} else {
		d.seeds.Add(&a.seed.Seed)
	}
}
