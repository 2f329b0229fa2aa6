package setup

import (
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/redcase/redcase/internal/engine/incidental"
	"github.com/redcase/redcase/internal/engine/service"
	"github.com/redcase/redcase/schema"
)

// Repeat runs a world's setup a second time, and returns a path that the two runs left differently, or "".
func (in In) Repeat(ctx context.Context, w *schema.World) (differing string, err error) {
	if !Needed(w) {
		return "", nil
	}
	first, err := in.result(ctx, w)
	if err != nil {
		return "", err
	}
	j := newJob(in.Backend, w)
	second, err := results.get(ctx, key{recipe: j.recipe(), again: true}, w, func(ctx context.Context) (*run, error) {
		// A command that reads the clock must not pass by the luck of doing so within one second.
		const clockStep = 20 * time.Millisecond
		time.Sleep(time.Until(first.run.ended.Truncate(time.Second).Add(time.Second + clockStep)))
		return j.runAgain(ctx, first.run)
	})
	if err != nil {
		return "", err
	}
	return firstDifference(first.hosted.Files, second.hosted.Files), nil
}

func firstDifference(a, b map[string]schema.File) string {
	both := maps.Clone(a)
	maps.Copy(both, b)
	var differing []string
	onlyArchiveTimes := true
	for _, name := range slices.Sorted(maps.Keys(both)) {
		inA, okA := a[name]
		inB, okB := b[name]
		if okA != okB || !inA.Equal(inB) {
			differing = append(differing, name)
			onlyArchiveTimes = onlyArchiveTimes && okA == okB && sameMembers(inA, inB)
		}
	}
	if onlyArchiveTimes {
		return ""
	}
	// A file that differs makes the commit that holds it differ too, and is the one to name.
	if i := slices.IndexFunc(differing, func(name string) bool { return !incidental.Bookkeeping(name) }); i >= 0 {
		return differing[i]
	}
	return differing[0]
}

// sameMembers reports whether two archives differ only in the times that they note.
func sameMembers(a, b schema.File) bool {
	inA, _ := a.Content() // they have been in a box
	inB, _ := b.Content()
	if a.Mode != b.Mode || !service.HasArchive(inA) {
		return false
	}
	members := service.Readable(inA)
	return members == service.Readable(inB) && !strings.Contains(members, service.NotUnpacked)
}
