package schema

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// PackSeparator stands between a pack's name and the id of something in it. No id has one of its own.
const PackSeparator = "_"

// InPack reports whether the id of a seed case, a template or a shared world is that of one in a pack.
func InPack(id string) bool { return strings.Contains(id, PackSeparator) }

// RegistryScheme begins the address of a pack in a registry.
const RegistryScheme = "oci://"

// RequiredPack mirrors #RequiredPack. A list that is left out differs from an empty one.
type RequiredPack struct {
	From      string   `json:"from"`
	Seeds     []string `json:"seeds,omitzero"`
	Templates []string `json:"templates,omitzero"`
}

// InRegistry reports whether the pack has to be fetched.
func (r RequiredPack) InRegistry() bool { return strings.HasPrefix(r.From, RegistryScheme) }

// Pack mirrors #Pack.
type Pack struct {
	Name    string `json:"name"`
	Version string `json:"version"`
	License string `json:"license"`
}

func (p Pack) String() string { return p.Name + " " + p.Version + " (" + p.License + ")" }

var packForm = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[a-z0-9][a-z0-9-]*\n[0-9][0-9A-Za-z.-]*\n[A-Za-z0-9(][A-Za-z0-9 ().:+-]{0,199}$`)
})

// WellFormed reports whether the fields are an id, a version, and a licence in the characters of SPDX.
func (p Pack) WellFormed() bool {
	return packForm().MatchString(p.Name + "\n" + p.Version + "\n" + p.License)
}

// JoinPacks returns the packs of all the lists, in order and once each. It is nil if there are none.
func JoinPacks(lists ...[]Pack) []Pack {
	packs := slices.Concat(lists...)
	slices.SortFunc(packs, func(a, b Pack) int { return cmp.Compare(a.String(), b.String()) })
	return slices.Compact(packs)
}

// PacksOf returns the packs that any of the cases draws on.
func PacksOf(entries []Entry) (packs []Pack) {
	for _, e := range entries {
		for _, pack := range e.Packs {
			if !slices.Contains(packs, pack) {
				packs = append(packs, pack)
			}
		}
	}
	return JoinPacks(packs)
}

// ListPacks returns packs as one line of text.
func ListPacks(packs []Pack) string {
	names := make([]string, len(packs))
	for i, pack := range packs {
		names[i] = pack.String()
	}
	return strings.Join(names, ", ")
}
