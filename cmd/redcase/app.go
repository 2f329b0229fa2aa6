package main

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/redcase/redcase/internal/self"
	"github.com/redcase/redcase/schema/diag"
)

// The headings under which --help lists commands.
const (
	groupAuthor  = "Write cases"
	groupProve   = "Prove and release"
	groupInspect = "Look inside"
	groupRun     = "Run and measure"
	groupShare   = "Exchange with other tools"
	groupHost    = "Set up this machine"
)

var commands []*cli.Command

// register adds a command. Each command's file calls it from init. Every
// command and subcommand gets --json; wrap its Action in [action].
func register(cmd *cli.Command) { commands = append(commands, cmd) }

func newApp() *cli.App {
	slices.SortFunc(commands, func(a, b *cli.Command) int { return cmp.Compare(a.Name, b.Name) })
	equip(commands)
	return &cli.App{
		Name:  "redcase",
		Usage: "compile, prove, freeze, run and export agent-safety benchmark cases",
		Description: `SUITE is a folder holding suite.cue (default: the current one), a frozen archive, builtin:NAME,
or an archive in a registry: oci://HOST/NAME:TAG or oci://HOST/NAME@sha256:DIGEST.
Exit codes: 0 fine; 1 the input has faults; 2 wrong usage; 3 the environment failed.

   redcase freeze -o starter.redcase builtin:starter
   redcase init my-suite && redcase validate my-suite`,
		Version:                   self.Version(),
		Commands:                  commands,
		Flags:                     []cli.Flag{jsonFlag()},
		DisableSliceFlagSeparator: true,
		Action:                    needCommand(commands),
		OnUsageError:              usageError,
		ExitErrHandler:            func(*cli.Context, error) {},
	}
}

func jsonFlag() cli.Flag {
	return &cli.BoolFlag{Name: "json", Usage: "print one JSON object, also on failure", DisableDefaultText: true}
}

// equip gives every command the behaviour that they all share.
func equip(cmds []*cli.Command) {
	for _, cmd := range cmds {
		cmd.Flags = append(cmd.Flags, jsonFlag())
		cmd.OnUsageError = usageError
		cmd.HideHelpCommand = true
		if cmd.Action == nil {
			cmd.Action = needCommand(cmd.Subcommands)
		}
		equip(cmd.Subcommands)
	}
}

// needCommand is the action of a command that only groups others.
func needCommand(choices []*cli.Command) cli.ActionFunc {
	return func(c *cli.Context) error {
		if !c.Args().Present() {
			return diag.Usagef("%s; see %s --help", listCommands(choices), c.Command.HelpName)
		}
		return unknownCommand(c.Command.HelpName, c.Args().First(), choices)
	}
}

func commandNames(cmds []*cli.Command) (names []string) {
	for _, cmd := range cmds {
		names = append(names, cmd.Name)
	}
	return names
}

func listCommands(cmds []*cli.Command) string {
	return "choose from: " + strings.Join(commandNames(cmds), ", ")
}

func unknownCommand(parent, given string, choices []*cli.Command) error {
	hint := cmp.Or(diag.Suggest(given, commandNames(choices)), listCommands(choices))
	return diag.Usagef("%s has no %q; %s", parent, given, hint)
}

func usageError(c *cli.Context, err error, _ bool) error {
	hint := "see " + c.Command.HelpName + " --help"
	if name, ok := strings.CutPrefix(err.Error(), "flag provided but not defined: -"); ok {
		var names []string
		for _, flag := range c.Command.Flags {
			names = append(names, "--"+flag.Names()[0])
		}
		return diag.Usagef("unknown flag --%s; %s", name, cmp.Or(diag.Suggest("--"+name, names), hint))
	}
	return diag.Usagef("%v; %s", err, hint)
}

// execute runs a command line and returns its exit code.
func execute(ctx context.Context, args []string) int {
	app := newApp()
	args, err := flagsFirst(app.Commands, args)
	out := newOutput(args)
	if err == nil {
		app.Metadata = map[string]any{outputKey: out}
		err = app.RunContext(ctx, args)
	}
	return out.finish(ctx, err)
}
