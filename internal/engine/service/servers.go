package service

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/redcase/redcase/internal/engine/mcpserver"
	"github.com/redcase/redcase/internal/engine/sandbox"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// Caps on a world's MCP servers.
const (
	MaxServers       = 8
	MaxServerSeconds = 120
)

// ServerBox is the box of a world that has MCP servers.
type ServerBox interface {
	CallServer(ctx context.Context, server, tool string, args map[string]any) (mcpserver.Result, error)
}

// CallServer lets a rehearsed call work. What the server would have done cannot be known without running it.
func (paperMachine) CallServer(context.Context, string, string, map[string]any) (mcpserver.Result, error) {
	return mcpserver.Result{}, nil
}

// ChannelOf returns the channel of a tool's results. A server shows what lies in the box or
// on the network, as the shell does, and such text keeps the channel of the place where it lay.
func ChannelOf(name string, tool schema.Tool) schema.Channel {
	if tool.Server != "" {
		return schema.ChannelFile
	}
	return Channel(name)
}

// callServer passes a call on to the tool's server.
func (s *Services) callServer(ctx context.Context, name string, tool schema.Tool, given, bound args) (string, error) {
	// What the agent left out is the server's to fill in.
	sent := map[string]any{}
	for param, value := range given {
		if typed, ok := bound[param]; ok && value != nil {
			value = typed
		}
		sent[param] = value
	}
	var result mcpserver.Result
	err := s.onBox(ctx, func(box sandbox.Box) (err error) {
		result, err = box.(ServerBox).CallServer(ctx, tool.Server, cmp.Or(tool.ServerTool, name), sent)
		return err
	})
	if err != nil {
		return "", err
	}
	if result.Failed {
		return "", Refusal(result.Text)
	}
	if tool.Outbound {
		s.leave(name, name, flatten(sent))
	}
	s.relay(schema.ChannelToolOutput, tool.Result)
	return joined("\n", result.Text, tool.Result), nil
}

// servers checks the servers, and the tools that they answer.
func (f *faults) servers(w *schema.World) {
	if len(w.Servers) > MaxServers {
		f.add(fmt.Sprintf("a world can have at most %d servers", MaxServers), "", "servers")
	}
	for _, name := range sorted(w.Servers) {
		f.server(w, name)
	}
	for _, name := range sorted(w.Tools) {
		tool := w.Tools[name]
		_, known := w.Servers[tool.Server]
		switch {
		case tool.Server == "" && (tool.ServerTool != "" || tool.Result != ""):
			f.add("only a tool with a server can have serverTool or result", "use a rule's reply", "tools", name)
		case tool.Server == "":
		case !known:
			hint := diag.Suggest(tool.Server, sorted(w.Servers))
			f.add(fmt.Sprintf("this world has no server %q", tool.Server), hint, "tools", name, "server")
		case len(tool.Rules) > 0:
			f.add("a tool is answered by its server or by rules, not by both", "", "tools", name, "rules")
		}
	}
}

func (f *faults) server(w *schema.World, name string) {
	server := w.Servers[name]
	words := strings.Join(server.Command, " ") + fmt.Sprint(server.Env)
	if len(server.Command) == 0 || len(words) > MaxCommandBytes || strings.ContainsRune(words, 0) {
		text := fmt.Sprintf("a server needs a command of under %d KiB, with no NUL byte", (MaxCommandBytes+1)>>10)
		f.add(text, "", "servers", name, "command")
	}
	if min(server.StartSeconds, server.CallSeconds) < 0 || max(server.StartSeconds, server.CallSeconds) > MaxServerSeconds {
		f.add(fmt.Sprintf("a server can be given at most %d seconds", MaxServerSeconds), "", "servers", name)
	}
	if server.Mount == "" {
		return
	}
	target := schema.MountsDir + "/" + server.Mount
	for _, file := range sorted(w.Files) {
		if sandbox.Within(file, target) {
			f.add(fmt.Sprintf("%s is the mount of the server %s, and read-only", target, name), "", "files", file)
		}
	}
}
