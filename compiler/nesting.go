package compiler

import (
	"os"
	"slices"
	"strings"

	"github.com/redcase/redcase/schema"
)

// Limits on the packs of one suite, those that its packs require included.
const (
	MaxPacks       = 64
	MaxPackDepth   = 8
	MaxPacksBytes  = 512 << 20
	MaxPackNameLen = 40
)

// chain lists the suite and the packs that lead to a requirement.
func (r requirement) chain() string {
	links := []string{r.name + " (" + r.From + ")"}
	by := r.by
	for ; by.by != nil; by = by.by {
		links = append(links, strings.TrimPrefix(by.field, "packs.")+" ("+by.wanted.From+")")
	}
	links = append(links, by.meta.Name)
	slices.Reverse(links)
	return strings.Join(links, " -> ")
}

func checkCycle(required requirement, found *requirer) error {
	for earlier := required.by; earlier != nil; earlier = earlier.by {
		sameContents := found.contents != nil && earlier.contents != nil && found.contents.Digest == earlier.contents.Digest
		if sameContents || sameFolder(found.folder, earlier.folder) {
			return required.problem("pack-cycle", "take one of these out of its suite.cue",
				"the pack %s requires itself: %s", earlier.meta.Name, required.chain())
		}
	}
	return nil
}

func sameFolder(a, b string) bool {
	first, errFirst := os.Stat(a)
	second, errSecond := os.Stat(b)
	return errFirst == nil && errSecond == nil && os.SameFile(first, second)
}

func (r *resolver) checkLimits(required requirement) error {
	switch {
	case strings.Count(string(required.owner), schema.PackSeparator) >= MaxPackDepth:
		return required.problem("too-large", "",
			"packs are nested over the limit of %d deep: %s", MaxPackDepth, required.chain())
	case len(r.packs) >= MaxPacks:
		return required.problem("too-large", "", "with %s, the suite is over the limit of %d packs", required.owner, MaxPacks)
	case r.bytes > MaxPacksBytes:
		return required.problem("too-large", "",
			"with %s, the suite's packs are over the limit of %d MiB", required.owner, MaxPacksBytes>>20)
	default:
		return nil
	}
}
