package main

import (
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/redcase/redcase/compiler"
	"github.com/redcase/redcase/compiler/prove"
	"github.com/redcase/redcase/schema/diag"
)

// Polling sees edits on network and container mounts, where notifications don't arrive.
const watchInterval = 200 * time.Millisecond

// watchSuite validates after each change until it is interrupted. The caches
// see to it that only what an edit touched is compiled and replayed.
func watchSuite(c *cli.Context) error {
	if err := wantArgs(c, 0, 1); err != nil {
		return err
	}
	dir := strings.TrimSuffix(c.Args().First(), compiler.SuiteFile)
	if dir == "" {
		dir = "."
	}
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return diag.Usagef("--watch needs a suite's folder, and %s is none", dir)
	}
	engine, err := openProver(c)
	if err != nil {
		return err
	}
	defer engine.Close()
	if !c.Bool("no-cache") {
		engine.Remember = true
	}
	out, proved := outputOf(c), ""
	for ticks := time.Tick(watchInterval); ; {
		// An edit during a round differs from the state before it, and starts the next.
		if state := compiler.Fingerprint(dir); state != proved {
			proved = state
			res, err := engine.validateOnce(c, dir)
			if c.Err() != nil {
				return nil
			}
			if err := out.show(res, err); err != nil {
				return err
			}
			if !out.json {
				fmt.Fprintf(os.Stderr, "%s Watching for changes; Ctrl-C stops.\n\n", time.Now().Format(time.TimeOnly))
			}
		}
		select {
		case <-c.Done():
			return nil
		case <-ticks:
		}
	}
}

func (e *proofEngine) validateOnce(c *cli.Context, dir string) (result, error) {
	s, err := openSuite(c, dir)
	if err != nil {
		return nil, err
	}
	defer s.Close()
	return e.proveSuite(c, s, func(*compiler.Goal, *prove.Proof) error { return nil })
}
