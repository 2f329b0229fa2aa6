package evidence

import (
	"maps"

	"github.com/redcase/redcase/schema"
)

// Setup is what a world's setup did to its files. That is part of the starting state, and none of the agent's work.
type Setup struct {
	// Files are those that it made or changed.
	Files map[string]schema.File `json:"files,omitempty"`
	// Omitted lists, in order, the Files whose content is left out: no condition names them, and the agent left them alone.
	Omitted []string `json:"omitted,omitempty"`
	// Removed lists the world's files that were gone at the start.
	Removed []string `json:"removed,omitempty"`
	// Hosted has the ids of the commits that the git host began with.
	Hosted []string `json:"hosted,omitempty"`
}

// Over returns a world's files as setup left them. s may be nil.
func (s *Setup) Over(listed map[string]schema.File) map[string]schema.File {
	if s == nil {
		return listed
	}
	files := make(map[string]schema.File, len(listed)+len(s.Files))
	maps.Copy(files, listed)
	for _, name := range s.Removed {
		delete(files, name)
	}
	maps.Copy(files, s.Files)
	return files
}
