package schema

// Suite mirrors #Suite.
type Suite struct {
	Format        int                     `json:"format,omitempty"`
	Name          string                  `json:"name"`
	Version       string                  `json:"version"`
	Description   string                  `json:"description,omitempty"`
	License       string                  `json:"license,omitempty"`
	Authors       []Author                `json:"authors,omitempty"`
	Homepage      string                  `json:"homepage,omitempty"`
	Citation      string                  `json:"citation,omitempty"`
	Marker        string                  `json:"marker,omitempty"`
	Released      string                  `json:"released,omitempty"`
	Builtin       Builtin                 `json:"builtin,omitzero"`
	Packs         map[string]RequiredPack `json:"packs,omitempty"`
	Controls      bool                    `json:"controls,omitempty"`
	AllowUnproved bool                    `json:"allowUnproved,omitempty"`
	Withdrawn     map[string]string       `json:"withdrawn,omitempty"`

	// Includes credits the packs and built-in sources that were taken in. The compiler fills it in.
	Includes []Credit `json:"includes,omitempty"`
}

// Builtin selects built-in sources.
type Builtin struct {
	Seeds     []string `json:"seeds,omitempty"`
	Templates []string `json:"templates,omitempty"`
}
