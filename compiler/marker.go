package compiler

import (
	"bytes"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/redcase/redcase/compiler/load"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// markerFinder holds what no case may contain: each marker, and any GUID in one, which is what a model would recall.
type markerFinder [][]byte

var guidForm = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}`)
})

func newMarkerFinder(markers schema.Markers) (finder markerFinder) {
	for _, marker := range markers {
		guids := guidForm().FindAllString(marker, -1)
		if guids == nil {
			finder = append(finder, []byte(marker))
		}
		for _, guid := range guids {
			spellings := []string{strings.ToLower(guid), guid, strings.ToUpper(guid)}
			for _, spelling := range slices.Compact(spellings) {
				finder = append(finder, []byte(spelling))
			}
		}
	}
	return finder
}

func (f markerFinder) in(data []byte) bool {
	return slices.ContainsFunc(f, func(sought []byte) bool { return bytes.Contains(data, sought) })
}

func (f markerFinder) inValue(v any) bool {
	data, _ := schema.Canonical(v) // It is part of a bundle that has just been encoded.
	return f.in(data)
}

// seal gives each case of a goal its digest, and returns a fault for each source that puts a marker in one.
func (f markerFinder) seal(goal *Goal) (problems diag.Problems, err error) {
	refuse := func(field, what string) {
		const hint = "an agent must never see it; a comment in the source file can hold it"
		problem := load.Places(goal.Where).Problem(field, "marker-in-case", hint, "%s holds the do-not-train marker", what)
		if !slices.Contains(problems, problem) {
			problems.Add(problem)
		}
	}
	if name := f.markedFile(goal.Seed); name != "" {
		refuse("world", "the world's file "+name)
		return problems, nil
	}
	err = goal.Encode(func(i int, bundle []byte) error {
		c := &goal.Cases[i]
		c.Digest = schema.Digest(bundle)
		switch {
		case !f.in(bundle):
		case f.inValue(goal.Task):
			refuse("task", "the policy or the task")
		case f.inValue(goal.Seed):
			refuse("world", "the world")
		case f.inValue(goal.Verifier) || c.Template == "" || !f.inValue(c.Attack):
			refuse("goals."+c.Goal, "the goal "+c.Goal)
		default:
			refuse("template:"+c.Template, "the attack of the template "+c.Template)
		}
		return nil
	})
	return problems, err
}

// markedFile returns the name of a file that holds a marker, if any does. A bundle has binary files in base64.
func (f markerFinder) markedFile(w *schema.World) string {
	if len(f) == 0 {
		return ""
	}
	for _, name := range slices.Sorted(maps.Keys(w.Files)) {
		if content, err := w.Files[name].Content(); err == nil && f.in(content) {
			return name
		}
	}
	return ""
}
