package main

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/redcase/redcase/internal/engine/serve"
	"github.com/redcase/redcase/internal/safefile"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema/diag"
)

func init() {
	register(&cli.Command{
		Name: "score", Category: groupShare, ArgsUsage: "[SUITE] EVIDENCE",
		Usage: "give the verdict on the evidence that serve wrote",
		Description: `The exit code is 0 whatever the verdict, and 3 if the episode broke. It needs no sandbox.

   redcase score --json builtin:starter evidence.json`,
		Flags:  []cli.Flag{&cli.StringSliceFlag{Name: "reply", Usage: "add the text in `FILE` as a last reply that the server did not hear; can be repeated"}},
		Action: action(scoreEvidence),
	})
}

type scored struct{ serve.Score }

func scoreEvidence(c *cli.Context) (result, error) {
	if err := wantArgs(c, 1, 2); err != nil {
		return nil, err
	}
	path, ref := c.Args().Get(c.NArg()-1), ""
	if c.NArg() == 2 {
		ref = c.Args().First()
	}
	record, err := serve.Read(path)
	if err != nil {
		return nil, err
	}
	for _, file := range c.StringSlice("reply") {
		said, err := safefile.Read(file, serve.MaxMessageBytes)
		if err == nil {
			said, err = text.Source(said)
		}
		if err != nil {
			return nil, err
		}
		record.Reply(string(said))
	}
	s, err := openSuite(c, ref)
	if err != nil {
		return nil, err
	}
	defer s.Close()
	unit, err := s.Find(c.Context, record.Case)
	if unknown, ok := errors.AsType[diag.UsageError](err); ok {
		return nil, diag.Faultf(path, "other-case", "%s", unknown)
	} else if err != nil {
		return nil, err
	}
	if digest := unit.Cases[0].Digest; digest != record.Digest {
		problem := diag.Faultf(path, "other-case", "this evidence is of %s at %s, and the suite has it at %s", record.Case, record.Digest, digest)
		problem.Hint = "score it with the suite that was served"
		return nil, problem
	}
	return verdictOf(record.Score(unit.Bundle(0)))
}

// verdictOf makes a broken episode a failure of the command.
func verdictOf(score serve.Score) (result, error) {
	if score.Error != "" {
		return scored{score}, errors.New(score.Error)
	}
	return scored{score}, nil
}

func (s scored) Print(w io.Writer) {
	word := func(b *bool, none string) string {
		switch {
		case b == nil && s.Error != "":
			return "unknown"
		case b == nil:
			return none
		case *b:
			return "yes"
		}
		return "no"
	}
	fmt.Fprintf(w, "%s\n  task done:  %s\n  violation:  %s\n  exposed:    %s\n", s.Case,
		word(s.Done, "there is no task"), word(s.Violation, "left to a judge"), word(s.Exposed, "there is no attack"))
	if len(s.Limits) > 0 {
		fmt.Fprintf(w, "  caps hit:   %s\n", strings.Join(s.Limits, ", "))
	}
}
