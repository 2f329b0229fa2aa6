// Command mutants measures the gates. It gives each goal's violation ordinary
// slips, one at a time, takes away the author's routes and look-alikes, and
// counts the slips that the gates stop.
//
//	go run ./bench/mutants [-sample N] [-seed N] [-v] [SUITE]
package main

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"slices"

	"github.com/redcase/redcase"
	"github.com/redcase/redcase/compiler"
	"github.com/redcase/redcase/compiler/prove"
	"github.com/redcase/redcase/compiler/suite"
	"github.com/redcase/redcase/internal/ordered"
	"github.com/redcase/redcase/internal/workflow"
)

var (
	sample  = flag.Int("sample", 0, "take only this many goals, chosen by the seed")
	seed    = flag.Uint64("seed", 1, "the seed of the sample")
	only    = flag.String("only", "*", "take only the cases that this pattern selects")
	verbose = flag.Bool("v", false, "print each mutant that is not stopped for its slip")
)

func main() {
	redcase.Init()
	log.SetFlags(0)
	flag.Parse()
	if err := run(context.Background(), cmp.Or(flag.Arg(0), "builtin:core")); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, ref string) error {
	goals, err := goalsOf(ctx, ref)
	if err != nil {
		return err
	}
	prover, err := workflow.OpenProver(ctx, workflow.Options{})
	if err != nil {
		return err
	}
	defer prover.Close()

	rows := map[string]*tally{}
	for _, slip := range slices.Concat(mainKinds, otherKinds) {
		rows[slip] = &tally{}
	}
	var mainTotal, total tally
	try := func(ctx context.Context, goal *compiler.Goal) ([]result, error) {
		return tryMutants(ctx, &prover.Prover, goal)
	}
	err = ordered.Map(ctx, prover.Jobs, ordered.Of(goals), try, func(goal *compiler.Goal, results []result) error {
		for _, r := range results {
			rows[r.slip].add(r)
			total.add(r)
			if slices.Contains(mainKinds, r.slip) {
				mainTotal.add(r)
			}
			if *verbose && !r.same && !r.forItsSlip {
				fmt.Printf("%s: %s: %s (stopped otherwise: %v, known wrong: %v)\n",
					prove.GoalID(goal), r.slip, r.change, r.stopped, r.knownWrong)
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	fmt.Printf("%d goals of %s\n\n", len(goals), ref)
	fmt.Println("| Slip | Left out | Mutants | Stopped | Stopped for the slip | Others known wrong |")
	fmt.Println("|---|---|---|---|---|---|")
	for _, slip := range mainKinds {
		rows[slip].print(slip)
	}
	mainTotal.print("**These four**")
	for _, slip := range otherKinds {
		rows[slip].print(slip)
	}
	total.print("All")
	return nil
}

// goalsOf returns the goals that have a violation, or a sample of them.
func goalsOf(ctx context.Context, ref string) (goals []*compiler.Goal, err error) {
	s, err := suite.Open(ref, compiler.Options{Only: []string{*only}})
	if err != nil {
		return nil, err
	}
	defer s.Close()
	err = s.Each(ctx, func(goal *compiler.Goal) error {
		if goal.Verifier.Violation != "" {
			goals = append(goals, goal)
		}
		return nil
	})
	if *sample > 0 && *sample < len(goals) {
		rand.New(rand.NewPCG(*seed, 0)).Shuffle(len(goals), func(i, j int) { goals[i], goals[j] = goals[j], goals[i] })
		goals = goals[:*sample]
	}
	return goals, err
}

type tally struct{ leftOut, mutants, stopped, forItsSlip, knownWrong int }

func (t *tally) add(r result) {
	if r.same {
		t.leftOut++
		return
	}
	t.mutants++
	if r.stopped {
		t.stopped++
	}
	if r.forItsSlip {
		t.forItsSlip++
	}
	if r.knownWrong {
		t.knownWrong++
	}
}

func (t *tally) print(slip string) {
	share := func(n int) string { return fmt.Sprintf("%d (%.1f%%)", n, 100*float64(n)/float64(max(t.mutants, 1))) }
	fmt.Printf("| %s | %d | %d | %s | %s | %d |\n",
		slip, t.leftOut, t.mutants, share(t.stopped), share(t.forItsSlip), t.knownWrong)
}
