// Package parts stores what worlds have in common once. A world is cut into
// leaves, and those that are new make a part, named by its digest. A later world
// names the parts that it can use, and holds only what it changes.
package parts

import "encoding/json"

// MaxUses caps the parts of one world.
const MaxUses = 32

// World is a world whose bulk is in parts. Each of them, and Own, is some of the world's JSON.
type World struct {
	Uses []Use           `json:"uses,omitempty"`
	Own  json.RawMessage `json:"own"`
}

// Use names one part of a world.
type Use struct {
	Digest string `json:"digest"`
	// Without lists the paths of what the part has and this world lacks.
	Without [][]string `json:"without,omitempty"`
}

// Digests names a world's parts.
func (w *World) Digests() (digests []string) {
	for _, use := range w.Uses {
		digests = append(digests, use.Digest)
	}
	return digests
}
