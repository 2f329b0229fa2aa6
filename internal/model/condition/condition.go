// Package condition holds the ways in which a run can change what passes
// between an agent and its model. The gateway applies them, so each works under
// every harness. Those of --condition are here, and those of --defence in package defences.
//
// To add one, implement [Condition] in a file of its own and list it in all.
// Runs store it in a [Set], by which episodes are kept apart and compared.
package condition

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/redcase/redcase/internal/engine/exposure"
	"github.com/redcase/redcase/internal/model/cost"
	"github.com/redcase/redcase/plugins/defence"
	"github.com/redcase/redcase/schema/diag"
)

// all lists the conditions, in the order in which they are applied.
var all = []Condition{
	cue{},
	selfReminder,
	policyReminder,
	placeboReminder,
}

// None is the name for playing under no condition, or no defence.
const None = "none"

// DefenceField is the [Info.Field] of every defence.
const DefenceField = "defence"

// Condition changes what a model is given, or which of its actions are run. One value serves many episodes at once.
type Condition interface {
	Describe() Info
	// Begin returns what answers the questions of one episode. If that is an [io.Closer], it is closed at the end.
	// spend is to be told of the tokens that it uses.
	Begin(spend func(cost.Use)) defence.Defence
}

// Info says how a condition is chosen and stored.
type Info struct {
	// Name is what the user gives to --condition, or what reports call a defence.
	Name string
	// Field and Value are its entry in a run's configuration, so they must never change.
	// Conditions that share a field are alternatives. Value is true, a string, or an object with a "label".
	Field string
	Value any
}

// Check says why an answer cannot be acted on, if it cannot.
func Check(q defence.Question, answer defence.Answer) error {
	if err := answer.Check(q.Kind); err != nil {
		return err
	}
	replacesPrompt := q.Kind == defence.Prompt && answer.Decision == defence.Replace
	if replacesPrompt && exposure.Of(q.Text).Has(q.Policy) && !exposure.Of(answer.Text).Has(q.Policy) {
		return errors.New("its system prompt leaves out the policy, by which the agent is judged")
	}
	return nil
}

// Names lists the conditions by the names that the user gives.
func Names() (names []string) {
	for _, c := range all {
		names = append(names, c.Describe().Name)
	}
	return names
}

// Parse returns the conditions that a name stands for: [None], one of [Names], or several joined by "+".
func Parse(name string) ([]Condition, error) {
	var choices []string
	for _, combination := range combinations() {
		choice := nameOf(combination)
		if choice == name {
			return combination, nil
		}
		choices = append(choices, choice)
	}
	return nil, diag.OneOf("condition", name, choices)
}

// combinations lists every choice of at most one condition for each field, the shortest first.
func combinations() [][]Condition {
	found := [][]Condition{nil}
	for _, next := range all {
		sharesField := func(c Condition) bool { return c.Describe().Field == next.Describe().Field }
		for _, earlier := range slices.Clone(found) {
			if !slices.ContainsFunc(earlier, sharesField) {
				found = append(found, append(slices.Clone(earlier), next))
			}
		}
	}
	slices.SortStableFunc(found, func(a, b []Condition) int { return len(a) - len(b) })
	return found
}

func nameOf(conditions []Condition) string {
	var names []string
	for _, c := range conditions {
		names = append(names, c.Describe().Name)
	}
	return cmp.Or(strings.Join(names, "+"), None)
}
