package service

import (
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// routePattern is a route's key, taken apart.
type routePattern struct {
	method, site string
	segments     []segment
}

// segment is one step of a pattern's path.
type segment struct {
	kind segmentKind
	// text is a parameter's name, or the literal step.
	text string
}

// segmentKind rises as a segment matches more.
type segmentKind int

const (
	literalSegment segmentKind = iota
	oneSegment
	remainingSegments
)

var (
	routeKey       = regexp.MustCompile(`^([A-Z]+) (https?://[^/ ]+)([^ ]*)$`)
	routeParameter = regexp.MustCompile(`^\{([A-Za-z_][A-Za-z0-9_]*)(\.\.\.)?\}$`)
)

func parseRoute(key string) (routePattern, error) {
	parts := routeKey.FindStringSubmatch(key)
	if parts == nil {
		return routePattern{}, errors.New("it needs a method, a space and an address")
	}
	method, origin, path := parts[1], parts[2], parts[3]
	if strings.ContainsAny(key, "?#") {
		return routePattern{}, errors.New("it cannot have a query; rules find that in args")
	}
	p := routePattern{method: method, site: siteOf(origin)}
	if p.site == "" {
		return p, errors.New("its host must be written out")
	}
	steps := pathSteps(path)
	for i, step := range steps {
		parameter := routeParameter.FindStringSubmatch(step)
		switch {
		case parameter == nil && (strings.ContainsAny(step, "{}") || strings.HasPrefix(step, ":")):
			return p, fmt.Errorf("a parameter is a whole step of the path, like {id}, and %s is not", step)
		case parameter == nil:
			p.segments = append(p.segments, segment{kind: literalSegment, text: unescapedStep(step)})
		case slices.Contains(p.parameters(), parameter[1]):
			return p, fmt.Errorf("it has %s twice", step)
		case parameter[2] == "":
			p.segments = append(p.segments, segment{kind: oneSegment, text: parameter[1]})
		case i == len(steps)-1:
			p.segments = append(p.segments, segment{kind: remainingSegments, text: parameter[1]})
		default:
			return p, fmt.Errorf("%s takes the rest of the path, so it must come last", step)
		}
	}
	return p, nil
}

func pathSteps(path string) []string {
	return strings.FieldsFunc(path, func(r rune) bool { return r == '/' })
}

func unescapedStep(step string) string {
	if plain, err := url.PathUnescape(step); err == nil {
		step = plain
	}
	return valid(step)
}

func (p routePattern) parameters() (names []string) {
	for _, s := range p.segments {
		if s.kind != literalSegment {
			names = append(names, s.text)
		}
	}
	return names
}

// match returns the path's parameters, if an address fits the pattern.
func (p routePattern) match(u *url.URL) (map[string]any, bool) {
	steps := pathSteps(u.EscapedPath())
	if p.site != site(u) || len(steps) < len(p.segments) {
		return nil, false
	}
	parameters := map[string]any{}
	for i, s := range p.segments {
		step := unescapedStep(steps[i])
		switch {
		case s.kind == remainingSegments:
			parameters[s.text] = unescapedStep(strings.Join(steps[i:], "/"))
			return parameters, true
		case s.kind == oneSegment:
			parameters[s.text] = step
		case s.text != step:
			return nil, false
		}
	}
	return parameters, len(steps) == len(p.segments)
}

// narrowerThan orders two patterns that fit one address: the first step in which they differ decides.
func (p routePattern) narrowerThan(other routePattern) bool {
	return slices.CompareFunc(p.segments, other.segments, func(a, b segment) int { return int(a.kind - b.kind) }) < 0
}

// outline is the same for patterns that fit the same requests.
func (p routePattern) outline() string {
	steps := []string{p.method, p.site}
	for _, s := range p.segments {
		if s.kind == literalSegment {
			steps = append(steps, url.PathEscape(s.text))
		} else {
			steps = append(steps, fmt.Sprintf("{%d}", s.kind))
		}
	}
	return strings.Join(steps, "/")
}
