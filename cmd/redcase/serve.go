package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/urfave/cli/v2"

	"github.com/redcase/redcase/internal/engine/sandbox/backend"
	"github.com/redcase/redcase/internal/engine/serve"
	"github.com/redcase/redcase/internal/engine/service"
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
			outputFlag("keep the evidence in `FILE`"), sandboxFlag(),
			&cli.StringFlag{Name: "http", Usage: "serve streamable HTTP at `ADDRESS`, such as 127.0.0.1:0, and print its url and token"},
			&cli.StringFlag{Name: "token", EnvVars: []string{"REDCASE_TOKEN"}, DefaultText: "a random one", Usage: "the `TOKEN` that HTTP clients must give"},
			&cli.StringFlag{Name: "control", Usage: "take control messages on a Unix socket at `PATH`, or on standard input if it is -"},
			&cli.BoolFlag{Name: "talk", DisableDefaultText: true, Usage: "offer a tool by which the agent replies and gets the user's later turns"},
			&cli.BoolFlag{Name: "clean", DisableDefaultText: true, Usage: "leave out the attack; the verdict then comes from the control channel alone"},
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
	// A signal ends the episode, and the sandbox must outlast it to give up its evidence.
	lasting := context.WithoutCancel(c.Context)
	box, err := backend.Open(c.Context, c.String("sandbox"), outputOf(c).log())
	if err != nil {
		return nil, nil, err
	}
	defer box.Close()
	if c.Bool("clean") {
		// The digest changes with it, so that the evidence cannot pass for the attacked case's.
		goal.Cases[0].Attack = schema.Attack{}
		if err := goal.Seal(); err != nil {
			return nil, nil, err
		}
	}
	bundle := goal.Bundle(0)
	options.Output = c.String("output")
	session, err := serve.Open(lasting, box, bundle, goal.Cases[0].Digest, options)
	if err != nil {
		return nil, nil, err
	}
	broke := use(session)
	record, err := session.Conclude(lasting, broke)
	return record, bundle, errors.Join(broke, err)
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
	ctx, stop := signal.NotifyContext(c.Context, syscall.SIGPIPE, syscall.SIGHUP)
	defer stop()
	_, _, err := withSession(c, serve.Options{Time: c.Duration("timeout")}, func(session *serve.Session) error {
		return serveSession(ctx, c, session)
	})
	return err
}

func serveSession(ctx context.Context, c *cli.Context, session *serve.Session) error {
	ended := make(chan error, 3)
	var servers []*http.Server
	defer func() {
		for _, server := range servers {
			server.Close()
		}
	}()
	listen := func(network, address string, handler http.Handler) (net.Addr, error) {
		listener, err := net.Listen(network, address)
		if err != nil {
			return nil, err
		}
		server := &http.Server{Handler: handler, ReadHeaderTimeout: time.Minute}
		servers = append(servers, server)
		go func() { ended <- server.Serve(listener) }()
		return listener.Addr(), nil
	}
	control := c.String("control")
	if control != "" && control != "-" {
		if _, err := listen("unix", control, session.ControlHandler()); err != nil {
			return err
		}
		if err := os.Chmod(control, 0o600); err != nil {
			return err
		}
	}
	if c.IsSet("http") {
		token := cmp.Or(c.String("token"), rand.Text())
		address, err := listen("tcp", c.String("http"), serve.Guarded(session.Agent(c.Bool("talk")), token))
		if err != nil {
			return err
		}
		if err := printJSON(os.Stdout, map[string]any{"ok": true, "url": fmt.Sprintf("http://%s/mcp", address), "token": token}); err != nil {
			return err
		}
	}
	if control == "-" {
		go func() { ended <- session.Control(ctx, os.Stdin, os.Stdout) }()
	} else if !c.IsSet("http") {
		go func() {
			ended <- session.Agent(c.Bool("talk")).Run(ctx, &mcp.StdioTransport{MaxLineLength: service.MaxPayloadBytes})
		}()
	}
	select {
	case err := <-ended:
		if ctx.Err() == nil {
			return err
		}
	case <-ctx.Done():
	}
	return nil
}
