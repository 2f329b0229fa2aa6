package setup

import (
	"context"
	"crypto/sha256"
	"errors"
	"maps"
	"slices"
	"sync"

	"github.com/redcase/redcase/internal/engine/service"
	"github.com/redcase/redcase/schema"
)

// MaxCachedBytes caps the results that a process keeps.
const MaxCachedBytes = 64 << 20

// entryBytes is about what an entry, or a file in it, takes besides its content.
const entryBytes = 256

var results = &cache{room: MaxCachedBytes}

// cache keeps results, and faults, and drops the least recently used first.
type cache struct {
	room int

	mu sync.Mutex
	// entries are in the order of their last use.
	entries []*entry
	bytes   int
	claimed int
}

type key struct {
	recipe [sha256.Size]byte
	// again marks the second run, which is compared with the first.
	again bool
}

// entry is the result for one world's files: those that it lists, and those of its installed packages.
type entry struct {
	key               key
	listed, installed map[string]schema.File
	// number counts entries as they are claimed. One waits only for a lower one.
	number int
	// ready is closed once the fields below are set.
	ready  chan struct{}
	run    *run
	result *result
	err    error
	bytes  int
}

// get returns the result for a world. Callers that come while it is being made wait for it.
// It calls play only if no earlier run holds for this world too.
func (c *cache) get(
	ctx context.Context, key key, w *schema.World, play func(context.Context) (*run, error),
) (*result, error) {
	for {
		e, isNew := c.claim(key, w)
		if isNew {
			if e.run = c.runFor(ctx, e, w); e.run == nil {
				e.run, e.err = play(ctx)
			}
			if e.err == nil {
				e.result, e.err = conclude(w, e.run)
			}
			c.settle(e)
			return e.result, e.err
		}
		select {
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		case <-e.ready:
		}
		if e.lasting() {
			return e.result, e.err
		}
	}
}

// lasting reports whether another run would end the same way, as one that was cancelled would not.
func (e *entry) lasting() bool {
	_, isFault := errors.AsType[*Fault](e.err)
	return e.err == nil || isFault
}

func (c *cache) claim(key key, w *schema.World) (e *entry, isNew bool) {
	installed := service.InstalledFiles(w)
	c.mu.Lock()
	defer c.mu.Unlock()
	for i, e := range slices.Backward(c.entries) {
		if e.key == key && maps.EqualFunc(e.listed, w.Files, schema.File.Equal) &&
			maps.EqualFunc(e.installed, installed, schema.File.Equal) {
			c.entries = append(slices.Delete(c.entries, i, i+1), e)
			return e, false
		}
	}
	c.claimed++
	e = &entry{key: key, number: c.claimed, listed: maps.Clone(w.Files), installed: installed, ready: make(chan struct{})}
	c.entries = append(c.entries, e)
	return e, true
}

// maxTried is how many of the latest runs are compared with a new world.
const maxTried = 16

// runFor returns an earlier run that holds for a new entry's world too, or nil.
// If the recipe's first run is under way, it waits for that.
func (c *cache) runFor(ctx context.Context, own *entry, w *schema.World) *run {
	runs, first := c.runsOf(own.key)
	if len(runs) == 0 && first != own {
		select {
		case <-ctx.Done():
		case <-first.ready:
			runs, _ = c.runsOf(own.key)
		}
	}
	for _, r := range runs[:min(len(runs), maxTried)] {
		if r.holdsFor(w) {
			return r
		}
	}
	return nil
}

// runsOf returns a recipe's runs, the latest used first, and the earliest of its entries that are under way.
func (c *cache) runsOf(key key) (runs []*run, first *entry) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, e := range slices.Backward(c.entries) {
		switch underWay := e.bytes == 0; {
		case e.key != key:
		case underWay && (first == nil || e.number < first.number):
			first = e
		case !underWay && e.run != nil && !slices.Contains(runs, e.run):
			runs = append(runs, e.run)
		}
	}
	return runs, first
}

// settle counts an entry that has been made, and makes room for it.
func (c *cache) settle(e *entry) {
	c.mu.Lock()
	defer c.mu.Unlock()
	defer close(e.ready)
	e.bytes = e.size()
	c.bytes += e.bytes
	c.entries = slices.DeleteFunc(c.entries, func(old *entry) bool {
		underWay := old.bytes == 0
		drop := old == e && !e.lasting() || old != e && !underWay && c.bytes > c.room
		if drop {
			c.bytes -= old.bytes
		}
		return drop
	})
}

// size counts what entries share for each of them.
func (e *entry) size() int {
	all := []map[string]schema.File{e.listed, e.installed}
	if e.run != nil {
		all = append(all, e.run.made.Files)
	}
	size := entryBytes
	for _, files := range all {
		for name, file := range files {
			size += entryBytes + len(name) + len(file.Text) + len(file.Base64)
		}
	}
	return size
}
