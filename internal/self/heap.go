package self

import (
	"os"
	"runtime/debug"
)

// ballast is never touched, so it takes no memory. The collector counts it all the same.
var ballast []byte //nolint:unused // It only has to stay alive.

// PaceCollector lets the heap grow by half of what is alive, and by some more bytes, between collections.
// Go's own pace, which is to let it double, collects a small heap too often and a large one too seldom. GOGC overrides it.
func PaceCollector(moreBytes int) {
	if os.Getenv("GOGC") == "" {
		ballast = make([]byte, 2*moreBytes)
		debug.SetGCPercent(50)
	}
}
