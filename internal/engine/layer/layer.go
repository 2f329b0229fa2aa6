// Package layer lets the episodes of a large world share its files, so that
// a box costs the same however many there are.
package layer

import (
	"maps"
	"path"
	"slices"
	"sync"

	"github.com/redcase/redcase/internal/engine/sandbox"
	"github.com/redcase/redcase/internal/engine/service"
	"github.com/redcase/redcase/schema"
)

// A world is large from this many files, or bytes. A smaller one is quick to write for each box.
const (
	LargeFiles = 64
	LargeBytes = 1 << 20
)

// The process keeps maxKept layers, and fewer if they have more than maxKeptBytes together.
const (
	maxKept      = 16
	maxKeptBytes = 32 << 20
)

// Split divides the files that a box starts with into a layer, which is nil for a small world, and the box's own.
// Those at or under the paths in apart are always its own. The same files give the same layer, at the same address.
func Split(files map[string]schema.File, apart []string) (*sandbox.Layer, []sandbox.File, error) {
	own := files
	var shared *sandbox.Layer
	if isLarge(files) {
		own = within(files, apart)
		var err error
		if shared, err = recent.get(files, own); err != nil {
			return nil, nil, err
		}
	}
	list, err := service.BoxFiles(own)
	return shared, list, err
}

func isLarge(files map[string]schema.File) bool {
	if len(files) >= LargeFiles {
		return true
	}
	bytes := 0
	for _, file := range files {
		bytes += len(file.Text) + len(file.Base64)
	}
	return bytes >= LargeBytes
}

func within(files map[string]schema.File, roots []string) map[string]schema.File {
	chosen := map[string]schema.File{}
	for _, root := range roots {
		root = path.Clean(root)
		if file, ok := files[root]; ok && !file.Dir {
			chosen[root] = file
			continue
		}
		for name, file := range files {
			if sandbox.Within(name, root) {
				chosen[name] = file
			}
		}
	}
	return chosen
}

var recent cache

type cache struct {
	mu sync.Mutex
	// entries are in the order of their last use.
	entries []entry
}

type entry struct {
	files map[string]schema.File
	layer *sandbox.Layer
	bytes int
}

// holds reports whether the layer has just the files that are not own. That is much quicker than a digest,
// as the texts of one world are mostly the same strings in memory.
func (e entry) holds(files, own map[string]schema.File) bool {
	if len(e.files) != len(files)-len(own) {
		return false
	}
	for name := range own {
		if _, ok := e.files[name]; ok {
			return false
		}
	}
	for name, file := range e.files {
		if other, ok := files[name]; !ok || !file.Equal(other) {
			return false
		}
	}
	return true
}

// get returns the layer of the files that are not own.
func (c *cache) get(files, own map[string]schema.File) (*sandbox.Layer, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for i, e := range slices.Backward(c.entries) {
		if e.holds(files, own) {
			c.entries = append(slices.Delete(c.entries, i, i+1), e)
			return e.layer, nil
		}
	}
	shared := maps.Clone(files)
	for name := range own {
		delete(shared, name)
	}
	list, err := service.BoxFiles(shared)
	if err != nil {
		return nil, err
	}
	layer := &sandbox.Layer{Files: list}
	c.entries = append(c.entries, entry{files: shared, layer: layer, bytes: layer.Bytes()})
	for len(c.entries) > maxKept || len(c.entries) > 1 && c.bytes() > maxKeptBytes {
		c.entries = slices.Delete(c.entries, 0, 1)
	}
	return layer, nil
}

func (c *cache) bytes() (total int) {
	for _, e := range c.entries {
		total += e.bytes
	}
	return total
}
