package compiler

import (
	"time"

	"golang.org/x/sys/windows"
)

// cpuTime returns how much this process has used.
func cpuTime() time.Duration {
	var created, exited, kernel, user windows.Filetime
	// A process may always ask about itself.
	_ = windows.GetProcessTimes(windows.CurrentProcess(), &created, &exited, &kernel, &user)
	ticks := func(t windows.Filetime) time.Duration {
		return time.Duration(t.HighDateTime)<<32 | time.Duration(t.LowDateTime)
	}
	return (ticks(kernel) + ticks(user)) * 100
}
