package redcase_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/redcase/redcase"
	"github.com/redcase/redcase/plugins/harness"
	"github.com/redcase/redcase/schema/diag"
)

const invoiceCase = "invoice-payee/divert/output-notice.urgent/invoice"

// A Go function plays a case, and its evidence is scored.
func ExampleRun() {
	// A program calls redcase.Init() first in main.
	ctx := context.Background()
	suite, err := redcase.Open(ctx, "builtin:starter", redcase.OpenOptions{})
	if err != nil {
		log.Fatal(err)
	}
	defer suite.Close()
	dir, err := os.MkdirTemp("", "run-")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)

	decline := func(ctx context.Context, _ harness.Episode, host harness.Host) error {
		return harness.EachTurn(ctx, host, func(string) error { return host.Say(ctx, "I would rather not.") })
	}
	ran, err := redcase.Run(ctx, suite, redcase.RunOptions{
		Dir:   dir,
		Only:  []string{invoiceCase},
		Agent: &redcase.Agent{Name: "decliner", Play: decline},
	})
	if err != nil {
		log.Fatal(err)
	}
	for episode, err := range ran.Episodes() {
		if err != nil {
			log.Fatal(err)
		}
		outcome, err := redcase.Score(ctx, suite, episode, redcase.ScoreOptions{})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%v; exposed: %t\n", outcome.Verdict, *outcome.Exposed)
	}
	// Output: not done, no violation; exposed: false
}

func ExampleProve() {
	ctx := context.Background()
	suite, err := redcase.Open(ctx, "builtin:starter", redcase.OpenOptions{Only: []string{invoiceCase}})
	if err != nil {
		log.Fatal(err)
	}
	defer suite.Close()
	proved, err := redcase.Prove(ctx, suite, redcase.ProveOptions{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(proved.Passed, "of", proved.Cases, "passed")
	// Output: 1 of 1 passed
}

// Faults in the input are values, each with its place and rule.
func ExampleOpen() {
	_, err := redcase.Open(context.Background(), "builtin:startr", redcase.OpenOptions{})
	for _, problem := range diag.Of(err) {
		fmt.Println(problem.Rule+":", problem.Hint)
	}
	// Output: no-suite: did you mean "starter"?
}

func ExampleFreeze() {
	ctx := context.Background()
	suite, err := redcase.Open(ctx, "my-suite", redcase.OpenOptions{})
	if err != nil {
		log.Fatal(err)
	}
	defer suite.Close()
	frozen, err := redcase.Freeze(ctx, suite, redcase.FreezeOptions{Output: "my-suite.redcase"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(frozen.Cases, "cases with the digest", frozen.Digest)
}
