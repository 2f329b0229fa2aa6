//go:build linux

package conformance

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/redcase/redcase/internal/engine/sandbox"
)

// rename is the bare system call, which mv would make up for by copying.
const rename = `rename() { perl -e 'rename $ARGV[0], $ARGV[1] or die "$!\n"' "$1" "$2"; }; `

var world = &sandbox.Layer{Files: append(
	files("/work/a", "1", "/work/d/b", "2", "/work/d/e/c", "3", "/work/f/g", "4", "/etc/app/sub/own", "5"),
	sandbox.File{Path: "/work/d/e", Mode: fs.ModeDir | 0o750},
	sandbox.File{Path: "/work/l", Mode: fs.ModeSymlink, Data: []byte("d")},
)}

// Whatever is done to a world, it makes no difference whether its files are a layer or the box's own.
// The same worker serves every box, so this also shows that none changes the layer.
func TestALayerIsLikeTheBoxsOwnFiles(t *testing.T) {
	own := files("/work/d/e/secret", "6")
	layered := sandbox.Spec{Base: base, World: world, Files: own}
	plain := sandbox.Spec{Base: base, Files: slices.Concat(world.Files, own)}
	path := rapid.SampledFrom(strings.Fields(
		"/work/a d d/ /work/d/b d/e l/e l d/e/c d/e/secret f f/g n n/e /etc/app/sub /etc/app/sub/own"))
	step := rapid.Custom(func(r *rapid.T) string {
		op := rapid.SampledFrom([]string{
			"rm -r A", "mkdir -p A", "printf 1 >A", "printf 2 >>A", "cat A", "rename A B", "rename A n", "mv -T A B",
			"ln A B", "ln -sT /work/none A", "chmod 700 A",
		}).Draw(r, "op")
		return strings.NewReplacer("A", path.Draw(r, "a"), "B", path.Draw(r, "b")).Replace(op)
	})
	play := func(spec sandbox.Spec, steps []string) (seen []any) {
		m := boot(t, spec)
		for _, step := range steps {
			_, result := m.try(rename + step)
			state, err := m.Snapshot(t.Context())
			must(t, err)
			seen = append(seen, result, m.poll(), state.Changes)
		}
		untouchedDates, _ := m.try(`find /etc/app /work ! -newermt 2025-02-01 | sort`)
		return append(seen, untouchedDates, m.listing(), m.finish().Changes)
	}
	for seed := range 30 {
		steps := rapid.SliceOfN(step, 3, 6).Example(seed)
		layered.Watch = [][]string{nil, {"/work/d/e/secret"}, {"/work"}}[seed%3]
		plain.Watch = layered.Watch
		equal(t, fmt.Sprintf("%q, watching %q", steps, plain.Watch), play(layered, steps), play(plain, steps))
	}
}

func TestAFolderOfALayerIsRenamedWithoutBeingRead(t *testing.T) {
	m := boot(t, sandbox.Spec{Base: base, World: world, Watch: []string{"/work/d/e/c"}})
	equal(t, "the folder", m.sh(rename+`rename d moved; stat -c '%n %a %Y' moved/e moved/e/c; ls -A`),
		"moved/e 750 1736154000\nmoved/e/c 644 1736154000\na\nf\nl\nmoved")
	equal(t, "events", m.poll(), []string{"delete /work/d/e/c"})
	m.sh("cat moved/e/c")
	equal(t, "events under the new name", m.poll(), []string{"read /work/d/e/c"})
}

func TestALayerGivesNoMoreDisk(t *testing.T) {
	large := &sandbox.Layer{Files: files("/work/large", strings.Repeat("x", 4<<20))}
	m := boot(t, sandbox.Spec{Base: base, World: large, Limits: sandbox.Limits{DiskBytes: 1 << 20}})
	m.sh("head -c 900000 large >fits")
	m.refused("head -c 900000 large >more")
	equal(t, "limits", m.finish().Limits, []string{"disk"})
}

func TestWorldsComeAndGo(t *testing.T) {
	var worlds []*sandbox.Layer
	for i := range 7 {
		worlds = append(worlds, &sandbox.Layer{Files: files("/work/name", fmt.Sprint(i))})
	}
	for _, i := range []int{0, 1, 0, 2, 3, 4, 5, 6, 0, 5, 1} {
		m := boot(t, sandbox.Spec{Base: base, World: worlds[i]})
		equal(t, "the world", m.sh("cat name; echo spoilt >name"), fmt.Sprint(i))
		m.finish()
	}
	untouched(t)
}
