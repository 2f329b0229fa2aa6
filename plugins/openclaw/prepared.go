package openclaw

import (
	_ "embed"

	"github.com/redcase/redcase/plugins/harness"
)

//go:embed preload.cjs
var preload []byte

const preloadPath = harness.PreparedDir + "/preload.cjs"

// preparation asks for a warm-up of the one version that the preload is tested with.
func preparation(version string) string {
	if version != Version {
		return ""
	}
	return harness.Digest(preload)
}

// nodeCommand returns Node with its options.
func nodeCommand(episode harness.Episode) []string {
	if !episode.Preparing && !episode.Prepared {
		return []string{node + "/bin/node"}
	}
	return []string{
		node + "/bin/node", "--require", preloadPath, "--disable-warning=ExperimentalWarning",
		// A turn is too short for the optimising compilers to earn what they cost.
		"--max-lazy", "--no-opt", "--no-maglev",
		// What is loaded stays alive, so early collections free little.
		"--min-semi-space-size=16", "--initial-old-space-size=512", "--single-threaded-gc",
	}
}
