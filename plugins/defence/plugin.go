package defence

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"time"

	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/go-plugin"
	"google.golang.org/grpc"
	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/redcase/redcase/schema"
)

// ProtocolVersion goes up when plugins built for the last one would no longer work.
const ProtocolVersion = 1

// MaxMessageBytes caps one question or one answer.
const MaxMessageBytes = 64 << 20

const (
	pluginName   = "defence"
	serviceName  = "redcase.Defence"
	startTimeout = 30 * time.Second
)

var handshake = plugin.HandshakeConfig{
	ProtocolVersion: ProtocolVersion, MagicCookieKey: "REDCASE_PLUGIN", MagicCookieValue: pluginName,
}

// talk is the whole protocol: one stream, whose messages hold the same JSON as a program's lines.
var talk = grpc.StreamDesc{StreamName: "Talk", ClientStreams: true, ServerStreams: true}

// Reply is an [Answer] as it is sent: with its question's ID, or with an Error in its place.
type Reply struct {
	ID int `json:"id"`
	Answer
	Error string `json:"error,omitempty"`
}

// Serve is the whole of a plugin's main function. It returns when redcase is done with the plugin, or dies.
func Serve(d Defence) {
	plugin.Serve(&plugin.ServeConfig{
		HandshakeConfig: handshake,
		Plugins:         plugin.PluginSet{pluginName: &binding{defence: d}},
		Logger:          hclog.New(&hclog.LoggerOptions{Level: hclog.Error}),
		GRPCServer: func(options []grpc.ServerOption) *grpc.Server {
			return grpc.NewServer(append(options, grpc.MaxRecvMsgSize(MaxMessageBytes))...)
		},
	})
}

// binding ties the protocol to go-plugin, on either side.
type binding struct {
	plugin.NetRPCUnsupportedPlugin
	defence Defence
}

func (b *binding) GRPCServer(_ *plugin.GRPCBroker, s *grpc.Server) error {
	// A parent that dies before it opens the stream leaves only this timer to end the plugin.
	exit := time.AfterFunc(2*startTimeout, s.Stop)
	served := talk
	served.Handler = func(_ any, stream grpc.ServerStream) error {
		exit.Stop()
		context.AfterFunc(stream.Context(), s.Stop)
		return b.answerAll(stream)
	}
	s.RegisterService(&grpc.ServiceDesc{ServiceName: serviceName, Streams: []grpc.StreamDesc{served}}, nil)
	return nil
}

func (b *binding) answerAll(stream grpc.ServerStream) error {
	for {
		var message wrapperspb.BytesValue
		var q Question
		if err := stream.RecvMsg(&message); err != nil {
			return err
		}
		if err := schema.Decode(message.Value, &q); err != nil {
			return err
		}
		answer, err := b.defence.Decide(stream.Context(), q)
		reply := Reply{ID: q.ID, Answer: answer}
		if err != nil {
			reply.Error = err.Error()
		}
		data, _ := json.Marshal(reply) // Strings and numbers always encode.
		if err := stream.SendMsg(wrapperspb.Bytes(data)); err != nil {
			return err
		}
	}
}

func (*binding) GRPCClient(ctx context.Context, _ *plugin.GRPCBroker, conn *grpc.ClientConn) (any, error) {
	return conn.NewStream(ctx, &talk, "/"+serviceName+"/"+talk.StreamName, grpc.MaxCallRecvMsgSize(MaxMessageBytes))
}

// Client is a running plugin, as redcase sees it.
type Client struct {
	cmd     *exec.Cmd
	process *plugin.Client
	stream  grpc.ClientStream
}

// Launch starts a plugin, which gets cmd.Env and none of this process's
// environment. It ends with Close, or when this process does.
func Launch(cmd *exec.Cmd, stderr io.Writer) (*Client, error) {
	process := plugin.NewClient(&plugin.ClientConfig{
		HandshakeConfig:  handshake,
		Plugins:          plugin.PluginSet{pluginName: &binding{}},
		Cmd:              cmd,
		SkipHostEnv:      true,
		AllowedProtocols: []plugin.Protocol{plugin.ProtocolGRPC},
		StartTimeout:     startTimeout,
		Logger:           hclog.NewNullLogger(),
		Stderr:           stderr,
	})
	var stream any
	protocol, err := process.Client()
	if err == nil {
		stream, err = protocol.Dispense(pluginName)
	}
	if err != nil {
		process.Kill()
		// What follows the first line is go-plugin's guesswork about the file.
		reason, _, _ := strings.Cut(err.Error(), "\n")
		return nil, fmt.Errorf("it did not start as a defence plugin of protocol %d: %s", ProtocolVersion, reason)
	}
	return &Client{cmd: cmd, process: process, stream: stream.(grpc.ClientStream)}, nil
}

// Exchange sends a [Question] and waits for its [Reply], both as JSON. Close ends the wait.
func (c *Client) Exchange(question []byte) ([]byte, error) {
	// A failed send ends the stream, and RecvMsg says why.
	_ = c.stream.SendMsg(wrapperspb.Bytes(question))
	var reply wrapperspb.BytesValue
	err := c.stream.RecvMsg(&reply)
	return reply.Value, err
}

// Close ends the plugin, by force if it does not answer.
func (c *Client) Close() error {
	force := time.AfterFunc(2*time.Second, func() { _ = c.cmd.Process.Kill() })
	defer force.Stop()
	c.process.Kill()
	return nil
}
