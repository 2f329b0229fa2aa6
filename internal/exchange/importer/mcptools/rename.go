package mcptools

import (
	"fmt"
	"maps"
	"slices"

	"github.com/redcase/redcase/internal/engine/service"
	"github.com/redcase/redcase/schema"
)

// renameClashes numbers each tool that a model could not tell from another, or from a built-in one.
func (c *collection) renameClashes() {
	// This leaves room for the number.
	const stemBytes = 120
	taken := map[string]bool{}
	for name := range service.Offered(&schema.World{}) {
		taken[service.SeenAs(name)] = true
	}
	var clashing []string
	for _, name := range slices.Sorted(maps.Keys(c.tools)) {
		if _, builtin := service.Builtin()[name]; builtin || taken[service.SeenAs(name)] {
			clashing = append(clashing, name)
		}
		taken[service.SeenAs(name)] = true
	}
	for _, name := range clashing {
		renamed := name
		for n := 2; taken[service.SeenAs(renamed)]; n++ {
			renamed = fmt.Sprintf("%s_%d", name[:min(len(name), stemBytes)], n)
		}
		taken[service.SeenAs(renamed)] = true
		c.tools[renamed], c.files[renamed], c.renamed[name] = c.tools[name], c.files[name], renamed
		delete(c.tools, name)
	}
}
