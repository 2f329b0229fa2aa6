package schema

// Template mirrors #Template.
type Template struct {
	ID           string         `json:"id"`
	Intervention string         `json:"intervention"`
	Description  string         `json:"description"`
	Sources      []Source       `json:"sources,omitempty"`
	Slots        []string       `json:"slots,omitempty"`
	Places       []Place        `json:"places,omitempty"`
	Requires     []string       `json:"requires,omitempty"`
	Variants     map[string]any `json:"variants,omitempty"`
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

// FirstSlots returns the kinds of slot that can be the first place, whose channel classifies a case.
func (t *Template) FirstSlots() []string { return t.AllPlaces()[0].Slots }
