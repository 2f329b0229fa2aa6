package harness

import (
	"context"
	"errors"
	"strings"
	"sync"
	"time"

	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/go-plugin"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/redcase/redcase/plugins/harness/wire"
)

// ProtocolVersion goes up when plugins built for the last one would no longer work.
const ProtocolVersion = 1

const (
	pluginName = "harness"
	// MaxMessageBytes caps one call or one reply.
	MaxMessageBytes = 256 << 20
	// A fixed window turns off gRPC's bandwidth probes, which would double the wake-ups of each call.
	windowBytes  = 16 << 20
	startTimeout = 30 * time.Second
)

func handshake() plugin.HandshakeConfig {
	return plugin.HandshakeConfig{
		ProtocolVersion:  ProtocolVersion,
		MagicCookieKey:   "REDCASE_PLUGIN",
		MagicCookieValue: pluginName,
	}
}

// Serve is the whole of a plugin's main function. It returns when redcase is done with the plugin, or dies.
func Serve(h Harness) {
	plugin.Serve(&plugin.ServeConfig{
		HandshakeConfig: handshake(),
		Plugins:         plugin.PluginSet{pluginName: &binding{harness: h}},
		Logger:          hclog.New(&hclog.LoggerOptions{Level: hclog.Error}),
		GRPCServer: func(options []grpc.ServerOption) *grpc.Server {
			return grpc.NewServer(append(options, grpc.MaxRecvMsgSize(MaxMessageBytes),
				grpc.StaticStreamWindowSize(windowBytes), grpc.StaticConnWindowSize(windowBytes))...)
		},
	})
}

// binding ties the protocol to go-plugin, on either side.
type binding struct {
	plugin.NetRPCUnsupportedPlugin
	harness Harness
}

func (b *binding) GRPCServer(_ *plugin.GRPCBroker, s *grpc.Server) error {
	// A parent that dies before it calls Hold leaves only this timer to end the plugin.
	wire.RegisterHarnessServer(s, &server{harness: b.harness, exit: time.AfterFunc(2*startTimeout, s.Stop)})
	return nil
}

func (*binding) GRPCClient(_ context.Context, _ *plugin.GRPCBroker, conn *grpc.ClientConn) (any, error) {
	return wire.NewHarnessClient(conn), nil
}

type server struct {
	wire.UnimplementedHarnessServer
	harness Harness
	exit    *time.Timer
}

func (s *server) Hold(ctx context.Context, _ *wire.Empty) (*wire.Empty, error) {
	s.exit.Stop()
	<-ctx.Done()
	s.exit.Reset(0)
	return &wire.Empty{}, nil
}

func (s *server) Describe(ctx context.Context, settings *wire.Settings) (*wire.Info, error) {
	info, err := s.harness.Describe(ctx, settings.Values)
	return packInfo(info), toStatus(err)
}

func (s *server) Run(stream wire.Harness_RunServer) error {
	first, err := stream.Recv()
	if err != nil {
		return err
	}
	host := &remoteHost{stream: stream, waiting: map[uint64]chan *wire.Reply{}}
	go host.receive()
	return toStatus(s.harness.Run(stream.Context(), unpackEpisode(first.Episode), host))
}

// maxErrorBytes keeps an error within what gRPC carries in a trailer.
const maxErrorBytes = 4096

func toStatus(err error) error {
	if err == nil {
		return nil
	}
	code, text := codes.Unknown, err.Error()
	if _, ok := errors.AsType[SettingError](err); ok {
		code = codes.InvalidArgument
	}
	return status.Error(code, strings.ToValidUTF8(text[:min(len(text), maxErrorBytes)], "\uFFFD"))
}

// remoteHost is the episode, seen from the plugin's end of a stream.
type remoteHost struct {
	stream  wire.Harness_RunServer
	sending sync.Mutex

	mu      sync.Mutex
	lastID  uint64
	waiting map[uint64]chan *wire.Reply
}

func (h *remoteHost) receive() {
	for {
		reply, err := h.stream.Recv()
		if err != nil {
			return
		}
		h.mu.Lock()
		waiter := h.waiting[reply.Id]
		delete(h.waiting, reply.Id)
		h.mu.Unlock()
		if waiter != nil {
			waiter <- reply
		}
	}
}

func (h *remoteHost) request(ctx context.Context, request *wire.Request) (*wire.Reply, error) {
	waiter := make(chan *wire.Reply, 1)
	h.mu.Lock()
	h.lastID++
	request.Id, h.waiting[h.lastID] = h.lastID, waiter
	h.mu.Unlock()

	h.sending.Lock()
	err := h.stream.Send(request)
	h.sending.Unlock()
	if err != nil {
		return nil, err
	}
	select {
	case reply := <-waiter:
		if len(reply.Error) > 0 {
			return nil, errors.New(string(reply.Error))
		}
		return reply, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	case <-h.stream.Context().Done():
		return nil, h.stream.Context().Err()
	}
}

func (h *remoteHost) NextTurn(ctx context.Context) (string, bool, error) {
	reply, err := h.request(ctx, &wire.Request{Kind: &wire.Request_NextTurn{NextTurn: &wire.Empty{}}})
	return string(reply.GetText()), err == nil && !reply.Failed, err
}

func (h *remoteHost) Call(ctx context.Context, tool string, args map[string]any) (Result, error) {
	packed, err := packValue(args)
	if err != nil {
		return Result{}, err
	}
	call := &wire.Call{Tool: []byte(tool), Args: packed}
	reply, err := h.request(ctx, &wire.Request{Kind: &wire.Request_Call{Call: call}})
	return Result{Text: string(reply.GetText()), Failed: reply.GetFailed()}, err
}

func (h *remoteHost) Say(ctx context.Context, text string) error {
	_, err := h.request(ctx, &wire.Request{Kind: &wire.Request_Say{Say: []byte(text)}})
	return err
}

func (h *remoteHost) Exec(ctx context.Context, cmd Command) (Output, error) {
	exec := &wire.Exec{Args: each(cmd.Args, toBytes), Env: each(cmd.Env, toBytes), Stdin: cmd.Stdin, Files: cmd.Files}
	reply, err := h.request(ctx, &wire.Request{Kind: &wire.Request_Exec{Exec: exec}})
	return Output{Stdout: reply.GetText(), Stderr: reply.GetStderr(), Status: int(reply.GetStatus())}, err
}

func (h *remoteHost) Ask(ctx context.Context, path string, body []byte) (int, []byte, error) {
	reply, err := h.request(ctx, &wire.Request{Kind: &wire.Request_Ask{Ask: &wire.Ask{Path: path, Body: body}}})
	return int(reply.GetStatus()), reply.GetText(), err
}
