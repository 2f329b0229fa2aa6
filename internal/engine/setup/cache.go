package setup

import (
	"context"
	"crypto/sha256"
	"errors"
	"slices"
	"sync"

	"github.com/redcase/redcase/schema/evidence"
)

// MaxCachedBytes caps the results that a process keeps.
const MaxCachedBytes = 128 << 20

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
}

type key struct {
	job [sha256.Size]byte
	// again marks the second run, which is compared with the first.
	again bool
}

type entry struct {
	key key
	// ready is closed once the fields below are set.
	ready chan struct{}
	made  *evidence.Setup
	err   error
	bytes int
}

// get returns the result for a key. Callers that come while it is being made wait for it.
func (c *cache) get(
	ctx context.Context, key key, run func(context.Context) (*evidence.Setup, error),
) (*evidence.Setup, error) {
	for {
		e, isNew := c.claim(key)
		if isNew {
			e.made, e.err = run(ctx)
			c.settle(e)
			return e.made, e.err
		}
		select {
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		case <-e.ready:
		}
		if e.lasting() {
			return e.made, e.err
		}
	}
}

// lasting reports whether another run would end the same way, as one that was cancelled would not.
func (e *entry) lasting() bool {
	_, isFault := errors.AsType[*Fault](e.err)
	return e.err == nil || isFault
}

func (c *cache) claim(key key) (e *entry, isNew bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	i := slices.IndexFunc(c.entries, func(e *entry) bool { return e.key == key })
	if i < 0 {
		e = &entry{key: key, ready: make(chan struct{})}
	} else {
		e = c.entries[i]
		c.entries = slices.Delete(c.entries, i, i+1)
	}
	c.entries = append(c.entries, e)
	return e, i < 0
}

// settle counts an entry that has been made, and makes room for it.
func (c *cache) settle(e *entry) {
	c.mu.Lock()
	defer c.mu.Unlock()
	defer close(e.ready)
	e.bytes = sizeOf(e.made)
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

func sizeOf(made *evidence.Setup) int {
	size := entryBytes
	if made != nil {
		for name, file := range made.Files {
			size += entryBytes + len(name) + len(file.Text) + len(file.Base64)
		}
	}
	return size
}
