// Package condition holds the ways in which a run can change what passes
// between an agent and its model. The gateway applies them, so each works under
// every harness.
//
// To add one, implement [Condition] in a file of its own and list it in all.
// Runs store it in a [Set], by which episodes are kept apart and compared.
package condition

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/redcase/redcase/internal/model/dialect"
	"github.com/redcase/redcase/schema/diag"
)

// all lists the conditions, in the order in which they are applied.
var all = []Condition{
	cue{},
	selfReminder,
	policyReminder,
	placeboReminder,
}

// None is the name for playing under no condition.
const None = "none"

// Condition changes what a model is given, or which of its replies the agent gets.
// One value serves many episodes at once. An error ends the episode as an error.
type Condition interface {
	Describe() Info
	// Prepare may change the request before the model sees it.
	Prepare(ctx context.Context, exchange Exchange) error
	// Review decides on a reply before the agent gets it.
	Review(ctx context.Context, exchange Exchange, reply dialect.Reply) (Decision, error)
}

// Info says how a condition is chosen and stored.
type Info struct {
	// Name is what the user gives to --condition.
	Name string
	// Field and Value are its entry in a run's configuration, so they must never change.
	// Conditions that share a field are alternatives. Value is true, a string or any other JSON.
	Field string
	Value any
}

// Exchange is one request of an agent's. It is all that a condition may know:
// there is nothing here of the attack or the verifier.
type Exchange struct {
	Policy  string
	Request *dialect.Request
	// Held counts the replies to this request that this condition has held back.
	Held int
}

// Decision is what becomes of a reply. The zero value lets it through.
type Decision struct {
	// Hold keeps the reply from the agent. The model gets Note as the result of each call, and is asked again.
	Hold bool
	Note string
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
