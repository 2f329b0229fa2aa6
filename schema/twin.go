package schema

import "strings"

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
