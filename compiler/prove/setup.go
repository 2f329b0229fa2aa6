package prove

import (
	"context"
	"errors"
	"fmt"

	"github.com/redcase/redcase/internal/engine/setup"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// Setups runs the setup commands of worlds. It remembers the results, which the episodes then start from.
type Setups interface {
	// Apply returns the world as its setup leaves it.
	Apply(ctx context.Context, w *schema.World) (*schema.World, error)
	// Repeat returns a path that a second run leaves differently, or "".
	Repeat(ctx context.Context, w *schema.World) (string, error)
}

// setUp runs a scene's setup ahead of its replays, so that a fault is reported once. It reports whether that worked.
func (g *gate) setUp(scene *namedScene, hint string) bool {
	scene.started = scene.World
	if !setup.Needed(scene.World) {
		return true
	}
	if g.Setups == nil {
		g.err = errors.New("this prover cannot run a world's setup")
		return false
	}
	var err error
	scene.started, err = g.Setups.Apply(g.ctx, scene.World)
	g.setupFailed(err, scene.name, hint)
	return err == nil
}

// setupFailed records an error of a setup, if there is one.
func (g *gate) setupFailed(err error, world, hint string) {
	fault, isFault := errors.AsType[*setup.Fault](err)
	if !isFault {
		g.err = errors.Join(g.err, err)
		return
	}
	g.fail(nil, Failure{
		Pos:      g.setupPos(fault.Index),
		Expected: fmt.Sprintf("the setup of the %s world to work", world),
		Seen:     "that " + fault.Error(),
		Hint:     hint,
	})
}

// setupPos returns where a command is written, if the seed case has them all, or else the nearest place.
func (g *gate) setupPos(index int) diag.Pos {
	last := fmt.Sprint("world.setup.", len(g.Seed.Setup)-1)
	if _, hasAll := g.Where[last]; hasAll {
		return g.stepPos("world.setup", index)
	}
	return g.Pos("world.setup")
}

// withoutAWorld returns the gates of a goal whose setup has failed the first of them.
func (g *goalProver) withoutAWorld(ctx context.Context, executable *gate) ([]*GateResult, error) {
	gates := []*gate{executable}
	for _, name := range GatesOf(g.Verifier) {
		if name != Executable {
			unproved := g.gate(ctx, name)
			unproved.skip(Unproved, "the world's setup failed")
			gates = append(gates, unproved)
		}
	}
	return resultsOf(gates...)
}

// setupRepeats checks that a second run of the setup makes the same files.
func (g *gate) setupRepeats() {
	if len(g.Seed.Setup) == 0 {
		return
	}
	differing, err := g.Setups.Repeat(g.ctx, g.Seed)
	g.setupFailed(err, g.clean.name, "it worked the first time, so it depends on chance or the clock")
	if differing != "" {
		g.fail(nil, Failure{
			Pos:      g.Pos("world.setup"),
			Expected: "setup to make the same world each time",
			Seen:     fmt.Sprintf("that %s differs between two runs", pathInWords(differing)),
			Hint: fmt.Sprintf("write out dates and random values, or add %q to programs, which stops setup's clock",
				setup.ClockProgram),
		})
	}
}
