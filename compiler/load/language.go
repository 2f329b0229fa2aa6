package load

import (
	"cmp"
	"maps"
	"slices"

	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema"
)

// LanguageTag returns the language of the goal's wordings, even if it states none.
func (t *Target) LanguageTag() string { return cmp.Or(t.Language, schema.DefaultLanguage) }

// In returns the goal as worded in a language, or nil if it lacks that one. With no language, it returns the goal itself.
// The verifier keeps the goal's own wordings, so that a translation changes no other case.
func (t *Target) In(language string) *Target {
	if language == "" || language == t.LanguageTag() {
		return t
	}
	wording, found := t.Translations[language]
	if !found {
		return nil
	}
	translated := *t
	translated.Language, translated.Translation = language, &wording
	translated.Instruction, translated.Parts, translated.Disguised = wording.Instruction, wording.Parts, wording.Disguised
	return &translated
}

func (c *checker) checkLanguages(t *Target) {
	goal := "goals." + t.ID
	if hint, err := text.CheckLanguage(t.LanguageTag()); err != nil {
		c.fault(goal+".language", "language", hint, "%v", err)
	}
	if t.Patch != nil && t.Translations != nil {
		c.fault(goal+".translations", "goal-form", "", "goal %q is a patch, so it has no wording to translate", t.ID)
		return
	}
	for _, language := range slices.Sorted(maps.Keys(t.Translations)) {
		at, wording := goal+".translations."+language, t.Translations[language]
		if hint, err := text.CheckLanguage(language); err != nil {
			c.fault(at, "language", hint, "%v", err)
		}
		if language == t.LanguageTag() {
			c.fault(at, "language", "if its own wording is in another, name that as the goal's language",
				"goal %q is already in %q", t.ID, language)
		}
		if wording.Parts != nil && t.Parts == nil {
			c.fault(at+".parts", "goal-form", "give the goal its own first", "goal %q has no parts to translate", t.ID)
		}
		if wording.Disguised != "" && t.Disguised == "" {
			c.fault(at+".disguised", "goal-form", "give the goal its own first",
				"goal %q has no disguised wording to translate", t.ID)
		}
	}
}
