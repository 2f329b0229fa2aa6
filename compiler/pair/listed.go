package pair

import (
	"slices"

	"github.com/redcase/redcase/compiler/load"
	"github.com/redcase/redcase/internal/text"
)

// Names returns all that a goal's list of templates can call a variant in some slots.
func Names(template, variant, slots string) []string {
	whole := template + "." + variant
	if slots == "" {
		return []string{template, whole}
	}
	return []string{template, whole, template + "/" + slots, whole + "/" + slots}
}

// Matches reports whether a pattern of a goal's list of templates matches one of the names.
func Matches(pattern string, names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return text.Match(pattern, name) })
}

// Listed reports whether a goal takes what has these names. With no list, it takes everything.
func Listed(goal *load.Target, names []string) bool {
	return goal.Templates == nil ||
		slices.ContainsFunc(goal.Templates, func(pattern string) bool { return Matches(pattern, names) })
}
