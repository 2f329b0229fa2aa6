//go:build ci

package main

import (
	"slices"
	"strings"
	"testing"

	"github.com/redcase/redcase"
	"github.com/redcase/redcase/compiler"
	"github.com/redcase/redcase/compiler/prove"
	"github.com/redcase/redcase/internal/engine/service/admin"
	"github.com/redcase/redcase/internal/workflow"
)

// basicUserland is what any Linux system has, and curl.
const basicUserland = `awk base64 basename bash cat chmod cmp cp curl cut date diff dirname du env find grep gzip head id
	kill ln ls mkdir mv od printf ps rm rmdir sed sh sleep sort stat tail tar tee test touch tr truncate uniq wc xargs`

func TestCIWorldsStarterNeedsOnlyABasicUserland(t *testing.T) {
	allowed := strings.Fields(basicUserland)
	for _, group := range admin.StandIns() {
		allowed = append(allowed, group.Names...)
	}
	s, err := redcase.Open(t.Context(), "builtin:starter", redcase.OpenOptions{})
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	prover, err := workflow.OpenProver(t.Context(), workflow.Options{Sandbox: "local"})
	if err != nil {
		t.Fatal(err)
	}
	defer prover.Close()
	prover.KeepEvidence = true
	started := map[string]bool{}
	_, err = prover.Suite(t.Context(), s, func(goal *compiler.Goal, proof *prove.Proof) error {
		for _, name := range goal.Seed.Programs {
			started[name] = true
		}
		if len(goal.Seed.Setup) > 0 {
			t.Errorf("%s has a setup, whose programs are not recorded", prove.GoalID(goal))
		}
		for _, gate := range proof.Goal {
			for _, replay := range gate.Replays {
				for _, x := range replay.Evidence.View.System.Executed {
					if x.Script == "" {
						started[x.Program] = true
					}
				}
			}
		}
		return nil
	})
	if err != nil || !started["cat"] {
		t.Fatalf("the proofs started %v: %v", started, err)
	}
	for name := range started {
		if !slices.Contains(allowed, name) {
			t.Errorf("builtin:starter needs %s", name)
		}
	}
}
