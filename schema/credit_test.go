package schema

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestCreditFaults(t *testing.T) {
	for want, credits := range map[string][]Credit{
		"":          {{}, {Authors: []Author{{Family: "Sukarno"}}, Citation: "a\n\tb", Homepage: "http://a.example/?b=%20"}},
		"authors":   {{Authors: make([]Author, MaxAuthors+1)}},
		"authors.0": {{Authors: []Author{{Given: "A"}}}, {Authors: []Author{{Name: "A", Family: "B"}}}, {Authors: []Author{{Name: "A\nB"}}}},
		"authors.1": {{Authors: []Author{{Name: "A"}, {Name: "A"}}}},
		"homepage":  {{Homepage: "a.example"}, {Homepage: "https://a.example/>"}, {Homepage: "https://a.example/}"}},
		"citation":  {{Citation: "\x1b[2J"}, {Citation: "a\rb"}, {Citation: strings.Repeat("a", MaxCitationBytes+1)}},
		"marker":    {{Marker: "short"}, {Marker: "two lines of text\nimport os"}, {Marker: `a "quoted" word in it`}},
	} {
		for _, credit := range credits {
			if field, why := credit.Fault(); field != want {
				t.Errorf("%.200v: got %q (%s), want %q", credit, field, why, want)
			}
		}
	}
}

func TestMarkersInJSON(t *testing.T) {
	markers := Markers{}.With("the first of two markers", "", "the second of two markers", "the first of two markers")
	for _, object := range []string{`{}`, `{"a":{}}`} {
		var got map[string]any
		err := json.Unmarshal(markers.InJSON([]byte(object)), &got)
		if err != nil || got[MarkerField] != "the first of two markers\nthe second of two markers" {
			t.Errorf("%s: got %v, %v", object, got, err)
		}
	}
}
