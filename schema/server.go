package schema

import (
	"maps"
	"slices"
)

// MountsDir is the folder of a box in which each mount is shown, under its name.
const MountsDir = "/mnt"

// Server mirrors #Server.
type Server struct {
	Mount        string            `json:"mount,omitempty"`
	Command      []string          `json:"command"`
	Env          map[string]string `json:"env,omitempty"`
	StartSeconds int               `json:"startSeconds,omitempty"`
	CallSeconds  int               `json:"callSeconds,omitempty"`
}

// Mounts returns the names of the mounts that the world's servers need, in order.
func (w *World) Mounts() []string {
	names := map[string]bool{}
	for _, server := range w.Servers {
		if server.Mount != "" {
			names[server.Mount] = true
		}
	}
	return slices.Sorted(maps.Keys(names))
}
