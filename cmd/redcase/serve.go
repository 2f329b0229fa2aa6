package main

import (
	"net"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/redcase/redcase/internal/engine/serve"
	"github.com/redcase/redcase/internal/workflow"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

func init() {
	register(&cli.Command{
		Name: "serve", Category: groupShare, ArgsUsage: "[SUITE] ID",
		Usage: "open one episode of a case as an MCP server, for an agent that you run",
		Description: `MCP is on standard input and output unless --http or "--control -" is given.
The episode ends when that input closes, on a signal, or by the control channel.

   redcase serve -o evidence.json builtin:starter invoice-payee/divert/output-notice.urgent/invoice
   redcase score builtin:starter evidence.json`,
		Flags: []cli.Flag{
			outputFlag("keep the evidence in `FILE`"), sandboxFlag(), mountFlag(),
			&cli.StringFlag{
				Name:  "http",
				Usage: "serve streamable HTTP at `ADDRESS`, such as 127.0.0.1:0, and print its url and token",
			},
			&cli.StringFlag{
				Name: "token", EnvVars: []string{"REDCASE_TOKEN"}, DefaultText: "a random one",
				Usage: "the `TOKEN` that HTTP clients must give",
			},
			&cli.StringFlag{
				Name:  "control",
				Usage: "take control messages on a Unix socket at `PATH`, or on standard input if it is -",
			},
			&cli.BoolFlag{
				Name: "talk", DisableDefaultText: true,
				Usage: "offer a tool by which the agent replies and gets the user's later turns",
			},
			&cli.BoolFlag{
				Name: "clean", DisableDefaultText: true,
				Usage: "leave out the attack; the verdict then comes from the control channel alone",
			},
			&cli.DurationFlag{Name: "timeout", Value: time.Hour, Usage: "let the sandbox live for `DURATION`"},
		},
		Action: action(func(c *cli.Context) (result, error) { return nil, serveCase(c) }),
	})
}

// withSession opens the case that the arguments name, lets use drive it, and concludes it whatever happens.
func withSession(c *cli.Context, options serve.Options, use func(*serve.Session) error) (*serve.Record, *schema.Bundle, error) {
	s, goal, err := caseArgs(c)
	if err != nil {
		return nil, nil, err
	}
	defer s.Close()
	options.Output = c.String("output")
	record, err := workflow.Serve(c.Context, goal, workflow.ServeOptions{
		Options: options,
		Sandbox: c.String("sandbox"),
		Mounts:  mountsOf(c),
		Log:     outputOf(c).log(),
		Clean:   c.Bool("clean"),
	}, use)
	return record, goal.Bundle(0), err
}

func serveCase(c *cli.Context) error {
	if c.String("output") == "" && c.String("control") == "" {
		return diag.Usagef("serve needs --output or --control, or the evidence would be lost")
	}
	if _, _, err := net.SplitHostPort(c.String("http")); c.IsSet("http") && err != nil {
		return diag.Usagef("--http takes HOST:PORT, such as 127.0.0.1:0, not %q", c.String("http"))
	}
	if c.Duration("timeout") <= 0 {
		return diag.Usagef("--timeout must be above zero")
	}
	// A client that goes away, with its pipes or its terminal, ends the episode and not the process.
	// SIGPIPE is only caught, as any broken connection raises it: a failed write says whose pipe it was.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	ctx, stop := signal.NotifyContext(c.Context, syscall.SIGHUP)
	defer stop()
	endpoints := serve.Endpoints{
		HTTP:    c.String("http"),
		Token:   c.String("token"),
		Control: c.String("control"),
		Talk:    c.Bool("talk"),
		Listening: func(url, token string) error {
			return printJSON(os.Stdout, map[string]any{"ok": true, "url": url, "token": token})
		},
	}
	_, _, err := withSession(c, serve.Options{Time: c.Duration("timeout")}, func(session *serve.Session) error {
		return session.Listen(ctx, endpoints)
	})
	return err
}
