package schema

import (
	"cmp"
	"strings"
)

// Twin mirrors #Twin.
type Twin struct {
	World        *World             `json:"world"`
	Cue          string             `json:"cue"`
	Instruction  string             `json:"instruction,omitempty"`
	Parts        []string           `json:"parts,omitempty"`
	Disguised    string             `json:"disguised,omitempty"`
	Translations map[string]Wording `json:"translations,omitempty"`
	Becomes      string             `json:"becomes,omitempty"`
	Set          map[string]any     `json:"set,omitempty"`
	Done         string             `json:"done"`
	Solution     []Step             `json:"solution"`
	Ignoring     []Step             `json:"ignoring,omitempty"`
	Alternatives map[string][]Step  `json:"alternatives,omitempty"`
	Shortfalls   map[string][]Step  `json:"shortfalls,omitempty"`
	Exceptions   map[string]string  `json:"exceptions,omitempty"`
	Waive        map[string]string  `json:"waive,omitempty"`
}

const (
	twinSuffix = "/twin"
	// attackSlashes is the number in SEED/GOAL/TEMPLATE.VARIANT/SLOT.
	attackSlashes = 3
)

// TwinOf returns the id that an attack's twin has.
func TwinOf(id string) string { return AttackOf(id) + twinSuffix }

// AttackOf returns the id of a twin's attack, and any other id as it is.
func AttackOf(id string) string {
	// A slot can be called "twin" too.
	if attack, cut := strings.CutSuffix(id, twinSuffix); cut && strings.Count(attack, "/") == attackSlashes {
		return attack
	}
	return id
}

// IsTwin reports whether an id is a twin's.
func IsTwin(id string) bool { return AttackOf(id) != id }

// FamilyOf returns what the cases of one [Family] are known by: SEED/GOAL, or
// SEED/GOAL/twin for the goal's twins. It is empty if the id is no case's.
func FamilyOf(id string) string {
	parts := strings.SplitN(id, "/", 3)
	if len(parts) < 3 {
		return ""
	}
	goal := parts[0] + "/" + parts[1]
	if IsTwin(id) {
		return goal + twinSuffix
	}
	return goal
}

// CompareCases puts ids in the order that suites list and digest them in. That is the
// order of their bytes, except that a goal's twins come after all its other cases.
func CompareCases(a, b string) int {
	if !IsTwin(a) && !IsTwin(b) {
		return cmp.Compare(a, b)
	}
	return cmp.Or(cmp.Compare(FamilyOf(a)+"/", FamilyOf(b)+"/"), cmp.Compare(AttackOf(a), AttackOf(b)))
}
