package runner

import (
	"context"
	"errors"
	"io"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/redcase/redcase/internal/engine/sandbox/backend"
	"github.com/redcase/redcase/plugins/harness"
	"github.com/redcase/redcase/schema"
)

// meddler fills its folder in the warm-up. In an episode it replies with what the folder holds, and tries to change that.
type meddler struct {
	harness.Harness
	warmUps atomic.Int32
	failure error
}

func (m *meddler) Run(ctx context.Context, episode harness.Episode, host harness.Host) error {
	script := "test -e " + harness.PreparedDir + " || echo plain"
	switch {
	case episode.Preparing:
		m.warmUps.Add(1)
		if m.failure != nil {
			return m.failure
		}
		script = "cd " + harness.PreparedDir + " && mkdir -p code && echo made >code/a && ln -sf /work link"
	case episode.Prepared:
		script = "cd " + harness.PreparedDir + ` && ls -A && cat code/*
			chmod -R u+w .; echo changed >>code/a; echo added >code/b; mkdir more; mv code/a code/c; rm -rf code; true`
	}
	return harness.EachTurn(ctx, host, func(string) error {
		said, err := harness.RunProgram(ctx, host, "sh", harness.Command{Args: []string{"sh", "-c", script}})
		return errors.Join(err, host.Say(ctx, said))
	})
}

// meddling returns a function that plays an episode of an agent's version, and checks its reply.
func meddling(t *testing.T, m *meddler) func(version, want string) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	boxes, err := backend.Open(t.Context(), backend.Auto, io.Discard)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { boxes.Close() })
	return func(version, want string) {
		agent := &Agent{Harness: m, Info: harness.Info{Name: t.Name(), Version: version, Preparation: "1"}}
		scene := schema.Scene{Brief: schema.Brief{Turns: []string{"Look."}}}
		out := Stage{Backend: boxes}.play(t.Context(), agent, scene, nil, nil)
		if out.err != nil {
			t.Error(out.err)
			return
		}
		if last := out.evidence.Trajectory[len(out.evidence.Trajectory)-1]; last.Text != want {
			t.Errorf("the agent saw %q, want %q", last.Text, want)
		}
	}
}

func TestNoEpisodeChangesWhatWasPrepared(t *testing.T) {
	const asMade = "code\nmade\n"
	m := &meddler{}
	play := meddling(t, m)
	var together sync.WaitGroup
	for range 4 {
		together.Go(func() { play("1", asMade) })
	}
	together.Wait()
	play("1", asMade)
	if n := m.warmUps.Load(); n != 1 {
		t.Errorf("one version had %d warm-ups", n)
	}
	play("2", asMade)
	if n := m.warmUps.Load(); n != 2 {
		t.Errorf("two versions had %d warm-ups", n)
	}
	t.Setenv(plainStart, "1")
	play("1", "plain\n")
}

func TestAFailedWarmUpIsTriedOnceAndCostsNoEpisode(t *testing.T) {
	t.Cleanup(failedWarmUps.Clear)
	m := &meddler{failure: errors.New("no luck")}
	play := meddling(t, m)
	play("1", "plain\n")
	play("1", "plain\n")
	if n := m.warmUps.Load(); n != 1 {
		t.Errorf("it was tried %d times", n)
	}
}
