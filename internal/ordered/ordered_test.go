package ordered

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync/atomic"
	"testing"

	"pgregory.net/rapid"
)

// Whatever the width, and wherever things fail, the outcome is that of a plain loop.
func TestMapActsAsALoop(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		pauses := rapid.SliceOfN(rapid.IntRange(0, 20), 0, 40).Draw(t, "pauses")
		width := rapid.IntRange(1, 8).Draw(t, "width")
		failsAt := map[string]int{}
		stages := []string{"source", "work", "use"}
		for _, stage := range stages {
			failsAt[stage] = rapid.IntRange(0, 80).Draw(t, stage)
		}
		fail := func(stage string, i int) error {
			if i >= failsAt[stage] {
				return fmt.Errorf("%s %d", stage, i)
			}
			return nil
		}
		var want, got []int
		wantErr := func() error {
			for i := range pauses {
				for _, stage := range stages {
					if err := fail(stage, i); err != nil {
						return err
					}
				}
				want = append(want, -i)
			}
			return nil
		}()

		var started, active atomic.Int64
		source := func(_ context.Context, visit func(int) error) (err error) {
			for i := 0; i < len(pauses) && err == nil; i++ {
				if err = fail("source", i); err == nil {
					err = visit(i)
				}
			}
			return err
		}
		err := Map(context.Background(), width, source, func(_ context.Context, i int) (int, error) {
			started.Add(1)
			active.Add(1)
			defer active.Add(-1)
			for range pauses[i] {
				runtime.Gosched()
			}
			return -i, fail("work", i)
		}, func(i, result int) error {
			if ahead := int(started.Load()) - i - 1; ahead > width {
				t.Errorf("work is %d items ahead", ahead)
			}
			err := fail("use", i)
			if err == nil {
				got = append(got, result)
			}
			return err
		})
		if !slices.Equal(got, want) || fmt.Sprint(err) != fmt.Sprint(wantErr) || active.Load() != 0 {
			t.Errorf("got %v and %v, with %d still running; want %v and %v", got, err, active.Load(), want, wantErr)
		}
	})
}

func TestCancellingIsNeverTakenForSuccess(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	err := Map(ctx, 4, Of([]int{1, 2, 3}), func(context.Context, int) (int, error) { return 0, nil }, func(i, _ int) error {
		if cancel(); i > 1 {
			t.Error("a result was used after cancelling")
		}
		return nil
	})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
