package schema

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// MarkerField is the field of a published JSON object that holds the markers.
const MarkerField = "marker"

// No format that we write escapes these characters, so a search of raw bytes finds a marker.
var markerForm = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[!-~][ -~]{14,298}[!-~]$`)
})

const markerRule = `a marker is one line of 16 to 300 ASCII characters, with none of " \ < > & and no space at either end`

// IsMarker reports whether text can be a do-not-train marker.
func IsMarker(text string) bool {
	return markerForm().MatchString(text) && !strings.ContainsAny(text, `"\<>&`)
}

// Markers are do-not-train markers.
type Markers []string

// Markers returns the suite's own and those of what it took in, once each.
func (s Suite) Markers() (markers Markers) {
	for _, credit := range s.Credits() {
		markers = markers.With(credit.Marker)
	}
	return markers
}

// With adds those of some texts that are markers, and new.
func (m Markers) With(texts ...string) Markers {
	for _, text := range texts {
		if IsMarker(text) && !slices.Contains(m, text) {
			m = append(slices.Clip(m), text)
		}
	}
	return m
}

// String returns them one to a line.
func (m Markers) String() string { return strings.Join(m, "\n") }

// InJSON returns a compact JSON object with the markers, if there are any, as its last field.
func (m Markers) InJSON(object []byte) []byte {
	if len(m) == 0 {
		return object
	}
	comma := ","
	if string(object) == "{}" {
		comma = ""
	}
	value, _ := Canonical(m.String()) // Any string encodes.
	return slices.Concat(object[:len(object)-1], []byte(comma+`"`+MarkerField+`":`), value, []byte("}"))
}
