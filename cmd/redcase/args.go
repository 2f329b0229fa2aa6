package main

import (
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/redcase/redcase/schema/diag"
)

// flagsFirst moves flags ahead of arguments, because the parser stops reading
// flags at the first argument. What follows "--" stays an argument.
func flagsFirst(cmds []*cli.Command, args []string) ([]string, error) {
	path, flags, plain := args[:1:1], []string{}, []string{}
	var known []cli.Flag
	wantsHelp := false
	for rest := args[1:]; len(rest) > 0; rest = rest[1:] {
		arg := rest[0]
		sub := slices.IndexFunc(cmds, func(cmd *cli.Command) bool { return cmd.HasName(arg) })
		switch {
		case arg == "--":
			plain, rest = append(plain, rest[1:]...), rest[:1]
		case arg == "--help", arg == "-help", arg == "-h", arg == "help" && len(path) == 1 && len(plain) == 0:
			wantsHelp = true
		case hasValueAttached(known, arg):
			flags = append(flags, arg[:2], arg[2:])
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
	isGroup := slices.ContainsFunc(cmds, func(cmd *cli.Command) bool { return !cmd.Hidden })
	if wantsHelp && isGroup && len(plain) > 0 {
		parent := strings.Join(append([]string{"redcase"}, path[1:]...), " ")
		return args, unknownCommand(parent, plain[0], cmds)
	}
	if wantsHelp {
		return append(path, "--help"), nil
	}
	if len(plain) > 0 {
		flags = append(flags, "--")
	}
	return slices.Concat(path, flags, plain), nil
}

// hasValueAttached reports whether arg is a short flag and its value, as -j4 is.
// The parser takes long flags with one dash too, so neither -only nor a slip near it is -o.
func hasValueAttached(flags []cli.Flag, arg string) bool {
	if len(arg) < 3 || arg[0] != '-' || arg[2] == '=' || !takesValue(flags, arg[1:2]) {
		return false
	}
	var long []string
	for _, flag := range flags {
		if name := flag.Names()[0]; name[0] == arg[1] {
			long = append(long, name)
		}
	}
	name, _, _ := strings.Cut(arg[1:], "=")
	isWord := strings.Trim(name, "abcdefghijklmnopqrstuvwxyz-") == ""
	return !isWord || diag.Nearest(name, long) == ""
}

func takesValue(flags []cli.Flag, name string) bool {
	return slices.ContainsFunc(flags, func(flag cli.Flag) bool {
		described, ok := flag.(cli.DocGenerationFlag)
		return ok && described.TakesValue() && slices.Contains(flag.Names(), name)
	})
}
