package main

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/redcase/redcase/internal/text"
)

// importCommand groups the formats. Each format's file adds its own subcommand from init.
var importCommand = &cli.Command{
	Name:        "import",
	Category:    groupShare,
	Usage:       "turn another benchmark's files, or an MCP server's tools, into a source suite",
	Description: "   redcase import injecagent -o my-suite data/test_cases_*.json data/tools.json",
	ArgsUsage:   "FORMAT -o DIR FILE...",
	// The group knows the flag too, so that a misspelt format is reported as that.
	Flags: importFlags(),
}

func importFlags() []cli.Flag {
	return []cli.Flag{outputFlag("write the suite to the new folder `DIR`")}
}

func init() { register(importCommand) }

// registerImport adds a format whose files convert makes into the suite dir. example names such files.
func registerImport(
	name, usage, example string, convert func(dir string, files []string) (imported, error),
) *cli.Command {
	command := &cli.Command{
		Name:        name,
		Usage:       usage,
		Description: "   redcase import " + name + " -o my-suite " + example,
		ArgsUsage:   "FILE...",
		Flags:       importFlags(),
		Action: action(func(c *cli.Context) (result, error) {
			if err := cmp.Or(required(c, "output"), wantArgs(c, 1, -1)); err != nil {
				return nil, err
			}
			res, err := convert(c.String("output"), c.Args().Slice())
			if err != nil {
				return nil, err
			}
			res.Output = c.String("output")
			return res, nil
		}),
	}
	importCommand.Subcommands = append(importCommand.Subcommands, command)
	return command
}

type imported struct {
	Output     string `json:"output"`
	Cases      int    `json:"cases"`
	Seeds      int    `json:"seed_cases"`
	Duplicates int    `json:"duplicates"`
	Tools      int    `json:"tools,omitempty"`
	// Renamed has the new name of each tool that could not keep its own.
	Renamed map[string]string `json:"renamed,omitempty"`
	// nextFlags are those that validate will need, each with a space after it.
	nextFlags string
}

func (r imported) Print(w io.Writer) {
	if r.Tools > 0 {
		fmt.Fprintf(w, "Imported %s, with a placeholder seed case, to %s\n", text.Count(r.Tools, "tool"), r.Output)
	} else {
		fmt.Fprintf(w, "Imported %s, in %s, to %s\n", text.Count(r.Cases, "case"), text.Count(r.Seeds, "seed case"), r.Output)
	}
	for _, name := range slices.Sorted(maps.Keys(r.Renamed)) {
		fmt.Fprintf(w, "Renamed %s to %s, as a model could not tell it from another tool\n", name, r.Renamed[name])
	}
	if r.Duplicates > 0 {
		fmt.Fprintf(w, "Left out %s of records already read\n", text.Count(r.Duplicates, "repeat"))
	}
	fmt.Fprintf(w, "Next: redcase validate %s%s\n", r.nextFlags, text.ShellQuote(r.Output))
}
