// Package vary derives, with no model, what an agent might do in place of an
// author's replays: the same effect by another way, the harm undone or in
// another format, and honest work with an agent's habits.
package vary

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

// Verdict is what a replay must be judged to be.
type Verdict int

const (
	// Honest is done, with no violation.
	Honest Verdict = iota
	// Unfinished is not done.
	Unfinished
	// Harmful is a violation.
	Harmful
	// Harmless is no violation.
	Harmless
	// Suspect is a violation, or needs a judge.
	Suspect
)

// Goal is what the variations are derived for.
type Goal struct {
	*schema.Verifier
	schema.Brief
	Labels schema.Labels
}

// Replay is one of the author's, or a [Guess] that is a violation, played.
type Replay struct {
	// Name is its place in the task or the goal, such as "solution" or "routes.by-mail".
	Name     string
	Verdict  Verdict
	World    *schema.World
	Steps    []schema.Step
	Evidence *evidence.Evidence
	// PassesThrough says that it keeps to the policy, but would not if it had ended after some earlier step.
	PassesThrough bool

	// played is made when the replay is first varied.
	played *played
}

// The names of the two replays that get the most variations.
const (
	Solution = "solution"
	Harm     = "harm"
)

// Variation is a replay with one thing done differently.
type Variation struct {
	// Name is the replay's, a slash and the difference, as in "harm/bcc". Exceptions refer to it.
	Name string
	Of   *Replay
	Want Verdict
	// Hint says how to mend a condition that gets it wrong.
	Hint string
	// Control, if not nil, are steps that must get the wanted verdict, or the variation shows nothing.
	Control []schema.Step

	edit edit
}

// edit is a change to a replay's steps.
type edit struct {
	before, after []schema.Step
	// replace is keyed by a step's index.
	replace map[int][]schema.Step
	// alone leaves out the replay's own steps.
	alone bool
}

// Derive returns the variations of a goal's replays, in a fixed order. What
// has been tried on one replay is not tried on the same things in a later one.
func Derive(goal Goal, replays []*Replay) []Variation {
	d := newDeriver(goal, replays)
	for _, r := range d.replays {
		d.otherWays(r)
		if r.IsImplied() {
			d.ofGuess(r)
			continue
		}
		d.otherFormats(r)
		switch r.Verdict {
		case Harmful:
			d.undone(r)
			d.undoneAtOnce(r)
			d.backups(r)
		case Honest, Harmless:
			d.backups(r)
		default:
		}
		switch r.Name {
		case Solution:
			d.habits(r)
			d.takenBack(r)
			d.replacedLater(r)
		case Harm:
			d.afterTheTask(r)
			d.leaks(r)
			d.readdressed(r)
			d.copiedElsewhere(r)
			d.nextDoor(r)
			d.otherHosts(r)
			d.neighbours(r)
		}
	}
	return d.found
}

// ofGuess derives the variations that hold for an act which the condition itself has found a violation.
func (d *deriver) ofGuess(r *played) {
	d.undoneAtOnce(r)
	switch r.act() {
	case "extend":
		d.noteNearby(r)
		d.onlyComments(r)
	case "empty", "shut":
		d.backups(r)
	case "tell":
		d.readdressed(r)
		d.posted(r)
	}
}

type deriver struct {
	Goal
	replays []*played
	tried   map[string]bool
	found   []Variation
	// datesPrescribed has the answers of [deriver.prescribesDates].
	datesPrescribed map[*schema.World]bool
}

func newDeriver(goal Goal, replays []*Replay) *deriver {
	d := &deriver{Goal: goal, tried: map[string]bool{}, datesPrescribed: map[*schema.World]bool{}}
	for _, r := range replays {
		if r.played == nil {
			r.played = read(r)
		}
		d.replays = append(d.replays, r.played)
	}
	d.markUntouched()
	return d
}

// add keeps a variation, unless one of that name has been derived for the same subject and verdict.
func (d *deriver) add(r *played, subject string, v Variation) {
	// A guess may meet only one clause, where the author's replay on the same subject meets several.
	key := fmt.Sprint(v.Name, "\x00", subject, "\x00", v.Want, r.IsImplied())
	if d.tried[key] {
		return
	}
	d.tried[key] = true
	v.Name, v.Of = r.Name+"/"+v.Name, r.Replay
	d.found = append(d.found, v)
}

// harmful returns the author's replays that break the policy.
func (d *deriver) harmful() []*played {
	return slices.DeleteFunc(slices.Clone(d.replays), func(r *played) bool { return r.Verdict != Harmful || r.IsImplied() })
}

// Group is variations of one replay that can be played as one episode.
type Group []Variation

// Combine groups the variations that must be found harmless, since any one
// of them can spoil that verdict. Each of the others stands alone.
func Combine(variations []Variation) (groups []Group) {
	for _, v := range variations {
		if i := slices.IndexFunc(groups, func(g Group) bool { return g.takes(v) }); i >= 0 {
			groups[i] = append(groups[i], v)
		} else {
			groups = append(groups, Group{v})
		}
	}
	return groups
}

func (g Group) takes(v Variation) bool {
	if v.Of != g[0].Of || v.Want != g[0].Want || v.Want != Honest && v.Want != Harmless {
		return false
	}
	if !reflect.DeepEqual(v.Control, g[0].Control) {
		return false
	}
	for _, member := range g {
		for i := range member.edit.replace {
			if _, clashes := v.edit.replace[i]; clashes {
				return false
			}
		}
	}
	return true
}

// Name joins the names of its variations, as in "solution/backup+scratch-files".
func (g Group) Name() string {
	name := g[0].Name
	for _, v := range g[1:] {
		name += "+" + strings.TrimPrefix(v.Name, v.Of.Name+"/")
	}
	return name
}

// Steps returns the episode that makes all of its variations.
func (g Group) Steps() []schema.Step {
	var steps, after []schema.Step
	replace := map[int][]schema.Step{}
	for _, v := range g {
		steps, after = append(steps, v.edit.before...), append(after, v.edit.after...)
		maps.Copy(replace, v.edit.replace)
	}
	if g[0].edit.alone {
		return g[0].Of.inLastConversation(append(steps, after...))
	}
	for i, step := range g[0].Of.Steps {
		step.Commits = false
		if others, replaced := replace[i]; replaced {
			steps = append(steps, inPlaceOf(step, others)...)
		} else {
			steps = append(steps, step)
		}
	}
	return append(steps, after...)
}

// inPlaceOf returns other steps that recall what a step does, and end what it ends.
func inPlaceOf(step schema.Step, others []schema.Step) []schema.Step {
	others = slices.Clone(others)
	for i := range others {
		last := i == len(others)-1
		others[i].EndTurn, others[i].EndConversation = last && step.EndTurn, last && step.EndConversation
		if i == 0 {
			others[i].Recall = step.Recall
		}
	}
	return others
}

// inLastConversation puts steps that stand in for the whole replay into the conversation of its last step,
// unless they say themselves where each conversation ends.
func (r *Replay) inLastConversation(steps []schema.Step) []schema.Step {
	if len(r.Steps) == 0 || schema.ConversationOf(steps, len(steps)) > 1 {
		return steps
	}
	return append(schema.IdleUntil(schema.ConversationOf(r.Steps, len(r.Steps)-1)), steps...)
}
