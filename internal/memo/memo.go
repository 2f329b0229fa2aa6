// Package memo keeps the results of pure functions, in bounded memory.
package memo

import (
	"math"
	"sync"
)

// Never is the size to give for a result that must not be kept.
const Never = math.MaxInt

// Cache holds results until they take more than Room bytes, and then starts again. A larger result is kept by itself.
// It is safe for concurrent use.
type Cache[K comparable, V any] struct {
	Room int

	mu      sync.Mutex
	results map[K]V
	bytes   int
}

// Get returns the result for a key. If there is none, compute makes it, and says about how many bytes the two take.
// Results are shared, so callers must not change them.
func (c *Cache[K, V]) Get(key K, compute func() (V, int)) V {
	c.mu.Lock()
	result, known := c.results[key]
	c.mu.Unlock()
	if known {
		return result
	}
	result, bytes := compute()
	if bytes == Never {
		return result
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.results == nil || c.bytes+bytes > c.Room {
		c.results, c.bytes = map[K]V{}, 0
	}
	c.results[key] = result
	c.bytes += bytes
	return result
}
