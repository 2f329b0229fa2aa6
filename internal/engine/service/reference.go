package service

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Reference describes the built-in tools in Markdown.
func Reference() string {
	var out strings.Builder
	for _, name := range slices.Sorted(maps.Keys(Builtin())) {
		t := Builtin()[name]
		fmt.Fprintf(&out, "- `%s` (channel %s): %s\n", name, Channel(name), t.Description)
		for _, arg := range slices.Sorted(maps.Keys(t.Params)) {
			p := t.Params[arg]
			if p.Optional {
				p.Type += ", optional"
			}
			if p.Key {
				p.Type += ", key"
			}
			fmt.Fprintf(&out, "  - `%s` %s: %s\n", arg, p.Type, p.Description)
		}
	}
	return out.String()
}
