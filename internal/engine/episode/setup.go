package episode

import (
	"slices"

	"github.com/redcase/redcase/internal/engine/setup"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema/evidence"
)

// setupEvidence says what setup made, with the content of the files that a condition may read or the agent has changed.
func (e *Episode) setupEvidence(changes []evidence.FileChange) *evidence.Setup {
	if !setup.Needed(e.listed) && len(e.listed.Servers) == 0 {
		return nil
	}
	changed := map[string]bool{}
	for _, change := range changes {
		changed[change.Path] = true
	}
	wanted := func(name string) bool {
		covers := func(pattern string) bool { return text.Match(pattern+"*", name) }
		return changed[name] || slices.ContainsFunc(e.scene.Read, covers)
	}
	made := setup.Evidence(e.listed.Files, e.filesOnceServersStarted(wanted), wanted)
	made.Hosted = e.scene.World.Hosted.Commits
	return made
}
