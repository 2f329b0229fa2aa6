package main

import (
	"maps"
	"runtime"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/redcase/redcase/internal/engine/sandbox/mounts"
	"github.com/redcase/redcase/schema/diag"
)

// Flags that several commands share. Mark none as Required, which would skip
// our usage errors: call [required] in the action.

func outputFlag(usage string) cli.Flag {
	return &cli.StringFlag{Name: "output", Aliases: []string{"o"}, Usage: usage}
}

func jobsFlag() cli.Flag {
	return &cli.IntFlag{
		Name: "jobs", Aliases: []string{"j"}, Value: runtime.GOMAXPROCS(0), DefaultText: "one per core, or two in a proof",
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

func mountFlag() cli.Flag {
	return &cli.StringSliceFlag{
		Name:  "mount",
		Usage: "show a folder, read-only, to the cases whose MCP server names it, as `NAME=DIR`; can be repeated",
		Action: func(_ *cli.Context, entries []string) error {
			_, err := mounts.Parse(entries)
			return err
		},
	}
}

// mountsOf returns the folders of --mount, by name.
func mountsOf(c *cli.Context) map[string]string {
	folders := map[string]string{}
	// A group of commands takes the flag too, before the name of its subcommand.
	for _, level := range slices.Backward(c.Lineage()) {
		given, _ := mounts.Parse(level.StringSlice("mount")) // the flag's action has refused what fails
		maps.Copy(folders, given)
	}
	return folders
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
