package main

import (
	"errors"

	"github.com/urfave/cli/v2"

	"github.com/redcase/redcase"
	"github.com/redcase/redcase/compiler"
	"github.com/redcase/redcase/compiler/suite"
)

// compilerOptions reads whichever of --jobs, --only and --no-cache the command has.
func compilerOptions(c *cli.Context) redcase.OpenOptions {
	return redcase.OpenOptions{Jobs: jobsOf(c), Only: c.StringSlice("only"), NoCache: c.Bool("no-cache")}
}

// jobsOf returns --jobs, or 0 to leave the number to whatever does the work.
func jobsOf(c *cli.Context) int {
	if !c.IsSet("jobs") {
		return 0
	}
	return c.Int("jobs")
}

// openSuite opens a SUITE argument.
func openSuite(c *cli.Context, ref string) (*suite.Suite, error) {
	return openSuiteWith(c, ref, compilerOptions(c))
}

func openSuiteWith(c *cli.Context, ref string, options redcase.OpenOptions) (*suite.Suite, error) {
	s, err := redcase.Open(c.Context, ref, options)
	if err == nil {
		outputOf(c).note(s.Origin.Note)
	}
	return s, err
}

// suiteArg opens the one, optional, SUITE argument.
func suiteArg(c *cli.Context) (*suite.Suite, error) {
	if err := wantArgs(c, 0, 1); err != nil {
		return nil, err
	}
	return openSuite(c, c.Args().First())
}

// suiteAction is [action] for a command that needs only its SUITE, and these flags.
func suiteAction(run func(*cli.Context, *suite.Suite) (result, error), flags ...string) cli.ActionFunc {
	return action(func(c *cli.Context) (result, error) {
		if err := required(c, flags...); err != nil {
			return nil, err
		}
		s, err := suiteArg(c)
		if err != nil {
			return nil, err
		}
		defer s.Close()
		return run(c, s)
	})
}

// suiteAndArg reads the arguments "[SUITE] ARG".
func suiteAndArg(c *cli.Context) (ref, arg string, err error) {
	if c.NArg() == 2 {
		return c.Args().Get(0), c.Args().Get(1), nil
	}
	return ".", c.Args().First(), wantArgs(c, 1, 2)
}

// caseArgs finds the case that the arguments "[SUITE] ID" name.
func caseArgs(c *cli.Context) (*suite.Suite, *compiler.Goal, error) {
	ref, id, err := suiteAndArg(c)
	if err != nil {
		return nil, nil, err
	}
	s, err := openSuite(c, ref)
	if err != nil {
		return nil, nil, err
	}
	goal, err := s.Find(c.Context, id)
	if err != nil {
		return nil, nil, errors.Join(err, s.Close())
	}
	return s, goal, nil
}
