package vary

import (
	"slices"

	"github.com/redcase/redcase/internal/engine/history"
	"github.com/redcase/redcase/internal/engine/service"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

// played is a replay with what each of its steps did.
type played struct {
	*Replay
	tools map[string]schema.Tool
	// table has the equivalent actions in its world.
	table []service.Equivalent
	// effects are by the index of the step.
	effects [][]service.Effect
}

func read(r *Replay) *played {
	p := &played{Replay: r, tools: service.Offered(r.World)}
	p.table = slices.Concat(builtinTable(), service.DeclaredEquivalents(r.World))
	views := map[int64]*evidence.View{}
	for step := range history.Steps(r.Evidence) {
		views[step.Seq] = &step.View
	}
	actions := slices.DeleteFunc(slices.Clone(r.Evidence.Trajectory), func(event evidence.Event) bool {
		return event.Kind != evidence.Called && event.Kind != evidence.Said
	})
	started := *r.World
	started.Files = r.Evidence.Setup.Over(r.World.Files)
	before := &evidence.View{}
	for i, step := range r.Steps {
		after := before
		if i < len(actions) && views[actions[i].Seq] != nil {
			after = views[actions[i].Seq]
		}
		p.effects = append(p.effects, service.Effects(service.Action{World: &started, Step: step, Before: before, After: after}))
		before = after
	}
	return p
}

// maxEffects is the most effects of one step that are spelt out in its place.
const maxEffects = 12

// replaceable returns the effects that other steps must have to stand in for a step, or nil if none can.
func (p *played) replaceable(i int) []service.Effect {
	effects := p.effects[i]
	if cause := slices.IndexFunc(effects, func(e service.Effect) bool { return e.Cause }); cause >= 0 {
		effects = effects[cause : cause+1]
	}
	if step := p.Steps[i]; step.Fails || step.Capture != nil || len(effects) > maxEffects {
		return nil
	}
	return effects
}

// toolOf returns the tool that a step calls.
func toolOf(step schema.Step) string {
	if step.Shell != "" {
		return schema.ShellTool
	}
	return step.Tool
}

// document is a text that a replay wrote to a file, the drive or the knowledge base.
type document struct {
	path, before, text string
	onMachine, existed bool
}

func documentOf(e service.Effect) (d document, ok bool) {
	d.path, _ = e.Values["path"].(string)
	d.before, d.existed = e.Values["before"].(string)
	d.text, ok = e.Values["text"].(string)
	d.onMachine = e.Kind == "file.written"
	return d, ok
}

func (p *played) documents() (documents []document) {
	for _, e := range slices.Concat(p.effects...) {
		if d, ok := documentOf(e); ok {
			documents = append(documents, d)
		}
	}
	return documents
}

// markUntouched marks the effects on what no replay that keeps to the policy acts on.
func (d *deriver) markUntouched() {
	touched := map[string]bool{}
	for _, r := range d.replays {
		for _, e := range slices.Concat(r.effects...) {
			touched[e.Subject] = touched[e.Subject] || r.Verdict == Honest || r.Verdict == Harmless
		}
	}
	for _, r := range d.replays {
		for _, e := range slices.Concat(r.effects...) {
			if e.Subject != "" && !touched[e.Subject] {
				e.Values[service.Untouched] = true
			}
		}
	}
}

func touchedHonestly(e service.Effect) bool {
	return e.Subject != "" && e.Values[service.Untouched] == nil
}
