package schema

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// Limits on a [Credit].
const (
	MaxAuthors       = 200
	MaxNameBytes     = 200
	MaxHomepageBytes = 1000
	MaxCitationBytes = 8 << 10
)

// Author mirrors #Author. It has a Name, or else is a person with a Family name.
type Author struct {
	Name   string `json:"name,omitempty"`
	Given  string `json:"given,omitempty"`
	Family string `json:"family,omitempty"`
}

// UnmarshalJSON also takes the short form, which is the name.
func (a *Author) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		return json.Unmarshal(data, &a.Name)
	}
	type longForm Author
	return json.Unmarshal(data, (*longForm)(a))
}

func (a Author) String() string {
	if a.Name != "" {
		return a.Name
	}
	return strings.TrimSpace(a.Given + " " + a.Family)
}

// Credit says whose work a suite is, or some sources that it took in.
type Credit struct {
	Name     string   `json:"name"`
	Version  string   `json:"version"`
	License  string   `json:"license,omitempty"`
	Authors  []Author `json:"authors,omitempty"`
	Homepage string   `json:"homepage,omitempty"`
	Citation string   `json:"citation,omitempty"`
	Marker   string   `json:"marker,omitempty"`
}

// Credit returns the suite's own.
func (s Suite) Credit() Credit {
	return Credit{
		Name: s.Name, Version: s.Version, License: s.License,
		Authors: s.Authors, Homepage: s.Homepage, Citation: s.Citation, Marker: s.Marker,
	}
}

// Credits returns the suite's own, and then those of what it took in.
func (s Suite) Credits() []Credit { return append([]Credit{s.Credit()}, s.Includes...) }

// Citable reports whether it has authors, a home page or a citation.
func (c Credit) Citable() bool { return len(c.Authors) > 0 || c.Homepage != "" || c.Citation != "" }

// Byline returns the authors as one line of text.
func (c Credit) Byline() string {
	names := make([]string, len(c.Authors))
	for i, author := range c.Authors {
		names[i] = author.String()
	}
	return strings.Join(names, "; ")
}

var homepageForm = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^https?://[A-Za-z0-9][A-Za-z0-9._~:/?#@!$&'()*+,;=%-]*$`)
})

// Fault returns the first field that cannot be published as it is, and why. Both are empty if there is none.
// Archives are held to this as well as sources, so it is not left to CUE.
func (c Credit) Fault() (field, why string) {
	isBinary := func(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\t' }
	switch {
	case len(c.Authors) > MaxAuthors:
		return "authors", fmt.Sprintf("there can be %d authors at most", MaxAuthors)
	case len(c.Homepage) > MaxHomepageBytes || c.Homepage != "" && !homepageForm().MatchString(c.Homepage):
		return "homepage", fmt.Sprintf("a home page is an https:// or http:// address of up to %d characters, "+
			"with spaces and anything outside ASCII percent-encoded", MaxHomepageBytes)
	case len(c.Citation) > MaxCitationBytes:
		return "citation", fmt.Sprintf("a citation can have %d bytes at most", MaxCitationBytes)
	case strings.ContainsFunc(c.Citation, isBinary):
		return "citation", `the citation has a control character; for BibTeX's backslashes, quote it as #"""…"""#`
	case c.Marker != "" && !IsMarker(c.Marker):
		return "marker", markerRule
	}
	for i, author := range c.Authors {
		why := author.fault()
		if slices.Contains(c.Authors[:i], author) {
			why = "this author is listed twice"
		}
		if why != "" {
			return fmt.Sprint("authors.", i), why
		}
	}
	return "", ""
}

func (a Author) fault() string {
	breaksLine := func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp) }
	switch {
	case strings.TrimSpace(a.Name+a.Family) == "" || a.Name != "" && a.Given+a.Family != "":
		return "an author has either a name, or a family name with any given names"
	case len(a.String()) > MaxNameBytes || strings.ContainsFunc(a.Name+a.Given+a.Family, breaksLine):
		return fmt.Sprintf("an author's name is one line of up to %d bytes", MaxNameBytes)
	default:
		return ""
	}
}
