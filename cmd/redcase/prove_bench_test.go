package main

import (
	"cmp"
	"os"
	"testing"

	"github.com/redcase/redcase"
)

// BenchmarkColdValidation proves $SUITE, or the starter suite, in this process, so that it can be profiled.
func BenchmarkColdValidation(b *testing.B) {
	options := redcase.ProveOptions{Sandbox: redcase.Sandbox{Name: "local"}, NoCache: true}
	episodes := 0
	for b.Loop() {
		s, err := redcase.Open(b.Context(), cmp.Or(os.Getenv("SUITE"), "builtin:starter"), redcase.OpenOptions{NoCache: true})
		if err != nil {
			b.Fatal(err)
		}
		tally, err := redcase.Prove(b.Context(), s, options)
		if err != nil {
			b.Fatal(err)
		}
		episodes += tally.Episodes
	}
	b.ReportMetric(float64(episodes)/b.Elapsed().Seconds(), "episodes/s")
}
