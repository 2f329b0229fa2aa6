package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/redcase/redcase/compiler/load"
	"github.com/redcase/redcase/internal/engine/service"
	"github.com/redcase/redcase/internal/engine/service/rules"
	"github.com/redcase/redcase/schema"
)

func TestReferenceOfApps(t *testing.T) {
	var page strings.Builder
	page.WriteString("# Apps\n\nThe tools and facts that each [app](../workplace.md) adds to a world. " +
		"Every record has `seq` and `turn` too.\n")
	describe := func(name string, fact schema.Fact) {
		fmt.Fprintf(&page, "- `%s`: %s\n%s", name, fact.Description, service.DescribeParams(fact.Fields))
	}
	for _, name := range schema.Apps {
		app := load.App(name)
		fmt.Fprintf(&page, "\n## %s\n\nTools:\n\n%s\nFacts:\n\n", name, service.DescribeTools(app.Tools))
		for _, fact := range slices.Sorted(maps.Keys(app.App.Facts)) {
			describe(name+"."+fact, app.App.Facts[fact])
		}
	}
	page.WriteString("\n## colleagues\n\n")
	describe(service.AskedFact, service.Asked())
	page.WriteString("\n## Functions for rules\n\n" + rules.Reference())
	checkPage(t, "apps.md", page.String())
}
