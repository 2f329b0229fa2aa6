package openclaw

import (
	_ "embed"
	"fmt"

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
	// Compiled code is good only for the options that it was compiled under.
	return harness.Digest(fmt.Append(nil, string(preload), nodeOptions))
}

// nodeCommand returns Node with its options.
func nodeCommand(episode harness.Episode) []string {
	if !episode.Preparing && !episode.Prepared {
		return []string{node + "/bin/node"}
	}
	return append([]string{node + "/bin/node"}, nodeOptions...)
}

var nodeOptions = []string{
	"--require", preloadPath, "--disable-warning=ExperimentalWarning",
	// A turn is too short for the optimising compilers to earn what they cost.
	"--max-lazy", "--no-opt", "--no-maglev", "--no-wasm-tier-up", "--no-wasm-dynamic-tiering",
	// What is loaded stays alive, so early collections free little.
	"--min-semi-space-size=16", "--initial-old-space-size=512", "--single-threaded-gc",
}
