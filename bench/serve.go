package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"log"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"
)

// roundTrips is how many commands are sent to time one.
const roundTrips = 200

func (s *subject) serve() {
	const call = `{"op":"call","tool":"shell","args":{"command":"echo hello"}}` + "\n"
	fed := func(input string, args ...string) timing {
		return median(func() timing {
			cmd := exec.Command(*binary, append(args, s.archive, s.id)...)
			cmd.Stdin = strings.NewReader(input)
			return measure(cmd)
		})
	}
	episode := func(calls int) timing {
		return fed(strings.Repeat(call, calls)+`{"op":"finish"}`+"\n", "serve", "--control", "-", "-o", s.in("evidence.json"))
	}
	many, one := episode(roundTrips+1), episode(1)
	s.add("`serve`: start, a command, the verdict", one)
	s.add("`serve`: each further command, by the control channel", each(many.seconds-one.seconds))
	s.add("The same by MCP on standard input", overMCP(&mcp.CommandTransport{Command: s.server()}))
	s.add("The same by MCP over HTTP", s.overHTTP())
	s.add("`shell`, one command", fed("echo hello\n", "shell"))
	s.add("`score`", typical("score", s.archive, s.in("evidence.json")))
}

func each(seconds float64) string { return fmt.Sprintf("%.1f ms", 1000*seconds/roundTrips) }

func (s *subject) server(flags ...string) *exec.Cmd {
	return exec.Command(*binary, append([]string{"serve", "-o", s.in("mcp.json"), s.archive, s.id}, flags...)...)
}

func (s *subject) overHTTP() string {
	cmd := s.server("--http", "127.0.0.1:0")
	out, err := cmd.StdoutPipe()
	check(err)
	check(cmd.Start())
	defer func() { check(errors.Join(cmd.Process.Signal(os.Interrupt), cmd.Wait())) }()
	line, err := bufio.NewReader(out).ReadString('\n')
	check(err)
	client := &http.Client{Transport: bearer(gjson.Get(line, "token").Str)}
	return overMCP(&mcp.StreamableClientTransport{Endpoint: gjson.Get(line, "url").Str, HTTPClient: client})
}

type bearer string

func (token bearer) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	r.Header.Set("Authorization", "Bearer "+string(token))
	return http.DefaultTransport.RoundTrip(r)
}

// overMCP times a command as an outside agent sees it, with the official client.
func overMCP(transport mcp.Transport) string {
	ctx := context.Background()
	session, err := mcp.NewClient(&mcp.Implementation{Name: "bench"}, nil).Connect(ctx, transport, nil)
	check(err)
	defer session.Close()
	echo := &mcp.CallToolParams{Name: "shell", Arguments: map[string]string{"command": "echo hello"}}
	var started time.Time
	for i := range roundTrips + 1 {
		result, err := session.CallTool(ctx, echo)
		check(err)
		if result.IsError {
			log.Fatalf("the command failed: %v", result.Content)
		}
		// The first command also starts the box.
		if i == 0 {
			started = time.Now()
		}
	}
	return each(time.Since(started).Seconds())
}
