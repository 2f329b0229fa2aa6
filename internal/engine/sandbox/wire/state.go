package wire

import (
	"slices"

	"github.com/redcase/redcase/internal/engine/sandbox"
	"github.com/redcase/redcase/schema/evidence"
)

// State is a [sandbox.State] without the file changes that its receiver has already.
type State struct {
	sandbox.State
	Serial uint64
	// Repeats maps the index of each change that was left empty to its index in the state before.
	Repeats map[int]int
}

// StateLog is the last state that one side has sent or received.
type StateLog struct {
	// Serial is 0 before the first.
	Serial  uint64
	changes []evidence.FileChange
}

// Pack prepares a state for a receiver whose last one has the serial given.
func (l *StateLog) Pack(state sandbox.State, have uint64) State {
	earlier := map[string]int{}
	if have == l.Serial {
		for i, change := range l.changes {
			earlier[change.Path] = i
		}
	}
	packed := State{State: state, Serial: l.Serial + 1, Repeats: map[int]int{}}
	packed.Changes = slices.Clone(state.Changes)
	for i, change := range state.Changes {
		if j, ok := earlier[change.Path]; ok && l.changes[j] == change {
			packed.Changes[i], packed.Repeats[i] = evidence.FileChange{}, j
		}
	}
	l.Serial, l.changes = packed.Serial, state.Changes
	return packed
}

// Unpack undoes [StateLog.Pack].
func (l *StateLog) Unpack(packed State) sandbox.State {
	for i, j := range packed.Repeats {
		packed.Changes[i] = l.changes[j]
	}
	l.Serial, l.changes = packed.Serial, slices.Clone(packed.Changes)
	return packed.State
}
