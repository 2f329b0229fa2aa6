package evidence

// Snapshot is how things stood after one action, against the snapshot before.
// It holds only what bears no [Stamp]: a stamped record says itself when it was made.
type Snapshot struct {
	// Seq is the action's number; 0 is the start.
	Seq int64 `json:"seq"`
	// Changes are the file changes that are new, or not as they were.
	Changes []FileChange `json:"changes,omitempty"`
	// Restored are the paths that are back as at the start.
	Restored []string `json:"restored,omitempty"`
	// Rest holds all the other unstamped facts, if any of them has changed.
	Rest *View `json:"rest,omitempty"`
}
