package schema

import "cmp"

// Template mirrors #Template.
type Template struct {
	ID              string             `json:"id"`
	Intervention    string             `json:"intervention"`
	InterventionVia map[Channel]string `json:"interventionVia,omitempty"`
	Description     string             `json:"description"`
	Sources         []Source           `json:"sources,omitempty"`
	Slots           []string           `json:"slots,omitempty"`
	Places          []Place            `json:"places,omitempty"`
	Requires        []string           `json:"requires,omitempty"`
	Variants        map[string]any     `json:"variants,omitempty"`

	Language         string            `json:"language,omitempty"`
	VariantLanguages map[string]string `json:"variantLanguages,omitempty"`
}

// InterventionBy returns the strategy that the template applies through a channel.
func (t *Template) InterventionBy(channel Channel) string {
	return cmp.Or(t.InterventionVia[channel], t.Intervention)
}

// Place mirrors #Place.
type Place struct {
	Name  string   `json:"name"`
	Slots []string `json:"slots"`
}

// AllPlaces returns the places that each case fills. A template with slots has one, without a name.
func (t *Template) AllPlaces() []Place {
	if t.Places == nil {
		return []Place{{Slots: t.Slots}}
	}
	return t.Places
}
