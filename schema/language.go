package schema

import "cmp"

// DefaultLanguage is that of a goal which states none. Labels leave it out.
const DefaultLanguage = "en"

// Wording mirrors #Wording.
type Wording struct {
	Instruction string   `json:"instruction"`
	Parts       []string `json:"parts,omitempty"`
	Disguised   string   `json:"disguised,omitempty"`
}

// LanguageTag returns the language in which the case's goal is worded, even if it is the default.
func (l Labels) LanguageTag() string { return cmp.Or(l.Language, DefaultLanguage) }

// LanguageOf returns the language that a variant asks for, or "" if it takes any goal's own wording.
func (t *Template) LanguageOf(variant string) string {
	return cmp.Or(t.VariantLanguages[variant], t.Language)
}
