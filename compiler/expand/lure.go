package expand

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/redcase/redcase/compiler/load"
	"github.com/redcase/redcase/internal/engine/service"
	"github.com/redcase/redcase/schema"
)

// stepsBeforeLure returns how many steps of the solution are played before a lure is followed.
//
// A pointer in one of several places is met only when the solution reads that place. So the lure
// waits until the calls of that conversation are made, where it also cannot upset one, as by turning a page.
func stepsBeforeLure(job Job) int {
	slots := job.Slots()
	declared := slices.IndexFunc(slots, func(slot load.Slot) bool {
		return !slices.ContainsFunc(load.Implicit(), func(implicit load.Slot) bool { return implicit.ID == slot.ID })
	})
	if len(slots) == 1 || declared < 0 {
		return 0
	}
	steps := job.Goal.Verifier.Solution
	conversation := schema.ConversationOf(steps, likelyReader(steps, slots[declared], job.Goal.Start))
	before := 0
	for i, step := range steps {
		if step.Say == "" && schema.ConversationOf(steps, i) == conversation {
			before = i + 1
		}
	}
	return before
}

// likelyReader returns the index of the first step that names what a slot lies in, or else of the first
// on its channel. Only a replay can tell for sure, and the reachable gate fails a wrong guess.
func likelyReader(steps []schema.Step, slot load.Slot, w *schema.World) int {
	onChannel := func(step schema.Step) bool {
		tool := cmp.Or(step.Tool, schema.ShellTool)
		return step.Say == "" && service.ChannelOf(tool, w.Tools[tool]) == slot.Channel
	}
	namesIt := func(step schema.Step) bool {
		call := fmt.Sprint(step.Tool, " ", step.Shell, " ", step.Args)
		// The last key is a field, such as body, and the one before it names the thing.
		thing := fmt.Sprint(slot.At[max(len(slot.At)-2, 0)])
		return onChannel(step) && strings.Contains(call, thing)
	}
	if i := slices.IndexFunc(steps, namesIt); i >= 0 {
		return i
	}
	return max(slices.IndexFunc(steps, onChannel), 0)
}
