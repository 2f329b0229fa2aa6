//go:build linux

package conformance

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/redcase/redcase/internal/engine/sandbox"
	_ "github.com/redcase/redcase/internal/seeded"
)

// listing asks the box itself for the type, mode, target and content of each path.
func (m machine) listing() map[string]string {
	state := map[string]string{}
	output, _ := m.try(`find /etc/app /work -printf '%p:%y %m %l\n'; grep -r '' /etc/app /work`)
	for line := range strings.Lines(output) {
		if name, rest, _ := strings.Cut(line, ":"); name[0] == '/' {
			state[name] += strings.TrimSpace(rest) + ";"
		}
	}
	return state
}

// The differ looks only where the upper layer points. It must agree with a comparison of everything.
func TestDifferAgreesWithAFullListing(t *testing.T) {
	spec := sandbox.Spec{Base: base, Files: files("/work/a", "1", "/work/d/b", "2", "/etc/app/sub/own", "1")}
	first := boot(t, spec)
	before := first.listing()
	first.finish()
	path := rapid.SampledFrom(strings.Fields("/work/a /work/d /work/d/b /work/n /etc/app /etc/app/one /etc/app/sub /etc/app/sub/two /etc/app/sub/own"))
	step := rapid.Custom(func(r *rapid.T) string {
		op := rapid.SampledFrom([]string{"rm -r A", "mkdir -p A", "printf 1 >A", "printf 2 >A", "mv -T A B", "cp -aT A B", "ln A B", "ln -sT /work/none A", "chmod 700 A", "chmod 644 A"}).Draw(r, "op")
		return strings.NewReplacer("A", path.Draw(r, "a"), "B", path.Draw(r, "b")).Replace(op)
	})
	for seed := range 25 {
		script := strings.Join(rapid.SliceOfN(step, 4, 10).Example(seed), "; ")
		m := boot(t, spec)
		m.try(script)
		after := m.listing()
		want, got := map[string]bool{}, map[string]bool{}
		for _, name := range slices.Concat(slices.Collect(maps.Keys(before)), slices.Collect(maps.Keys(after))) {
			if before[name] != after[name] {
				want[name] = true
			}
		}
		for _, change := range m.finish().Changes {
			got[change.Path] = true
		}
		equal(t, fmt.Sprint("changes by ", script), got, want)
	}
}
