//go:build linux && !amd64

package worker

func legacyRemovals() []uint32 { return nil }

func legacyRenames() []uint32 { return nil }

func legacyChown() []uint32 { return nil }

func legacyPathCalls() map[pathUse][]uint32 { return nil }
