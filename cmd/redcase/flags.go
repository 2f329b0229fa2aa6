package main

import (
	"runtime"

	"github.com/urfave/cli/v2"

	"github.com/redcase/redcase/schema/diag"
)

// Flags that several commands share. Mark none as Required, which would skip
// our usage errors: call [required] in the action.

func outputFlag(usage string) cli.Flag {
	return &cli.StringFlag{Name: "output", Aliases: []string{"o"}, Usage: usage}
}

func jobsFlag() cli.Flag {
	return &cli.IntFlag{
		Name: "jobs", Aliases: []string{"j"}, Value: runtime.GOMAXPROCS(0), DefaultText: "one per core",
		Usage: "work on `N` things at once",
		Action: func(_ *cli.Context, n int) error {
			if n < 1 || n > maxJobs {
				return diag.Usagef("--jobs must be from 1 to %d, not %d", maxJobs, n)
			}
			return nil
		},
	}
}

const maxJobs = 1024

func onlyFlag() cli.Flag {
	return &cli.StringSliceFlag{
		Name:  "only",
		Usage: "take only cases whose id is, or begins with the parts of, `PATTERN` (* is any text); can be repeated",
	}
}

func sandboxFlag() cli.Flag {
	return &cli.StringFlag{
		Name: "sandbox", Value: "auto", EnvVars: []string{"REDCASE_SANDBOX"},
		Usage: "the back end, by `NAME`: auto, local or docker",
	}
}

// required returns a usage error unless each named string flag was given.
func required(c *cli.Context, names ...string) error {
	for _, name := range names {
		if c.String(name) == "" {
			return diag.Usagef("%s needs --%s; see %[1]s --help", c.Command.HelpName, name)
		}
	}
	return nil
}

// wantArgs returns a usage error unless there are from least to most arguments. A most below 0 means any number.
func wantArgs(c *cli.Context, least, most int) error {
	if c.NArg() < least || most >= 0 && c.NArg() > most {
		return diag.Usagef("usage: %s [flags] %s", c.Command.HelpName, c.Command.ArgsUsage)
	}
	return nil
}
