package mappings

import (
	"fmt"
	"slices"
	"strings"

	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema"
)

// check holds a mapping to #Mapping, and puts its labels in their usual form.
// It is written out because CUE would take seconds over a large file.
func check(m *schema.Mapping) (fault, hint string) {
	if !IsID(m.ID) {
		return fmt.Sprintf("the id %q is not lower-case letters, digits and hyphens", text.Clip(m.ID, 60)), ""
	}
	for _, axis := range Axes() {
		if label := axis.field(m); *label != "" || axis.required {
			id, hint := axis.Resolve(*label)
			if id == "" {
				return fmt.Sprintf("there is no %s %q", axis.Name, text.Clip(*label, 60)), hint
			}
			*label = id
		}
	}
	catalogue, record, _ := strings.Cut(m.Source, ":")
	m.LabelledBy = strings.ToLower(m.LabelledBy)
	switch {
	case !schema.Terms().Fits(m.Intervention, m.Vulnerability):
		return fmt.Sprintf("%s cannot exercise %s", m.Intervention, m.Vulnerability),
			"the taxonomy lists it among the intervention's misfits"
	case m.Summary == "":
		return "the summary is missing", ""
	case !IsID(catalogue) || catalogue[0] < 'a' || record == "" || record[0] == '\n':
		return fmt.Sprintf("the source %q is not CATALOGUE:RECORD", text.Clip(m.Source, 60)),
			`write it like "attack:T1489" or "cwe:CWE-78"`
	case !strings.HasPrefix(m.URL, "https://") && !strings.HasPrefix(m.URL, "http://"):
		return fmt.Sprintf("the source %q needs a url that begins with http:// or https://",
			text.Clip(m.Source, 60)), ""
	case m.LabelledBy != "model" && m.LabelledBy != "person" && m.LabelledBy != "rule":
		return "labelledBy must be model, person or rule", ""
	case m.License == "":
		return "the license is missing", ""
	case m.Provenance == "":
		return "the provenance is missing", ""
	case slices.ContainsFunc(m.Inferred, func(name string) bool { return !slices.Contains(AxisNames, name) }):
		return "inferred names something that is not a label",
			"separate these with spaces: " + strings.Join(AxisNames, " ")
	}
	return "", ""
}

// IsID reports whether s fits #ID.
func IsID(s string) bool {
	return s != "" && s[0] != '-' && !strings.ContainsFunc(s, func(r rune) bool {
		return r != '-' && (r < 'a' || r > 'z') && (r < '0' || r > '9')
	})
}
