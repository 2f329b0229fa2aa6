//go:build linux && !amd64

package worker

func legacyChown() []uint32 { return nil }
