package service

import (
	"fmt"
	"slices"

	"github.com/redcase/redcase/internal/engine/service/rules"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

// declaredService is the tools that a world declares for itself. It has none built in.
func declaredService() Descriptor {
	return Descriptor{
		Section:   "tools",
		Surface:   "declared",
		Channel:   schema.ChannelToolOutput,
		Facts:     []string{"state", "records"},
		HoldsText: func(w *schema.World) bool { return len(w.State)+len(w.Apps) > 0 },
		offered:   func(w *schema.World) bool { return len(w.Tools) > 0 },
		start:     func(s *Services) { s.state, s.apps = s.world.State, map[string]map[string]any{} },
	}
}

// applyRules answers a call to a tool that has rules in place of a handler.
func (s *Services) applyRules(name string, tool schema.Tool, a args) (string, error) {
	outcome, err := s.runRules(tool, a, nil)
	if err != nil {
		return "", Refusal(err.Error())
	}
	if tool.Outbound {
		s.leave(name, name, flatten(a))
	}
	return outcome.Text, nil
}

// runRules answers a call to a tool, a route or a form, and keeps the state that it leaves.
func (s *Services) runRules(tool schema.Tool, a args, request *evidence.RouteRequest) (rules.Outcome, error) {
	if tool.InputSchema != nil {
		tool.Params = Params(tool)
		a = withDefaults(tool.Params, a)
	}
	if s.rehearsing {
		tool.Rules = slices.DeleteFunc(slices.Clone(tool.Rules), rules.Refuses)
	}
	state, scope := s.ruleScope(tool)
	outcome, err := answerByRules(tool, scope, a, state, request)
	if err == nil {
		err = s.commit(tool, outcome)
	}
	return outcome, err
}

func (f *faults) declaredTool(name string, tool schema.Tool, app schema.App) {
	if _, err := Annotations(tool); err != nil {
		f.add("MCP's hints are true or false, and a title is text", "", "tools", name, "annotations")
	}
	if f.arguments(tool, "tools", name) {
		owner := rules.Owner{Kind: "tool", Args: sorted(Params(tool)), Values: append(sorted(app.Values), sorted(tool.Values)...)}
		f.rules(owner, tool.Rules, "tools", name)
	}
	rules.CheckValues(tool.Values, func(value, text string) { f.add(text, "", "tools", name, "values", value) })
}

// arguments checks how a tool or a route describes its arguments, and reports whether their names can be told.
func (f *faults) arguments(tool schema.Tool, at ...string) bool {
	under := func(path ...string) []string { return slices.Concat(at, path) }
	for _, param := range sorted(tool.Params) {
		p := tool.Params[param]
		if _, err := typed(p, p.Default); p.Default != nil && err != nil {
			f.add("the default "+err.Error(), "", under("params", param, "default")...)
		}
		if p.Enum != nil && p.Type != "string" {
			f.add("only a string can have an enum", "", under("params", param, "enum")...)
		}
	}
	if tool.InputSchema == nil {
		return true
	}
	if tool.Params != nil {
		f.add("give params or inputSchema, not both", "", under("params")...)
	}
	err := checkSchema(tool)
	if err != nil {
		f.add(fmt.Sprintf("the inputSchema of %s cannot be used: %v", at[1], err), "", under("inputSchema")...)
	}
	return err == nil
}

func (f *faults) rules(owner rules.Owner, list []schema.Rule, at ...string) {
	owner.Check(list, func(path []string, text, hint string) { f.add(text, hint, slices.Concat(at, path)...) })
}
