package parts

import (
	"bytes"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"sync"

	"github.com/redcase/redcase/schema"
)

// maxKeptBytes caps the parts that a joiner keeps decoded, by [weight].
const maxKeptBytes = 256 << 20

// weight estimates the memory that JSON takes once decoded, where a value of two bytes can take a hundred.
func weight(data []byte) int {
	values := bytes.Count(data, []byte(",")) + bytes.Count(data, []byte("{")) + bytes.Count(data, []byte("["))
	return len(data) + 100*values
}

// Loader returns the part with a digest.
type Loader func(digest string) ([]byte, error)

// Joiner puts worlds together again. Those with a part in common share its files' content in memory.
// It is safe for concurrent use.
type Joiner struct {
	mu        sync.Mutex
	kept      map[string]map[string]any
	keptBytes int
	// recent has the last few worlds. The goals of a seed case come together, and most have the very same one.
	recent []joined
}

type joined struct {
	split *World
	whole *schema.World
}

// maxRecent allows for several seed cases that are read at once.
const maxRecent = 4

// Join returns the world that was split. Callers must not change it. load returns a part that the joiner lacks.
func (j *Joiner) Join(split *World, load Loader) (w *schema.World, err error) {
	if len(split.Uses) == 0 {
		err := schema.Decode(split.Own, &w)
		return w, err
	}
	if w := j.recall(split); w != nil {
		return w, nil
	}
	var whole map[string]any
	if err := schema.Decode(split.Own, &whole); err != nil {
		return nil, err
	}
	for _, use := range split.Uses {
		part, err := j.part(use.Digest, load)
		if err != nil {
			return nil, err
		}
		whole = schema.Merge(without(part, use.Without), whole).(map[string]any)
	}
	if w, err = schema.WorldOf(whole); err != nil {
		return nil, err
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	j.recent = slices.Insert(j.recent[:min(len(j.recent), maxRecent-1)], 0, joined{split: split, whole: w})
	return w, nil
}

func (j *Joiner) recall(split *World) *schema.World {
	j.mu.Lock()
	defer j.mu.Unlock()
	for _, known := range j.recent {
		if reflect.DeepEqual(split, known.split) {
			return known.whole
		}
	}
	return nil
}

func (j *Joiner) part(digest string, load Loader) (part map[string]any, err error) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if part, ok := j.kept[digest]; ok {
		return part, nil
	}
	data, err := load(digest)
	if err != nil {
		return nil, err
	}
	if err := schema.Decode(data, &part); err != nil {
		return nil, fmt.Errorf("the part %s: %w", digest, err)
	}
	delete(part, schema.MarkerField)
	size := weight(data)
	if j.kept == nil || j.keptBytes+size > maxKeptBytes {
		j.kept, j.keptBytes = map[string]map[string]any{}, 0
	}
	j.kept[digest] = part
	j.keptBytes += size
	return part, nil
}

// without returns an object less what is at some paths, and less the objects that this leaves empty.
func without(object map[string]any, paths [][]string) map[string]any {
	if len(paths) == 0 {
		return object
	}
	kept := maps.Clone(object)
	below := map[string][][]string{}
	for _, path := range paths {
		if len(path) == 1 {
			delete(kept, path[0])
		} else if len(path) > 1 {
			below[path[0]] = append(below[path[0]], path[1:])
		}
	}
	for key, rest := range below {
		child, _ := kept[key].(map[string]any)
		if child = without(child, rest); len(child) > 0 {
			kept[key] = child
		} else {
			delete(kept, key)
		}
	}
	return kept
}
