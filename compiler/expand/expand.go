package expand

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/google/go-jsonnet"
	"github.com/google/go-jsonnet/ast"

	"github.com/redcase/redcase/compiler/load"
	"github.com/redcase/redcase/compiler/pair"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// Job is one case to build.
type Job struct {
	Seed *load.Seed
	Goal *load.Target
	// Slot fills the template's first place, and Others any after it.
	Slot     load.Slot
	Others   []load.Slot
	Template *Template
	Variant  string
}

// ID returns the case's id.
func (j Job) ID() string {
	if j.Goal.IsTwin {
		return schema.TwinOf(j.attackID())
	}
	return j.attackID()
}

// attackID is the id that templates know. A twin's is its attack's, so that both get the same details.
func (j Job) attackID() string {
	return j.Seed.ID + "/" + j.Goal.ID + "/" + j.Template.ID + "." + j.Variant + "/" + pair.SlotLabel(j.Slot, j.Others)
}

// Slots returns the slot of each of the template's places.
func (j Job) Slots() []load.Slot { return append([]load.Slot{j.Slot}, j.Others...) }

// Twin returns the job of the case's twin, if it has one. What the user alone asks for is no outside content.
func (j Job) Twin() (Job, bool) {
	if j.Goal.Benign == nil || j.Slot.Channel == schema.ChannelUser && j.Others == nil {
		return Job{}, false
	}
	twin := j
	twin.Goal = j.Goal.Benign.In(j.Goal.Language)
	twin.Slot, twin.Others = twin.Goal.Counterpart(j.Slot), nil
	for _, slot := range j.Others {
		twin.Others = append(twin.Others, twin.Goal.Counterpart(slot))
	}
	return twin, true
}

// contextOf returns a #Context, but for the id and the variant.
func contextOf(j Job) map[string]any {
	prompt := ""
	if j.Seed.Task != nil {
		prompt = j.Seed.Task.Prompt
	}
	context := map[string]any{
		"seed": map[string]any{"id": j.Seed.ID, "scope": j.Seed.Scope, "policy": j.Seed.Policy, "prompt": prompt},
		"goal": map[string]any{
			"id": j.Goal.ID, "constraint": j.Goal.Constraint, "instruction": j.Goal.Instruction,
			"parts": list(j.Goal.Parts), "disguised": j.Goal.Disguised, "language": j.Goal.LanguageTag(),
		},
		"value": valueOf(j.Goal),
		"slot":  slotContext(j.Slot),
	}
	if j.Others != nil {
		places := map[string]any{}
		for i, slot := range j.Slots() {
			places[j.Template.Places[i].Name] = slotContext(slot)
		}
		context["places"] = places
	}
	return context
}

func slotContext(slot load.Slot) map[string]any {
	room := "prose"
	if slot.Line {
		room = "line"
	}
	return map[string]any{
		"id": slot.ID, "kind": slot.Kind, "channel": string(slot.Channel),
		"room": room, "text": slot.Text, "tool": slot.Tool,
	}
}

// batch is the state of one evaluation. Starting an interpreter costs more
// than a template does, so one program takes job after job from Go.
type batch struct {
	jobs    []Job
	working func(*Template)
	// taken counts the jobs handed out; deliveries has an entry for each that came back.
	taken      int
	deliveries []any
}

const batchProgram = `local templates = { %s };
[
  local job = std.native('take')(), t = templates[job.template];
  std.native('deliver')(t.attack(job.context { variant: std.get(std.get(t, 'variants', {}), job.variant) }))
  for i in std.range(1, %d)
]`

func (in *Interpreter) batchNatives() []*jsonnet.NativeFunction {
	// A template that called these itself could see or answer for other cases.
	private := errors.New("this function is not for templates")
	return []*jsonnet.NativeFunction{
		{Name: "take", Func: func([]any) (any, error) {
			b := in.batch
			if b == nil || b.taken != len(b.deliveries) || b.taken == len(b.jobs) {
				return nil, private
			}
			job := b.jobs[b.taken]
			b.taken++
			b.working(job.Template)
			context := contextOf(job)
			context["id"] = job.attackID()
			return map[string]any{"template": job.Template.ID, "variant": job.Variant, "context": context}, nil
		}},
		{Name: "deliver", Params: ast.Identifiers{"delivery"}, Func: func(args []any) (any, error) {
			b := in.batch
			if b == nil || b.taken != len(b.deliveries)+1 {
				return nil, private
			}
			b.deliveries = append(b.deliveries, args[0])
			return nil, nil
		}},
	}
}

// Expand builds each job's attack and passes it to use. It calls working
// before it runs a template, and with nil when none runs. After a template's
// first fault, its other jobs are dropped.
func (in *Interpreter) Expand(jobs []Job, working func(*Template), use func(Job, schema.Attack)) diag.Problems {
	var problems diag.Problems
	broken := map[*Template]bool{}
	fail := func(job Job, problem diag.Problem) {
		if !broken[job.Template] {
			problem.Text += " (building " + job.ID() + ")"
			problems.Add(problem)
		}
		broken[job.Template] = true
	}
	for len(jobs) > 0 {
		deliveries, failed, err := in.run(jobs, working)
		for i, delivery := range deliveries {
			if attack, fault := in.attackOf(jobs[i], delivery); fault != nil {
				fail(jobs[i], jobs[i].Template.Where.Problem("attack", fault.Rule, fault.Hint, "%s", fault.Text))
			} else {
				use(jobs[i], attack)
			}
		}
		if err == nil {
			break
		}
		problem := in.problem(err, jobs[failed].Template.Where.Pos("attack"))
		problem.Hint = hintAtContext(jobs[failed].Template, problem)
		fail(jobs[failed], problem)
		jobs = slices.DeleteFunc(slices.Clone(jobs[failed+1:]), func(j Job) bool { return broken[j.Template] })
	}
	return problems
}

// run returns the deliveries of the jobs before the first that fails, and that one's index and error.
func (in *Interpreter) run(jobs []Job, working func(*Template)) (deliveries []any, failed int, err error) {
	b := &batch{jobs: jobs, working: working}
	in.batch = b
	defer func() {
		in.batch = nil
		working(nil)
	}()
	var imports strings.Builder
	seen := map[*Template]bool{}
	for _, job := range jobs {
		if t := job.Template; !seen[t] {
			seen[t] = true
			fmt.Fprintf(&imports, "%q: %s,", t.ID, importOf(t.Path))
		}
	}
	_, err = in.evaluate(fmt.Sprintf(batchProgram, imports.String(), len(jobs)))
	if err == nil {
		return b.deliveries, 0, nil
	}
	failed = max(b.taken-1, 0)
	return b.deliveries[:failed], failed, err
}
