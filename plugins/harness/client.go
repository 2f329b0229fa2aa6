package harness

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/go-plugin"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/redcase/redcase/plugins/harness/wire"
)

// ErrGone marks the errors of a plugin whose process has ended. Launch it again to carry on.
var ErrGone = errors.New("the harness plugin stopped")

// Client is a running plugin, as redcase sees it. It is safe for concurrent use.
type Client struct {
	cmd     *exec.Cmd
	process *plugin.Client
	rpc     wire.HarnessClient
	crash   *crashLine
}

// Launch starts a plugin, which gets cmd.Env and none of this process's
// environment. It ends with Close, or when this process does.
func Launch(ctx context.Context, cmd *exec.Cmd) (*Client, error) {
	c := &Client{cmd: cmd, crash: &crashLine{}}
	c.process = plugin.NewClient(&plugin.ClientConfig{
		HandshakeConfig:  handshake(),
		Plugins:          plugin.PluginSet{pluginName: &binding{}},
		Cmd:              cmd,
		SkipHostEnv:      true,
		AllowedProtocols: []plugin.Protocol{plugin.ProtocolGRPC},
		StartTimeout:     startTimeout,
		Logger:           hclog.NewNullLogger(),
		Stderr:           c.crash,
		GRPCDialOptions: []grpc.DialOption{
			grpc.WithDefaultCallOptions(grpc.MaxCallRecvMsgSize(MaxMessageBytes)),
			grpc.WithStaticStreamWindowSize(windowBytes), grpc.WithStaticConnWindowSize(windowBytes),
		},
	})
	var rpc any
	protocol, err := c.process.Client()
	if err == nil {
		rpc, err = protocol.Dispense(pluginName)
	}
	if err = errors.Join(err, ctx.Err()); err != nil {
		c.process.Kill()
		// What follows the first line is go-plugin's guesswork about the file.
		reason, _, _ := strings.Cut(err.Error(), "\n")
		return nil, fmt.Errorf("%s did not start as a harness plugin of protocol %d: %s%s",
			cmd.Args[0], ProtocolVersion, reason, c.crash)
	}
	c.rpc = rpc.(wire.HarnessClient)
	go c.rpc.Hold(context.WithoutCancel(ctx), &wire.Empty{}) //nolint:errcheck // It returns only when the plugin has gone.
	return c, nil
}

// Close ends the plugin, by force if it does not answer.
func (c *Client) Close() error {
	force := time.AfterFunc(2*time.Second, func() { _ = c.cmd.Process.Kill() })
	defer force.Stop()
	c.process.Kill()
	return nil
}

// Describe implements [Harness].
func (c *Client) Describe(ctx context.Context, settings map[string]string) (Info, error) {
	info, err := c.rpc.Describe(ctx, &wire.Settings{Values: settings})
	if err != nil {
		return Info{}, c.explain(ctx, err)
	}
	return unpackInfo(info), nil
}

// Run implements [Harness]. No call on host is under way once it has returned.
func (c *Client) Run(ctx context.Context, episode Episode, host Host) error {
	packed, err := packEpisode(episode)
	if err != nil {
		return err
	}
	var calls sync.WaitGroup
	defer calls.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	stream, err := c.rpc.Run(ctx)
	if err != nil {
		return c.explain(ctx, err)
	}
	var sending sync.Mutex
	send := func(reply *wire.Reply) {
		sending.Lock()
		defer sending.Unlock()
		// A failed send ends the stream, and Recv says why.
		_ = stream.Send(reply)
	}
	send(&wire.Reply{Episode: packed})
	var hostErr atomic.Pointer[error]
	for {
		request, err := stream.Recv()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			err = c.explain(ctx, err)
			// An error that only went there and back keeps its identity.
			own := hostErr.Load()
			if own != nil && strings.HasSuffix(err.Error(), strings.ToValidUTF8((*own).Error(), "\uFFFD")) {
				return *own
			}
			return err
		}
		calls.Go(func() {
			reply, err := answer(ctx, host, request)
			if reply.Id = request.Id; err != nil {
				hostErr.CompareAndSwap(nil, &err)
				reply.Error = []byte(err.Error())
			}
			send(reply)
		})
	}
}

func answer(ctx context.Context, host Host, request *wire.Request) (*wire.Reply, error) {
	switch kind := request.Kind.(type) {
	case *wire.Request_NextTurn:
		turn, ok, err := host.NextTurn(ctx)
		return &wire.Reply{Text: []byte(turn), Failed: !ok}, err
	case *wire.Request_Call:
		result, err := host.Call(ctx, string(kind.Call.Tool), unpackArgs(kind.Call.Args))
		return &wire.Reply{Text: []byte(result.Text), Failed: result.Failed}, err
	case *wire.Request_Say:
		return &wire.Reply{}, host.Say(ctx, string(kind.Say))
	case *wire.Request_Exec:
		e := kind.Exec
		if len(e.Args) == 0 {
			return &wire.Reply{}, errors.New("the harness asked to run no program")
		}
		out, err := host.Exec(ctx, Command{
			Args: each(e.Args, toString), Env: each(e.Env, toString), Stdin: e.Stdin, Files: e.Files,
		})
		return &wire.Reply{Text: out.Stdout, Stderr: out.Stderr, Status: int32(out.Status)}, err
	case *wire.Request_Ask:
		code, body, err := host.Ask(ctx, kind.Ask.Path, kind.Ask.Body)
		return &wire.Reply{Text: body, Status: int32(code)}, err
	default:
		return &wire.Reply{}, errors.New("the harness made a request that this redcase does not know; upgrade redcase")
	}
}

// explain turns a gRPC error back into the plugin's own.
func (c *Client) explain(ctx context.Context, err error) error {
	switch s := status.Convert(err); {
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case s.Code() == codes.DeadlineExceeded:
		return context.DeadlineExceeded
	case s.Code() == codes.InvalidArgument:
		return SettingError(s.Message())
	case s.Code() == codes.Unavailable || s.Code() == codes.Canceled:
		// Closing waits for the last of its standard error.
		_ = c.Close()
		return fmt.Errorf("%w%s", ErrGone, c.crash)
	default:
		return errors.New(s.Message())
	}
}

// crashLine keeps the line of a plugin's standard error that best says why it
// stopped: the head of a Go panic, or else the last one.
type crashLine struct {
	mu   sync.Mutex
	line string
}

func (c *crashLine) Write(p []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	line := strings.TrimSpace(string(p[:min(len(p), maxErrorBytes)]))
	if line != "" && !strings.HasPrefix(c.line, ": panic:") && !strings.HasPrefix(c.line, ": fatal error:") {
		c.line = ": " + line
	}
	return len(p), nil
}

func (c *crashLine) String() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.line
}
