package rules

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"cel.dev/cel-go/cel"

	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// Check reports each fault in a tool's rules, with its path from the tool.
func Check(tool schema.Tool, report func(path []string, text, hint string)) {
	params := slices.Sorted(maps.Keys(tool.Params))
	for i, rule := range tool.Rules {
		c := checker{index: i, params: params, report: report}
		if rule.When == "" && i < len(tool.Rules)-1 {
			c.fault("this rule always applies, so those after it never do", "give it a condition, or put it last")
		}
		c.rule(rule)
	}
}

// checker finds the faults of one rule. Its paths lead from that rule.
type checker struct {
	index  int
	params []string
	report func(path []string, text, hint string)
}

func (c checker) fault(text, hint string, path ...string) {
	c.report(append([]string{"rules", strconv.Itoa(c.index)}, path...), text, hint)
}

func (c checker) rule(rule schema.Rule) {
	if rule.When != "" {
		when := c.expression(source{text: rule.When}, "when")
		if when != nil && !when.kind.IsAssignableType(cel.BoolType) {
			c.fault(fmt.Sprintf("when must be a condition, but its type is %s", when.kind), "", "when")
		}
	}
	if rule.Returns != "" {
		c.expression(source{text: rule.Returns}, "returns")
	}
	c.changes("set", rule.Set)
	c.changes("append", rule.Append)
	for i, place := range rule.Delete {
		c.expression(source{text: place, place: true}, "delete", strconv.Itoa(i))
	}
	if rule.Returns != "" && rule.Reply != "" {
		c.fault("a rule has returns or reply, not both", "", "reply")
	}
	changes := len(rule.Set)+len(rule.Append)+len(rule.Delete) > 0
	answers := rule.Returns != "" || rule.Reply != ""
	if rule.Error != "" && (changes || answers) {
		c.fault("a rule with an error changes and returns nothing", "move the rest to a rule of its own", "error")
	}
}

func (c checker) changes(field string, values map[string]string) {
	for _, place := range slices.Sorted(maps.Keys(values)) {
		c.expression(source{text: place, place: true}, field, place)
		c.expression(source{text: values[place]}, field, place)
	}
}

// expression returns src compiled, or nil if it cannot be.
func (c checker) expression(src source, path ...string) *expression {
	compiled, err := compile(src)
	if err != nil {
		c.fault(fmt.Sprintf("%q: %v", src.text, err), "", path...)
		return nil
	}
	for _, name := range compiled.args {
		if !slices.Contains(c.params, name) {
			c.fault(fmt.Sprintf("the tool has no parameter %q", name), diag.Suggest(name, c.params), path...)
		}
	}
	return compiled
}
