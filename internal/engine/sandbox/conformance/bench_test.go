//go:build linux

package conformance

import (
	"context"
	"errors"
	"fmt"
	"testing"

	"github.com/redcase/redcase/internal/engine/sandbox"
)

// episode is the least that a replay does in a box: one shell command, which writes a file and then runs script.
func episode(script string) error {
	ctx := context.Background()
	box, err := shared.Start(ctx, sandbox.Spec{Base: base, Files: files("/work/a", "A", "/work/d/b", "B"), Network: &sink{}})
	if err != nil {
		return err
	}
	defer box.Close()
	result, execErr := box.Exec(ctx, sandbox.Command{Args: []string{"sh", "-c", "echo x >new; " + script}})
	_, pollErr := box.Poll(ctx)
	state, err := box.Finish(ctx)
	if err = errors.Join(execErr, pollErr, err); err == nil && (result.Status != 0 || len(state.Changes) == 0) {
		err = fmt.Errorf("%+v, %+v", result, state)
	}
	return err
}

func BenchmarkEpisode(b *testing.B) {
	for _, work := range [][2]string{{"shell", "rm a"}, {"curl", "curl -sS shop.example"}} {
		b.Run(work[0], func(b *testing.B) {
			b.SetParallelism(2)
			b.RunParallel(func(pb *testing.PB) {
				for pb.Next() {
					if err := episode(work[1]); err != nil {
						b.Error(err)
					}
				}
			})
			b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "episodes/s")
		})
	}
}

func BenchmarkCommand(b *testing.B) {
	m := boot(b, sandbox.Spec{Base: base})
	for b.Loop() {
		m.sh("echo x")
		m.poll()
	}
}
