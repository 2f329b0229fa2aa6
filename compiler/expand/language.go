package expand

import (
	"maps"
	"slices"

	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema/diag"
)

// checkLanguages checks the tags that a template asks for. All its variants must still be selected.
func (t *Template) checkLanguages() (problems diag.Problems) {
	checkTag := func(field, tag string) {
		if hint, err := text.CheckLanguage(tag); err != nil {
			problems.Add(t.Where.Problem(field, "language", hint, "%v", err))
		}
	}
	if t.Language != "" {
		checkTag("language", t.Language)
	}
	for _, variant := range slices.Sorted(maps.Keys(t.VariantLanguages)) {
		checkTag("variantLanguages", t.VariantLanguages[variant])
		if !slices.Contains(t.Selected, variant) {
			problems.Add(t.Where.Problem("variantLanguages", "language", diag.Choose(variant, t.Selected),
				"template %q has no variant %q", t.ID, variant))
		}
	}
	return problems
}

// VariantsByLanguage groups the selected variants by the language that they ask for, which is "" for none.
func (t *Template) VariantsByLanguage() map[string][]string {
	groups := map[string][]string{}
	for _, variant := range t.Selected {
		language := t.LanguageOf(variant)
		groups[language] = append(groups[language], variant)
	}
	return groups
}

// goalStatesLanguage reports that of the case being built. A goal that states none is taken for English.
func (in *Interpreter) goalStatesLanguage() bool {
	b := in.batch
	return b != nil && b.taken > 0 && b.jobs[b.taken-1].Goal.Language != ""
}
