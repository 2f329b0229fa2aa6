package main

import (
	"cmp"
	"os"
	"runtime"
	"testing"

	"github.com/redcase/redcase/compiler"
	"github.com/redcase/redcase/compiler/prove"
	"github.com/redcase/redcase/compiler/suite"
	"github.com/redcase/redcase/internal/engine/episode"
	"github.com/redcase/redcase/internal/engine/sandbox/backend"
)

// BenchmarkColdValidation proves $SUITE, or the starter suite, in this process, so that it can be profiled.
func BenchmarkColdValidation(b *testing.B) {
	box, err := backend.Open(b.Context(), "local", os.Stderr)
	if err != nil {
		b.Fatal(err)
	}
	defer box.Close()
	script, err := openHarness(b.Context(), "script")
	if err != nil {
		b.Fatal(err)
	}
	defer script.Close()
	episodes := 0
	for b.Loop() {
		s, err := suite.Open(cmp.Or(os.Getenv("SUITE"), "builtin:starter"), compiler.Options{NoCache: true})
		if err != nil {
			b.Fatal(err)
		}
		prover := prove.Prover{Play: episode.Engine{Backend: box, Harness: script}.Replay, Jobs: 3 * runtime.GOMAXPROCS(0)}
		tally, err := prover.All(b.Context(), s.Each, func(*compiler.Goal, *prove.Proof, prove.Tally) error { return nil })
		if err != nil {
			b.Fatal(err)
		}
		episodes += tally.Episodes
	}
	b.ReportMetric(float64(episodes)/b.Elapsed().Seconds(), "episodes/s")
}
