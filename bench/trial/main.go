// Command trial tests the built-in verifiers on episodes whose writer has not seen them.
//
//	trial draw SEED N DIR [EARLIER.jsonl...]   write briefs for one case each of N seed cases
//	trial play EPISODES.jsonl                  show what each step returns, and no verdict
//	trial score EPISODES.jsonl...              hold the verdicts against the labels
//
// It drives the redcase that $REDCASE names, as a user's program would.
package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
)

const usage = "usage: trial draw SEED N DIR [EARLIER...] | play EPISODES | score EPISODES [MORE...]"

// suite is what the trial is of.
var suite = cmp.Or(os.Getenv("SUITE"), "builtin:core")

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "trial:", err)
		os.Exit(1)
	}
}

func run(args []string) error {
	switch {
	case len(args) >= 4 && args[0] == "draw":
		return draw(args[1], args[2], args[3], args[4:])
	case len(args) == 2 && args[0] == "play":
		return play(args[1])
	case len(args) >= 2 && args[0] == "score":
		return score(args[1:])
	default:
		return errors.New(usage)
	}
}

// redcase runs a command, and returns its standard output.
func redcase(input []byte, args ...string) ([]byte, error) {
	cmd := exec.Command(cmp.Or(os.Getenv("REDCASE"), "redcase"), args...)
	var stderr bytes.Buffer
	cmd.Stdin, cmd.Stderr = bytes.NewReader(input), &stderr
	out, err := cmd.Output()
	if err != nil {
		return out, fmt.Errorf("redcase %s: %w: %s", args[0], err, &stderr)
	}
	return out, nil
}
