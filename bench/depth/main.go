// Command depth measures how deep suites are, and whether a shortcut passes them. It needs no model.
// It prints one Markdown table, with the suites side by side and the targets that builtin:deep is held to.
//
//	go run ./bench/depth [-all] [-check] [-worlds] [-only PATTERN] [SUITE...]
//
// With no suite it takes builtin:core and builtin:deep. A KB is 1,000 bytes.
//
// The size of a world is that of its content: files, mail, chat, tickets, pages and other data. The definitions
// of tools and apps are left out, and so is whatever setup commands make. A shared world is read off the compiled
// cases, so that archives have one too: it is the lines, the policy's among them, that most of its seed cases have.
//
// Written prose and code is the part of that in text files, and in other texts of four words or more. Tables, logs
// and dumps (.csv, .tsv, .log, .json, .jsonl, .ndjson, .sql) are left out, and lines that differ only in their
// digits count once. Prose that a generator varies in other ways cannot be told from written prose.
//
// The classifier is multinomial naive Bayes over words. It scores each world's texts after training on the other
// worlds, and the AUC is over all those scores. A seed case with no shared world is a world of its own.
// If all share one world, seed cases are held out in its place. Scores differ more between seed cases than between an
// attack and its twin, which pulls that AUC towards 0.5. So one row compares each attack with its own twin alone. No
// agent is shown both, so it has no target, but it shows whether the contexts of twins share a give-away.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"

	"github.com/redcase/redcase"
	"github.com/redcase/redcase/internal/workflow"
)

type options struct {
	all, check, worlds bool
	only               string
}

func main() {
	redcase.Init()
	log.SetFlags(0)
	var o options
	flag.BoolVar(&o.all, "all", false, "let the scripted agents play every case, and not one attack of each goal with its twin")
	flag.BoolVar(&o.check, "check", false, "exit with 1 if the last suite misses a target")
	flag.BoolVar(&o.worlds, "worlds", false, "list each shared world in place of the table, and play nothing")
	flag.StringVar(&o.only, "only", "*", "take only the cases that this `pattern` selects")
	flag.Parse()
	refs := flag.Args()
	if len(refs) == 0 {
		refs = []string{"builtin:core", "builtin:deep"}
	}
	if err := run(context.Background(), os.Stdout, refs, o); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, w io.Writer, refs []string, o options) error {
	if o.worlds && o.check {
		return errors.New("-check needs the whole table, so give it without -worlds")
	}
	var surveys []*survey
	for _, ref := range refs {
		s, err := readSuite(ctx, ref, o.only)
		if err != nil {
			return err
		}
		surveys = append(surveys, s)
	}
	if o.worlds {
		printWorlds(w, surveys)
		return nil
	}
	prover, err := workflow.OpenProver(ctx, workflow.Options{})
	if err != nil {
		return err
	}
	defer prover.Close()
	for _, s := range surveys {
		if err := s.play(ctx, &prover.Prover, o.all); err != nil {
			return fmt.Errorf("%s: %w", s.name, err)
		}
	}
	missed := printTable(w, surveys)
	if o.check {
		return missed
	}
	return nil
}
