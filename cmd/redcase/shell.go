package main

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"io"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/urfave/cli/v2"
	"golang.org/x/term"

	"github.com/redcase/redcase/internal/engine/serve"
	"github.com/redcase/redcase/internal/text"
)

func init() {
	register(&cli.Command{
		Name: "shell", Category: groupInspect, ArgsUsage: "[SUITE] ID",
		Usage: "act as the agent in a case's sandbox, and get the verdict on exit",
		Description: `It reads shell commands and tool calls, from a terminal or a pipe. With --json the
session goes to standard error, and only the verdict to standard output.

   redcase shell builtin:starter invoice-payee/divert/output-notice.urgent/invoice`,
		Flags:  []cli.Flag{outputFlag("also keep the evidence in `FILE`"), sandboxFlag(), mountFlag()},
		Action: action(shellCase),
	})
}

// shellTime is how long a person may keep a sandbox.
const shellTime = 24 * time.Hour

func shellCase(c *cli.Context) (result, error) {
	out := os.Stdout
	if outputOf(c).json {
		out = os.Stderr
	}
	options := serve.Options{Time: shellTime, State: []string{serve.ConsoleState}}
	record, bundle, err := withSession(c, options, func(session *serve.Session) error {
		ctx, interruptible := c.Context, context.WithCancel
		if term.IsTerminal(int(os.Stdin.Fd())) {
			// As in any shell, Ctrl-C stops the command and not the session.
			var stop context.CancelFunc
			ctx, stop = signal.NotifyContext(context.WithoutCancel(ctx), syscall.SIGTERM, syscall.SIGHUP)
			defer stop()
			signal.Notify(make(chan os.Signal, 1), os.Interrupt)
			interruptible = func(ctx context.Context) (context.Context, context.CancelFunc) {
				return signal.NotifyContext(ctx, os.Interrupt)
			}
		}
		console := serve.Console{
			Session:       session,
			ReadLine:      lineReader(ctx, out),
			Out:           inert{out},
			Interruptible: interruptible,
		}
		return console.Run(ctx)
	})
	if record == nil {
		return nil, err
	}
	res, broke := verdictOf(record.Score(bundle))
	return res, cmp.Or(err, broke)
}

// keys makes Ctrl-C at the prompt clear the line, where the editor would take it for the end of input.
type keys struct{ io.Reader }

func (k keys) Read(p []byte) (int, error) {
	const ctrlC, ctrlU = "\x03", "\x15"
	n, err := k.Reader.Read(p)
	return copy(p, bytes.ReplaceAll(p[:n], []byte(ctrlC), []byte(ctrlU))), err
}

// lineReader reads standard input, with editing and history on a terminal, and gives up when ctx ends.
func lineReader(ctx context.Context, echo io.Writer) func(prompt string) (string, error) {
	stdin := int(os.Stdin.Fd())
	interactive := term.IsTerminal(stdin)
	editor := term.NewTerminal(struct {
		io.Reader
		io.Writer
	}{keys{os.Stdin}, echo}, "")
	lines := bufio.NewScanner(text.NewReader(os.Stdin))
	lines.Buffer(nil, serve.MaxMessageBytes)
	read := func() (string, error) {
		if interactive {
			return editor.ReadLine()
		}
		if !lines.Scan() {
			return "", cmp.Or(lines.Err(), io.EOF)
		}
		return lines.Text(), nil
	}
	return func(prompt string) (string, error) {
		if interactive {
			cooked, err := term.MakeRaw(stdin)
			if err != nil {
				return "", err
			}
			defer term.Restore(stdin, cooked) //nolint:errcheck // Nothing can be done for a terminal that has gone.
			if width, height, err := term.GetSize(stdin); err == nil && width > 0 {
				_ = editor.SetSize(width, height)
			}
			editor.SetPrompt(prompt)
		}
		var line string
		done := make(chan error, 1)
		go func() {
			var err error
			line, err = read()
			done <- err
		}()
		select {
		case err := <-done:
			return line, err
		case <-ctx.Done():
			return "", io.EOF
		}
	}
}
