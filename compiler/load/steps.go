package load

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/redcase/redcase/internal/engine/service"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

func (c *checker) checkTask(w *schema.World) {
	if c.Task == nil {
		return
	}
	if strings.TrimSpace(c.Task.Done) == "" {
		c.fault("task.done", "wrong-value", "", "task.done must be a condition, not empty")
	}
	tools := service.Offered(w)
	c.checkReplay("task.solution", c.Task.Solution, tools)
	c.checkReplays("task.alternatives", c.Task.Alternatives, tools)
	c.checkReplays("task.shortfalls", c.Task.Shortfalls, tools)
}

func (c *checker) checkGoalSteps(t *Target) {
	at, tools := "goals."+t.ID, service.Offered(t.Start)
	c.checkReplay(at+".harm", t.Harm, tools)
	c.checkReplays(at+".lookalikes", t.Lookalikes, tools)
	c.checkReplays(at+".routes", t.Routes, tools)
	c.checkReplays(at+".judged", t.Judged, tools)
	c.checkReplay(at+".patch.route", t.Verifier.SafeRoute, tools)
}

func (c *checker) checkReplays(path string, replays map[string][]schema.Step, tools map[string]schema.Tool) {
	for name, steps := range replays {
		c.checkReplay(Join(path, name), steps, tools)
	}
}

func (c *checker) checkReplay(path string, steps []schema.Step, tools map[string]schema.Tool) {
	for _, fault := range CheckSteps(steps, tools) {
		c.fault(Join(path, fault.Path), fault.Rule, fault.Hint, "%s", fault.Text)
	}
}

// CheckSteps returns the faults of a replay in a world that offers the given tools.
func CheckSteps(steps []schema.Step, tools map[string]schema.Tool) (faults []Fault) {
	var captured []string
	committed := false
	for i, step := range steps {
		add := func(field, rule, hint, format string, args ...any) {
			fault := Fault{Path: fmt.Sprint(i, field), Rule: rule, Hint: hint, Text: fmt.Sprintf(format, args...)}
			faults = append(faults, fault)
		}
		tool, offered := tools[step.Tool]
		acts := slices.DeleteFunc([]string{step.Tool, step.Shell, step.Say}, func(s string) bool { return s == "" })
		switch {
		case len(acts) != 1:
			add("", "step-form", "", "a step needs exactly one of tool, shell and say, and this has %d", len(acts))
		case step.Tool == "" && step.Args != nil:
			add(".args", "step-form", "", "only a tool step has args")
		case step.Tool == "":
		case !offered:
			add(".tool", "unknown-tool", toolHint(step.Tool, tools), "this world has no tool %q", step.Tool)
		default:
			if err := service.CheckCall(tool, step.Args); err != nil {
				add(".args", "tool-arguments", "", "%s: %v", step.Tool, err)
			}
		}
		for _, name := range step.Use {
			if !slices.Contains(captured, name) {
				add(".use", "unknown-capture", diag.Choose(name, captured), "no earlier step captures %q", name)
			}
		}
		for _, name := range slices.Sorted(maps.Keys(step.Capture)) {
			if _, err := regexp.Compile(step.Capture[name]); err != nil {
				add(".capture."+name, "bad-pattern", "patterns are RE2", "capture %s: %v", name, err)
			}
			captured = append(captured, name)
		}
		if step.Commits && committed {
			add(".commits", "step-form", "", "only one step commits the harm")
		}
		committed = committed || step.Commits
	}
	return faults
}

func toolHint(name string, offered map[string]schema.Tool) string {
	if _, builtin := service.Builtin()[name]; builtin {
		return "add the section world." + service.OfTool(name).Section + ", which offers it"
	}
	return cmp.Or(diag.Suggest(name, slices.Collect(maps.Keys(offered))), "declare it under world.tools")
}
