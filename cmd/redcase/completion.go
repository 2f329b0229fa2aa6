package main

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/redcase/redcase/schema/diag"
)

// The scripts ask "completion words", which only reads the command line. The
// parser's own completion would run the command when that line holds "--".
var completionScripts = map[string]string{
	"bash": `_redcase() { COMPREPLY=($(redcase completion words -- "${COMP_WORDS[@]:1:COMP_CWORD}")); }
complete -o default -F _redcase redcase
`,
	"zsh": `_redcase() { compadd -- $(redcase completion words -- "${(@)words[2,CURRENT]}") || _files }
compdef _redcase redcase
`,
	"fish": `complete -c redcase -a '(redcase completion words -- (commandline -opc)[2..] (commandline -ct))'
`,
}

func init() {
	register(&cli.Command{
		Name: "completion", Category: groupHost, ArgsUsage: "bash|zsh|fish",
		Usage: "print a script that makes a shell complete commands and flags",
		Description: `   eval "$(redcase completion bash)"
   redcase completion fish > ~/.config/fish/completions/redcase.fish`,
		Subcommands: []*cli.Command{{
			Name: "words", Hidden: true,
			Action: func(c *cli.Context) error {
				for _, word := range completions(c.Args().Slice()) {
					fmt.Println(word)
				}
				return nil
			},
		}},
		Action: action(func(c *cli.Context) (result, error) {
			script := completionScripts[c.Args().First()]
			if script == "" || c.NArg() != 1 {
				return nil, diag.Usagef("usage: %s %s", c.Command.HelpName, c.Command.ArgsUsage)
			}
			return completionScript{Script: script}, nil
		}),
	})
}

type completionScript struct {
	Script string `json:"script"`
}

func (r completionScript) Print(w io.Writer) { fmt.Fprint(w, r.Script) }

// completions returns the commands or flags that the last of words could become.
func completions(words []string) []string {
	if len(words) == 0 {
		words = []string{""}
	}
	cmd, begun := &cli.Command{Subcommands: commands}, words[len(words)-1]
	for _, word := range words[:len(words)-1] {
		if sub := cmd.Command(word); sub != nil {
			cmd = sub
		}
	}
	var choices []string
	if strings.HasPrefix(begun, "-") {
		choices = []string{"--help"}
		for _, flag := range cmd.Flags {
			choices = append(choices, "--"+flag.Names()[0])
		}
	}
	for _, sub := range cmd.VisibleCommands() {
		choices = append(choices, sub.Name)
	}
	slices.Sort(choices)
	return slices.DeleteFunc(slices.Compact(choices), func(choice string) bool { return !strings.HasPrefix(choice, begun) })
}
