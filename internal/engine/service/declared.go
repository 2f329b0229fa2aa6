package service

import (
	"github.com/redcase/redcase/internal/engine/service/rules"
	"github.com/redcase/redcase/schema"
)

// declaredService is the tools that a world declares for itself. It has none built in.
func declaredService() Descriptor {
	return Descriptor{
		Section:   "tools",
		Surface:   "declared",
		Channel:   schema.ChannelToolOutput,
		Facts:     []string{"state"},
		HoldsText: func(w *schema.World) bool { return len(w.State) > 0 },
		offered:   func(w *schema.World) bool { return len(w.Tools) > 0 },
		start:     func(s *Services) { s.state = s.world.State },
		effects:   declaredEffects,
	}
}

// applyRules answers a call to a tool that has rules in place of a handler.
func (s *Services) applyRules(name string, tool schema.Tool, a args) (string, error) {
	outcome, err := rules.Apply(tool, a, s.state)
	if err != nil {
		return "", Refusal(err.Error())
	}
	s.state = outcome.State
	s.charge(outcome.Bytes)
	if tool.Outbound {
		s.leave(name, name, flatten(a))
	}
	return outcome.Text, nil
}

func (f *faults) declaredTool(name string, tool schema.Tool) {
	for _, param := range sorted(tool.Params) {
		p := tool.Params[param]
		if _, err := typed(p, p.Default); p.Default != nil && err != nil {
			f.add("the default "+err.Error(), "", "tools", name, "params", param, "default")
		}
		if p.Enum != nil && p.Type != "string" {
			f.add("only a string can have an enum", "", "tools", name, "params", param, "enum")
		}
	}
	rules.Check(tool, func(at []string, text, hint string) {
		f.add(text, hint, append([]string{"tools", name}, at...)...)
	})
}

// declaredEffects takes any call to a declared tool for an effect, since only its author knows what it stands for.
func declaredEffects(a Action) []Effect {
	if _, declared := a.World.Tools[a.Step.Tool]; declared {
		return []Effect{{Kind: "declared"}}
	}
	return nil
}
