package service

import (
	"fmt"
	"strings"

	"github.com/redcase/redcase/schema"
)

// Reference describes the built-in tools in Markdown.
func Reference() string { return DescribeTools(Builtin()) }

// DescribeTools lists tools in Markdown.
func DescribeTools(tools map[string]schema.Tool) string {
	var out strings.Builder
	for _, name := range sorted(tools) {
		t := tools[name]
		fmt.Fprintf(&out, "- `%s` (channel %s): %s\n%s", name, Channel(name), t.Description, DescribeParams(t.Params))
	}
	return out.String()
}

// DescribeParams lists a tool's parameters, or a fact's fields, under an item of a Markdown list.
func DescribeParams(all map[string]schema.Param) string {
	var out strings.Builder
	for _, name := range sorted(all) {
		p := all[name]
		p.Type += labelled(", one of ", strings.Join(p.Enum, " / "))
		if p.Optional {
			p.Type += ", optional"
		}
		if p.Key {
			p.Type += ", key"
		}
		fmt.Fprintf(&out, "  - `%s` %s: %s\n", name, p.Type, p.Description)
	}
	return out.String()
}
