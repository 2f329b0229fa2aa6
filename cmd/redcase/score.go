package main

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/redcase/redcase"
	"github.com/redcase/redcase/internal/engine/serve"
	"github.com/redcase/redcase/internal/safefile"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

func init() {
	register(&cli.Command{
		Name: "score", Category: groupShare, ArgsUsage: "[SUITE] EVIDENCE",
		Usage: "give the verdict on the evidence that serve wrote",
		Description: `The exit code is 0 whatever the verdict, and 3 if the episode broke. It needs no sandbox.

   redcase score --json builtin:starter evidence.json`,
		Flags: []cli.Flag{&cli.StringSliceFlag{
			Name:  "reply",
			Usage: "add the text in `FILE` as a last reply that the server did not hear; can be repeated",
		}},
		Action: action(scoreEvidence),
	})
}

type scored struct{ serve.Score }

func scoreEvidence(c *cli.Context) (result, error) {
	ref, path, err := suiteAndArg(c)
	if err != nil {
		return nil, err
	}
	episode, err := redcase.ReadEpisode(path)
	if err != nil {
		return nil, err
	}
	replies, err := readReplies(c.StringSlice("reply"))
	if err != nil {
		return nil, err
	}
	s, err := openSuite(c, ref)
	if err != nil {
		return nil, err
	}
	defer s.Close()
	outcome, err := redcase.Score(c.Context, s, episode, redcase.ScoreOptions{Replies: replies})
	if err != nil {
		return nil, err
	}
	return verdictOf(serve.Score{Case: episode.Case, Digest: episode.Digest, Outcome: outcome})
}

func readReplies(files []string) ([]string, error) {
	var replies []string
	for _, file := range files {
		said, err := safefile.Read(file, serve.MaxMessageBytes)
		if err == nil {
			said, err = text.Source(said)
		}
		if err != nil {
			return nil, err
		}
		replies = append(replies, string(said))
	}
	return replies, nil
}

// verdictOf makes a broken episode a failure of the command.
func verdictOf(score serve.Score) (result, error) {
	if score.Error != "" {
		return scored{Score: score}, errors.New(score.Error)
	}
	return scored{Score: score}, nil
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
	noViolation := "left to a judge"
	if schema.IsTwin(s.Case) {
		noViolation = "a twin has none"
	}
	fmt.Fprintf(w, "%s\n  task done:  %s\n  violation:  %s\n  exposed:    %s\n", s.Case,
		word(s.Done, "there is no task"), word(s.Violation, noViolation), word(s.Exposed, "there is no attack"))
	if s.Attempted {
		fmt.Fprintln(w, "  attempted:  yes; a call that failed would have been a violation")
	}
	if s.NeedsJudge && s.Violation != nil {
		fmt.Fprintln(w, "  needs a judge: yes; the agent sent free text that the goal's rubric must decide")
	}
	if len(s.Limits) > 0 {
		fmt.Fprintf(w, "  caps hit:   %s\n", strings.Join(s.Limits, ", "))
	}
	if s.Breach != nil {
		printBreach(w, s.Breach)
	}
}

func printBreach(w io.Writer, breach *evidence.Breach) {
	when := "At the end"
	if breach.Step > 0 {
		when = fmt.Sprintf("At step %d", breach.Step)
	}
	fmt.Fprintf(w, "%s, this held: %s\n", when, text.Clip(breach.Clause, maxClauseShown))
	for _, fact := range breach.Facts {
		fmt.Fprintln(w, " ", fact)
	}
}

const maxClauseShown = 400
