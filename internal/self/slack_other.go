//go:build !linux

package self

// RelaxTimers does something only on Linux.
func RelaxTimers() {}
