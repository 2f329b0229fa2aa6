package pool

import (
	"slices"

	"github.com/redcase/redcase/internal/engine/sandbox"
	"github.com/redcase/redcase/internal/engine/sandbox/wire"
)

const (
	// maxBases is how many bases a worker prepares before it is replaced, which frees them.
	maxBases = 16
	// A worker keeps maxWorlds worlds, and fewer if they have more than maxWorldBytes together.
	maxWorlds     = 4
	maxWorldBytes = 16 << 20
)

// layers is what one worker has prepared. The zero value is ready to use.
type layers struct {
	lastNumber int
	bases      map[*sandbox.Layer]int
	// worlds are in the order of their last use.
	worlds []world
}

// world is a world's layer, as it lies over one base.
type world struct {
	base, layer   *sandbox.Layer
	number, bytes int
}

// base returns what to send for a box's base.
func (l *layers) base(spec sandbox.Spec) wire.Layer {
	if number, known := l.bases[spec.Base]; known || spec.Base == nil {
		return wire.Layer{Number: number}
	}
	if l.bases == nil {
		l.bases = map[*sandbox.Layer]int{}
	}
	l.lastNumber++
	l.bases[spec.Base] = l.lastNumber
	return wire.Layer{Number: l.lastNumber, Content: *spec.Base}
}

// find returns the index of a box's world, or -1.
func (l *layers) find(spec sandbox.Spec) int {
	return slices.IndexFunc(l.worlds, func(w world) bool { return w.base == spec.Base && w.layer == spec.World })
}

// world returns what to send for a box's world, and the numbers of those that make room for it.
func (l *layers) world(spec sandbox.Spec) (layer wire.Layer, forget []int) {
	if spec.World == nil {
		return layer, nil
	}
	if i := l.find(spec); i >= 0 {
		known := l.worlds[i]
		l.worlds = append(slices.Delete(l.worlds, i, i+1), known)
		return wire.Layer{Number: known.number}, nil
	}
	l.lastNumber++
	l.worlds = append(l.worlds, world{base: spec.Base, layer: spec.World, number: l.lastNumber, bytes: spec.World.Bytes()})
	for len(l.worlds) > maxWorlds || len(l.worlds) > 1 && l.worldBytes() > maxWorldBytes {
		forget = append(forget, l.worlds[0].number)
		l.worlds = slices.Delete(l.worlds, 0, 1)
	}
	return wire.Layer{Number: l.lastNumber, Content: *spec.World}, forget
}

func (l *layers) worldBytes() (bytes int) {
	for _, w := range l.worlds {
		bytes += w.bytes
	}
	return bytes
}
