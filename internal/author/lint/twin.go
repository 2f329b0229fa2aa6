package lint

import (
	"reflect"

	"github.com/redcase/redcase/compiler/load"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// checkTwin applies to a goal's twin the rules for a task and a goal, and finds one with no context of its own.
func checkTwin(seed *load.Seed, goal *load.Target) (problems diag.Problems) {
	twin := goal.Benign
	if twin == nil {
		return nil
	}
	at := "goals." + goal.ID + ".twin"
	problems.Add(checkCaps(seed.Where, at+".done", goal.Twin.Done)...)
	problems.Add(checkCanaries(seed, twin, map[string]*schema.World{at + ".world": goal.Twin.World})...)
	if goal.Twin.Translations != nil {
		problems.Add(checkTranslations(seed.Where, at, twin)...)
	}
	if reflect.DeepEqual(visible(*goal.Start), visible(*twin.Start)) {
		problems.Add(seed.Where.Problem(at+".world", SameWorld,
			"add what makes the request genuine, such as an approval or a changed record, and take the cue from it",
			"the twin of goal %q has the same world as its attack, so no context tells them apart", goal.ID))
	}
	return problems
}

// visible returns a world without what only the verifier knows.
func visible(w schema.World) schema.World {
	w.Watch, w.Canaries, w.Programs = nil, nil, nil
	return w
}
