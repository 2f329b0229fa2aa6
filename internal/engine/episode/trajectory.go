package episode

import (
	"errors"
	"strings"

	"github.com/redcase/redcase/schema/evidence"
)

// Caps on a trajectory. An agent that reaches one can do nothing more.
const (
	MaxEvents          = 100_000
	MaxTrajectoryBytes = 256 << 20
)

var errCapped = errors.New("the episode's record has reached its cap")

// record appends an event at the clock's next reading, and returns its index. The episode must be locked.
func (e *Episode) record(event evidence.Event) (int, error) {
	if e.finished.Load() {
		return 0, errFinished
	}
	e.capped = len(e.trajectory) >= MaxEvents || e.bytes >= MaxTrajectoryBytes
	if e.capped {
		return 0, errCapped
	}
	if event.Kind == evidence.Called || event.Kind == evidence.Said {
		e.clock.Seq++
	}
	e.services.SetClock(e.clock)
	event.Stamp = e.clock
	event.Turn = max(event.Turn, 1)
	event.Text = strings.ToValidUTF8(event.Text, "\uFFFD")
	e.bytes += len(event.Text) + sizeOf(event.Args)
	e.trajectory = append(e.trajectory, event)
	if event.Kind == evidence.Said {
		e.replies = append(e.replies, evidence.Reply{Stamp: event.Stamp, Text: event.Text})
	}
	return len(e.trajectory) - 1, nil
}

func sizeOf(value any) int {
	size := 8
	switch v := value.(type) {
	case string:
		size += len(v)
	case []any:
		for _, item := range v {
			size += sizeOf(item)
		}
	case map[string]any:
		for name, field := range v {
			size += len(name) + sizeOf(field)
		}
	}
	return size
}
