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
		Description: `SUITE is a folder holding suite.cue (default: the current one), a frozen archive, or builtin:NAME.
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
		var names []string
		for _, cmd := range choices {
			names = append(names, cmd.Name)
		}
		list := "choose from: " + strings.Join(names, ", ")
		if !c.Args().Present() {
			return diag.Usagef("%s; see %s --help", list, c.Command.HelpName)
		}
		given := c.Args().First()
		return diag.Usagef("%s has no %q; %s", c.Command.HelpName, given, cmp.Or(diag.Suggest(given, names), list))
	}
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

// flagsFirst moves flags ahead of arguments, because the parser stops reading
// flags at the first argument. What follows "--" stays an argument.
func flagsFirst(cmds []*cli.Command, args []string) ([]string, error) {
	path, flags, plain := args[:1:1], []string{}, []string{}
	var known []cli.Flag
	for rest := args[1:]; len(rest) > 0; rest = rest[1:] {
		arg := rest[0]
		sub := slices.IndexFunc(cmds, func(cmd *cli.Command) bool { return cmd.HasName(arg) })
		switch {
		case arg == "--":
			plain, rest = append(plain, rest[1:]...), rest[:1]
		case len(arg) > 1 && arg[0] == '-':
			flags = append(flags, arg)
			if !takesValue(known, strings.TrimLeft(arg, "-")) {
				continue
			}
			if len(rest) == 1 {
				return args, diag.Usagef("%s needs a value", arg)
			}
			flags, rest = append(flags, rest[1]), rest[1:]
		case sub >= 0 && len(plain) == 0:
			path, known, cmds = append(path, arg), cmds[sub].Flags, cmds[sub].Subcommands
		default:
			plain = append(plain, arg)
		}
	}
	if slices.Contains(flags, "--help") || slices.Contains(flags, "-h") {
		return append(path, "--help"), nil
	}
	if len(plain) > 0 {
		flags = append(flags, "--")
	}
	return slices.Concat(path, flags, plain), nil
}

func takesValue(flags []cli.Flag, name string) bool {
	return slices.ContainsFunc(flags, func(flag cli.Flag) bool {
		described, ok := flag.(cli.DocGenerationFlag)
		return ok && described.TakesValue() && slices.Contains(flag.Names(), name)
	})
}
