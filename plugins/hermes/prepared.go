package hermes

import (
	_ "embed"

	"github.com/redcase/redcase/plugins/harness"
)

//go:embed preload.py
var preload []byte

const preloadPath = harness.PreparedDir + "/preload.py"

// preparation asks for a warm-up of the one version that the preload is tested with.
func preparation(version string) string {
	if version != Version {
		return ""
	}
	return harness.Digest(preload)
}

// preloadLine returns the Python that runs the preload, if there is one.
func preloadLine(episode harness.Episode) string {
	if !episode.Preparing && !episode.Prepared {
		return ""
	}
	return `sys.path.append("` + harness.PreparedDir + `"); import preload; sys.path.pop(); preload.apply()` + "\n"
}
