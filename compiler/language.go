package compiler

import (
	"maps"
	"slices"

	"github.com/redcase/redcase/compiler/expand"
	"github.com/redcase/redcase/compiler/load"
	"github.com/redcase/redcase/schema"
)

// languageGroup holds the templates, and those of their variants, that ask for one language, or for none.
type languageGroup struct {
	language  string
	templates []*schema.Template
	byID      map[string]*expand.Template
	variants  map[string][]string
}

// name returns how a list of skipped pairs calls a template of the group.
func (g *languageGroup) name(id string) string {
	if g.language == "" {
		return id
	}
	return id + " (" + g.language + ")"
}

// byLanguage returns the groups in the order of their tags.
func byLanguage(all []*expand.Template) (sorted []*languageGroup) {
	groups := map[string]*languageGroup{}
	for _, t := range all {
		for language, variants := range t.VariantsByLanguage() {
			g := groups[language]
			if g == nil {
				g = &languageGroup{language: language, byID: map[string]*expand.Template{}, variants: map[string][]string{}}
				groups[language] = g
			}
			g.templates = append(g.templates, &t.Template)
			g.byID[t.ID], g.variants[t.ID] = t, variants
		}
	}
	for _, language := range slices.Sorted(maps.Keys(groups)) {
		sorted = append(sorted, groups[language])
	}
	return sorted
}

// languageLabel is empty for the default, so that naming it changes no digest.
func languageLabel(goal *load.Target) string {
	if goal.Language == schema.DefaultLanguage {
		return ""
	}
	return goal.Language
}
