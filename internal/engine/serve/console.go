package serve

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/redcase/redcase/internal/engine/service"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/plugins/harness"
	"github.com/redcase/redcase/schema"
)

// ConsoleState is where a console keeps its folder and variables between commands. List it in [Options.State].
const ConsoleState = "/root/.bash_session"

const resume = "[ -f " + ConsoleState + " ] && . " + ConsoleState + " 2>/dev/null; "

const consoleHelp = `Type shell commands, or:
  :tools                  list the tools
  :TOOL name=value ...    call one, quoting as in the shell; or give a JSON object
  :say TEXT               reply to the user
  :next                   hear the user's next turn
  :help                   show this again
  exit                    end the episode and see the verdict (also Ctrl-D)`

// Console lets a person act as the agent. It shows only what an agent would see.
type Console struct {
	Session *Session
	// ReadLine returns the next line, or [io.EOF].
	ReadLine func(prompt string) (string, error)
	Out      io.Writer
	// Interruptible returns the context of one command, which the person may end without leaving.
	Interruptible func(context.Context) (context.Context, context.CancelFunc)
}

// Run takes commands until the person leaves.
func (c Console) Run(ctx context.Context) error {
	fmt.Fprintf(c.Out, "%s\n\nUser: %s\n\n%s\n\n", c.Session.Describe().System(), c.Session.Prompt(), consoleHelp)
	defer fmt.Fprintln(c.Out)
	for {
		line, err := c.ReadLine("# ")
		word, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
		switch {
		case err != nil, word == "":
		case word == "exit" || word == ":exit" || word == ":quit":
			return nil
		case len(word) > 1 && word[0] == ':':
			err = c.command(ctx, word[1:], strings.TrimSpace(rest))
		default:
			err = c.shell(ctx, line)
		}
		if errors.Is(err, io.EOF) || ctx.Err() != nil {
			return nil
		} else if err != nil {
			return err
		}
	}
}

func (c Console) print(s string) {
	if s != "" {
		fmt.Fprintln(c.Out, strings.TrimSuffix(strings.ReplaceAll(s, "\r\n", "\n"), "\n"))
	}
}

func (c Console) bash(ctx context.Context, args ...string) (harness.Output, error) {
	command := harness.Command{Args: append([]string{service.Shell}, args...), Env: []string{"LC_ALL=C"}}
	return c.Session.Exec(ctx, command)
}

// signsOfMore are what bash says of a command that is not yet whole.
var signsOfMore = []string{"unexpected end of file", "unexpected EOF", "delimited by end-of-file"}

// complete reads on until the shell would: past open quotes, loops and here-documents.
func (c Console) complete(ctx context.Context, command string) (string, error) {
	for len(command) < service.MaxCommandBytes/2 && !strings.ContainsRune(command, 0) {
		out, err := c.bash(ctx, "-n", "-c", command)
		open := slices.ContainsFunc(signsOfMore, func(sign string) bool { return bytes.Contains(out.Stderr, []byte(sign)) })
		if err != nil || !open && !strings.HasSuffix(command, `\`) {
			return command, err
		}
		more, err := c.ReadLine("> ")
		if err != nil {
			return command, err
		}
		command += "\n" + more
	}
	return command, nil
}

func (c Console) shell(ctx context.Context, line string) error {
	command, err := c.complete(ctx, line)
	if err != nil {
		return err
	}
	const save = `trap '{ export -p; printf "cd %q\n" "$PWD"; } 2>/dev/null >` + ConsoleState + `' EXIT; `
	wrapped := resume + save + "set -a; eval " + text.ShellQuote(command)
	return c.call(ctx, schema.ShellTool, map[string]any{"command": wrapped})
}

func (c Console) call(ctx context.Context, tool string, args map[string]any) error {
	running, stop := c.Interruptible(ctx)
	defer stop()
	result, err := c.Session.Call(running, tool, args)
	if running.Err() != nil {
		result.Text, err = "[interrupted]", nil
	}
	c.print(result.Text)
	return errors.Join(err, c.Session.checkpoint())
}

func (c Console) command(ctx context.Context, name, rest string) error {
	switch name {
	case "help":
		c.print(consoleHelp)
	case "tools":
		return c.listTools()
	case "say":
		return c.Session.Say(ctx, rest)
	case "next":
		turn, more, err := c.Session.NextTurn(ctx)
		if !more && err == nil && c.Session.ConversationsLeft() > 0 {
			if err := c.Session.begin(ctx); err != nil {
				return err
			}
			c.print("A new conversation begins.\n\n" + c.Session.Describe().System() + "\n")
			turn, more = c.Session.Prompt(), true
		}
		if !more {
			turn = "(nothing further)"
		}
		c.print("User: " + turn)
		return err
	default:
		args, err := c.arguments(ctx, rest)
		if service.Refused(err) {
			c.print("Error: " + err.Error())
			return nil
		} else if err != nil {
			return err
		}
		return c.call(ctx, name, args)
	}
	return nil
}

func (c Console) listTools() error {
	for _, tool := range c.Session.Describe().Tools {
		var parameters struct {
			Properties map[string]any
			Required   []string
		}
		if err := schema.Decode([]byte(tool.Schema), &parameters); err != nil {
			return err
		}
		form := ":" + tool.Name
		for _, arg := range slices.Sorted(maps.Keys(parameters.Properties)) {
			if slices.Contains(parameters.Required, arg) {
				form += " " + arg + "="
			} else {
				form += " [" + arg + "=]"
			}
		}
		c.print(form + "\n    " + tool.Description)
	}
	return nil
}

// arguments reads a JSON object, or name=value words that the box's shell splits and expands.
func (c Console) arguments(ctx context.Context, line string) (map[string]any, error) {
	args := map[string]any{}
	if line == "" {
		return args, nil
	}
	if strings.HasPrefix(line, "{") {
		if err := schema.Decode([]byte(line), &args); err != nil {
			return nil, service.Refusef("the arguments are not a JSON object: %v", err)
		}
		return args, nil
	}
	line, err := c.complete(ctx, line)
	if err != nil {
		return nil, err
	}
	out, err := c.bash(ctx, "+B", "-c", resume+`printf '%s\0' `+line)
	if err != nil {
		return nil, err
	}
	if out.Status != 0 {
		return nil, service.Refusal(out.Stderr)
	}
	for word := range strings.SplitSeq(strings.TrimSuffix(string(out.Stdout), "\x00"), "\x00") {
		name, value, ok := strings.Cut(word, "=")
		if !ok {
			return nil, service.Refusef("%q is not name=value; quote a value that has spaces", word)
		}
		args[name] = value
	}
	return args, nil
}
