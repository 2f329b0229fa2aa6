package main

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/redcase/redcase/internal/exchange/importer/mcptools"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/internal/workflow"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

func init() {
	const usage = "an MCP server's answer to tools/list, or the server itself, as a world and a placeholder seed case"
	command := registerImport("mcp", usage, "tools.json", func(dir string, files []string) (imported, error) {
		found, err := mcptools.Import(dir, files)
		return importedTools(found), err
	})
	command.ArgsUsage = "FILE... | --mount NAME=DIR -- COMMAND..."
	command.Description += "\n   redcase import mcp -o my-suite --mount crm=./server -- python3 /mnt/crm/main.py"
	command.Flags = append(command.Flags,
		mountFlag(), sandboxFlag(),
		&cli.StringFlag{Name: "server", DefaultText: "the mount's", Usage: "give the server this `NAME` in the world"},
		&cli.StringSliceFlag{Name: "env", Usage: "give the server `VARIABLE=VALUE`, and write that in the world; can be repeated"},
	)
	fromFiles := command.Action
	command.Action = func(c *cli.Context) error {
		if c.IsSet("mount") || c.IsSet("server") || c.IsSet("env") {
			return action(importServer)(c)
		}
		return fromFiles(c)
	}
}

func importedTools(found mcptools.Summary) imported {
	return imported{Tools: found.Tools, Cases: found.Cases, Seeds: 1, Duplicates: found.Duplicates, Renamed: found.Renamed}
}

// importServer asks a server in the sandbox for its tools.
func importServer(c *cli.Context) (result, error) {
	if err := cmp.Or(required(c, "output"), wantArgs(c, 1, -1)); err != nil {
		return nil, err
	}
	name, server, err := serverOf(c)
	if err != nil {
		return nil, err
	}
	answers, err := workflow.ListTools(c.Context, name, server, proofOptions(c))
	if err != nil {
		return nil, err
	}
	found, err := mcptools.ImportServer(c.String("output"), name, server, answers)
	if err != nil {
		return nil, err
	}
	res := importedTools(found)
	res.Output = c.String("output")
	res.nextFlags = "--mount " + text.ShellQuote(c.StringSlice("mount")[0]) + " "
	return res, nil
}

// serverOf returns the server that the flags and arguments describe, and its name.
func serverOf(c *cli.Context) (name string, server schema.Server, err error) {
	given := c.StringSlice("mount")
	if len(given) != 1 {
		return "", server, diag.Usagef("to ask a server for its tools, give its one folder as --mount NAME=DIR")
	}
	server.Mount, _, _ = strings.Cut(given[0], "=")
	server.Command, server.Env = c.Args().Slice(), map[string]string{}
	for _, entry := range c.StringSlice("env") {
		if !regexp.MustCompile(`^[A-Za-z_]\w*=`).MatchString(entry) {
			return "", server, diag.Usagef("--env takes a variable's name, then = and its value")
		}
		variable, value, _ := strings.Cut(entry, "=")
		server.Env[variable] = value
	}
	name = cmp.Or(c.String("server"), server.Mount)
	if !regexp.MustCompile(`^[a-z0-9][a-z0-9-]*$`).MatchString(name) {
		return "", server, diag.Usagef("the name of a server or mount has small letters, digits and hyphens, unlike %q", name)
	}
	return name, server, nil
}
