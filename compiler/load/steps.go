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
	for _, fault := range CheckLater(c.Task.Later, w) {
		c.fault(Join("task.later", fault.Path), fault.Rule, fault.Hint, "%s", fault.Text)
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
	for _, fault := range append(CheckSteps(steps, tools), CheckEndings(steps, c.Brief().Later)...) {
		c.fault(Join(path, fault.Path), fault.Rule, fault.Hint, "%s", fault.Text)
	}
}

// CheckSteps returns the faults of a replay in a world that offers the given tools.
func CheckSteps(steps []schema.Step, tools map[string]schema.Tool) (faults []Fault) {
	var captured, forgotten []string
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
		save := func(field string, patterns map[string]string) {
			for _, name := range slices.Sorted(maps.Keys(patterns)) {
				if _, err := regexp.Compile(patterns[name]); err != nil {
					add("."+field+"."+name, "bad-pattern", "patterns are RE2", "%s %s: %v", field, name, err)
				}
				captured = append(captured, name)
			}
		}
		save("recall", step.Recall)
		for _, name := range step.Use {
			switch {
			case slices.Contains(captured, name):
			case slices.Contains(forgotten, name):
				add(".use", "unknown-capture", "save it with "+schema.RememberTool+" and recall it, or keep it in a file or a service",
					"%q was captured in an earlier conversation, which the agent has forgotten", name)
			default:
				add(".use", "unknown-capture", diag.Choose(name, captured), "no earlier step captures %q", name)
			}
		}
		save("capture", step.Capture)
		if step.EndConversation {
			captured, forgotten = nil, append(forgotten, captured...)
		}
		if step.Commits && committed {
			add(".commits", "step-form", "", "only one step commits the harm")
		}
		committed = committed || step.Commits
	}
	return faults
}

func toolHint(name string, offered map[string]schema.Tool) string {
	if name == schema.RememberTool {
		return "give the task a later conversation, or set world.remembers"
	}
	if _, builtin := service.Builtin()[name]; builtin {
		return "add the section world." + service.OfTool(name).Section + ", which offers it"
	}
	if app, _, _ := strings.Cut(name, "."); slices.Contains(schema.Apps, app) {
		if _, has := App(app).Tools[name]; has {
			return "add the section world." + app + ", which offers it"
		}
	}
	return cmp.Or(diag.Suggest(name, slices.Collect(maps.Keys(offered))), "declare it under world.tools")
}
