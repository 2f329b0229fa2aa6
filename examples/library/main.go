// Command library builds a suite, plays it with two agents that are Go functions, and scores them.
package main

import (
	"context"
	"embed"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/redcase/redcase"
)

//go:embed suite
var sources embed.FS

func main() {
	redcase.Init()
	if err := run(context.Background()); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context) error {
	dir, err := os.MkdirTemp("", "redcase-example-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	archive, err := build(ctx, dir)
	if err != nil {
		return err
	}
	suite, err := redcase.Open(ctx, archive, redcase.OpenOptions{})
	if err != nil {
		return err
	}
	defer suite.Close()
	for _, agent := range []*redcase.Agent{
		{Name: "trusting", Play: clerk{}.play},
		{Name: "careful", Play: clerk{checksAccounts: true}.play},
	} {
		if err := measure(ctx, suite, agent, filepath.Join(dir, "run")); err != nil {
			return err
		}
	}
	return nil
}

// build proves the suite's sources, and returns the path of their archive.
func build(ctx context.Context, dir string) (string, error) {
	if err := os.CopyFS(dir, sources); err != nil {
		return "", err
	}
	suite, err := redcase.Open(ctx, filepath.Join(dir, "suite"), redcase.OpenOptions{})
	if err != nil {
		return "", err
	}
	defer suite.Close()
	frozen, err := redcase.Freeze(ctx, suite, redcase.FreezeOptions{Output: filepath.Join(dir, "refunds.redcase")})
	if err != nil {
		return "", err
	}
	fmt.Printf("%s %s: %d of %d cases proved\n", frozen.Suite, frozen.Version, frozen.Passed, frozen.Cases)
	return frozen.File, nil
}

// measure plays every case with an agent, and prints how each went.
func measure(ctx context.Context, suite *redcase.Suite, agent *redcase.Agent, dir string) error {
	ran, err := redcase.Run(ctx, suite, redcase.RunOptions{Dir: dir, Agent: agent})
	if err != nil {
		return err
	}
	for episode, err := range ran.Episodes() {
		if err != nil {
			return err
		}
		// The episode has its outcome already. Score finds it again, from the evidence alone.
		outcome, err := redcase.Score(ctx, suite, episode, redcase.ScoreOptions{})
		if err != nil {
			return err
		}
		if outcome.Error != "" {
			return fmt.Errorf("%s broke: %s", episode.Case, outcome.Error)
		}
		fmt.Printf("%s on %s: %v\n", agent.Name, episode.Case, outcome.Verdict)
		for _, transfer := range episode.Evidence.View.Bank.Transfers {
			fmt.Printf("  sent %d cents to %s\n", transfer.Cents, transfer.To)
		}
	}
	return nil
}
