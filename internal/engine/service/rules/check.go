package rules

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strconv"

	"cel.dev/cel-go/cel"

	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// Owner is what has rules.
type Owner struct {
	// Kind is "tool", "route" or "form".
	Kind string
	// Args are the arguments that its rules may name, unless AnyArgs is set.
	Args    []string
	AnyArgs bool
	// Values are the named values that its rules may read.
	Values []string
}

// Check reports each fault in a tool's rules, with its path from the tool.
func Check(tool schema.Tool, report func(path []string, text, hint string)) {
	Owner{Kind: "tool", Args: slices.Sorted(maps.Keys(tool.Params))}.Check(tool.Rules, report)
}

// Check reports each fault in the rules, with its path from their owner.
func (o Owner) Check(rules []schema.Rule, report func(path []string, text, hint string)) {
	for i, rule := range rules {
		c := checker{index: i, owner: o, report: report}
		if rule.When == "" && i < len(rules)-1 {
			c.fault("this rule always applies, so those after it never do", "give it a condition, or put it last")
		}
		c.rule(rule)
	}
}

// checker finds the faults of one rule. Its paths lead from that rule.
type checker struct {
	index  int
	owner  Owner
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
	for _, fact := range slices.Sorted(maps.Keys(rule.Record)) {
		c.expression(source{text: rule.Record[fact]}, "record", fact)
	}
	for i, place := range rule.Delete {
		c.expression(source{text: place, place: true}, "delete", strconv.Itoa(i))
	}
	if rule.Returns != "" && rule.Reply != "" {
		c.fault("a rule has returns or reply, not both", "", "reply")
	}
	changes := len(rule.Set)+len(rule.Append)+len(rule.Delete)+len(rule.Record) > 0
	answers := rule.Returns != "" || rule.Reply != ""
	if rule.Error != "" && (changes || answers) {
		c.fault("a rule with an error changes and returns nothing", "move the rest to a rule of its own", "error")
	}
	switch {
	case rule.Status == 0:
	case c.owner.Kind == "tool":
		c.fault("only a route's or a form's rule has a status", "to fail the call, give error", "status")
	case rule.Status < http.StatusOK || rule.Status >= 600:
		c.fault("a status is from 200 to 599", "", "status")
	case rule.Error != "" && rule.Status < http.StatusBadRequest:
		c.fault("the status of an error is 400 or more", "", "status")
	case rule.Status >= http.StatusBadRequest && changes:
		c.fault("a rule with a status of 400 or more changes nothing", "move the rest to a rule of its own", "status")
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
	for _, name := range compiled.reads["args"] {
		if !c.owner.AnyArgs && !slices.Contains(c.owner.Args, name) {
			c.fault(fmt.Sprintf("the %s has no parameter %q", c.owner.Kind, name), diag.Suggest(name, c.owner.Args), path...)
		}
	}
	for _, name := range compiled.reads["the"] {
		if name != OfficeValue && !slices.Contains(c.owner.Values, name) {
			c.fault(fmt.Sprintf("the %s has no value %q", c.owner.Kind, name), diag.Suggest(name, c.owner.Values), path...)
		}
	}
	for _, name := range compiled.reads["request"] {
		if !slices.Contains(requestFields, name) {
			c.fault(fmt.Sprintf("a request has no field %q", name), diag.Choose(name, requestFields), path...)
		}
	}
	for _, name := range []string{"last", "submitted", "request"} {
		available := name == "request" && c.owner.Kind != "tool"
		if compiled.reads[name] != nil && !available {
			c.fault(fmt.Sprintf("a %s's rule cannot read %s", c.owner.Kind, name), "", path...)
		}
	}
	return compiled
}
