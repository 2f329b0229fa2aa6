package reuse

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"weak"

	"github.com/redcase/redcase/internal/engine/sandbox"
)

type digest = [sha256.Size]byte

// origin is how a box starts.
type origin struct {
	// key is the same for boxes that start alike, and kin for those that differ at most in their files.
	// Neither takes in the network, whose answers are compared.
	key, kin   digest
	world, own *inventory
}

// inventory lists the files of one layer, and the folders that are there for their sake.
type inventory struct {
	entries map[string]entry
	under   *inventory
	whole   digest
}

type entry struct {
	mode    fs.FileMode
	content digest
}

func (s *Store) originOf(spec sandbox.Spec) (origin, error) {
	base := s.inventoryOf(spec.Base, nil)
	world := s.inventoryOf(spec.World, base)
	o := origin{world: world, own: newInventory(spec.Files, world)}
	spec.Base, spec.World, spec.Files, spec.Network = nil, nil, nil, nil
	settings, err := json.Marshal(spec)
	o.kin = sha256.Sum256(slices.Concat(base.whole[:], settings))
	o.key = sha256.Sum256(slices.Concat(o.kin[:], world.whole[:], o.own.whole[:]))
	return o, err
}

// layerKey is a layer as it lies over another.
type layerKey struct {
	layer weak.Pointer[sandbox.Layer]
	under *inventory
}

func (s *Store) inventoryOf(layer *sandbox.Layer, under *inventory) *inventory {
	if layer == nil {
		layer = &noLayer
	}
	return s.layers.Get(layerKey{layer: weak.Make(layer), under: under}, func() (*inventory, int) {
		made := newInventory(layer.Files, under)
		made.whole = sha256.Sum256(fmt.Appendf(nil, "%x %q", made.whole, layer.Commands))
		return made, made.size()
	})
}

var noLayer sandbox.Layer

func newInventory(files []sandbox.File, under *inventory) *inventory {
	made := &inventory{entries: make(map[string]entry, len(files)), under: under}
	whole := sha256.New()
	for _, file := range files {
		e := entry{mode: file.Mode, content: sha256.Sum256(file.Data)}
		made.entries[path.Clean("/"+file.Path)] = e
		fmt.Fprintf(whole, "%q %o %x\n", file.Path, e.mode, e.content)
	}
	made.whole = digest(whole.Sum(nil))
	for _, folder := range sandbox.MadeFolders(maps.Keys(made.entries), made.has) {
		made.entries[folder] = entry{mode: fs.ModeDir}
	}
	return made
}

// find looks in the layers below too.
func (i *inventory) find(name string) (e entry, listed bool) {
	for ; i != nil && !listed; i = i.under {
		e, listed = i.entries[name]
	}
	return e, listed
}

func (i *inventory) has(name string) bool {
	_, listed := i.find(name)
	return listed
}

func (i *inventory) size() int { return recordBytes * (1 + len(i.entries)) }

// differences returns the paths at which two boxes of one kin start differently.
func (o origin) differences(other origin) []string {
	return append(o.world.differences(other.world), o.own.differences(other.own)...)
}

func (i *inventory) differences(other *inventory) (names []string) {
	if i == other {
		return nil
	}
	for name, ours := range i.entries {
		if theirs, listed := other.entries[name]; !listed || ours != theirs {
			names = append(names, name)
		}
	}
	for name := range other.entries {
		if _, listed := i.entries[name]; !listed {
			names = append(names, name)
		}
	}
	return names
}

// startsIf reports whether a box is sure to start if one of its kin has. It may have
// other texts in the same files, and more files in the agent's own folders.
func (o origin) startsIf(other origin) bool {
	return !slices.ContainsFunc(o.differences(other), func(name string) bool {
		ours, isOurs := o.own.find(name)
		if !isOurs || ours.mode&fs.ModeSymlink != 0 {
			return true
		}
		if theirs, isTheirs := other.own.find(name); isTheirs {
			return ours.mode != theirs.mode
		}
		return !o.hasPlaceFor(name)
	})
}

func (o origin) hasPlaceFor(name string) bool {
	const longestName = 255
	folder, listed := o.own.find(path.Dir(name))
	inOwnFolder := sandbox.Within(path.Dir(name), sandbox.Workdir) || sandbox.Within(path.Dir(name), sandbox.Home)
	return inOwnFolder && (!listed || folder.mode.IsDir()) && len(name) <= longestName && !strings.Contains(name, "\x00")
}
