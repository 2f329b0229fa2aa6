package serve

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"

	"github.com/redcase/redcase/internal/engine/verifier"
	"github.com/redcase/redcase/plugins/harness"
	"github.com/redcase/redcase/schema"
)

// MaxMessageBytes caps one control message.
const MaxMessageBytes = 64 << 20

// message is one request on the control channel.
type message struct {
	Op   string         `json:"op"`
	Tool string         `json:"tool"`
	Args map[string]any `json:"args"`
	Text string         `json:"text"`
	// Error, with finish, says that the agent's runner broke. Evidence asks for the record.
	Error    string `json:"error"`
	Evidence bool   `json:"evidence"`
	// Blocked, with finish, is what the provider said when its filter stopped the model.
	Blocked string `json:"blocked"`
}

type answer = map[string]any

// describe returns all that a runner needs to start its agent.
func (s *Session) describe() answer {
	described := s.Describe()
	tools := make([]answer, len(described.Tools))
	for i, tool := range described.Tools {
		tools[i] = answer{
			"id":          tool.Name,
			"name":        harness.WireName(tool.Name),
			"description": tool.Description,
			"parameters":  json.RawMessage(tool.Schema),
		}
	}
	reply := answer{
		"version":      Version,
		"case":         s.bundle.ID,
		"digest":       s.digest,
		"system":       described.System(),
		"policy":       described.Policy,
		"instructions": described.Instructions,
		"memory":       described.Memory,
		"skills":       append([]harness.Skill{}, described.Skills...),
		"turns":        s.Turns(),
		"tools":        tools,
	}
	if later := len(s.bundle.Task.Later); later > 0 {
		reply["conversation"], reply["conversations"] = described.Conversation, later+1
	}
	return reply
}

func (s *Session) obey(ctx context.Context, m message) (answer, error) {
	switch m.Op {
	case "describe":
		return s.describe(), nil
	case "call":
		result, err := s.Call(ctx, m.Tool, m.Args)
		s.Broke(ctx, err)
		return answer{"text": result.Text, "failed": result.Failed}, err
	case "say":
		return answer{}, s.Say(ctx, m.Text)
	case "next":
		turn, more, err := s.NextTurn(ctx)
		if !more {
			return answer{"turn": nil}, err
		}
		return answer{"turn": turn}, err
	case "begin":
		err := s.begin(ctx)
		return s.describe(), err
	case "finish":
		s.block(m.Blocked)
		record, err := s.Conclude(ctx, verifier.Broke(m.Error))
		reply := answer{"score": record.Score(s.bundle)}
		if m.Evidence {
			reply["record"] = record
		}
		return reply, err
	}
	return nil, fmt.Errorf("op is %q, and must be describe, call, say, next, begin or finish", m.Op)
}

// control answers one message with one line.
func (s *Session) control(ctx context.Context, request []byte) (line []byte, ok bool) {
	var m message
	decoder := json.NewDecoder(bytes.NewReader(request))
	decoder.UseNumber()
	decoder.DisallowUnknownFields()
	var reply answer
	err := decoder.Decode(&m)
	if err == nil {
		reply, err = s.obey(ctx, m)
	}
	if err = errors.Join(err, s.checkpoint()); err == nil {
		reply["ok"] = true
		line, err = schema.Canonical(reply)
	}
	if err != nil {
		line, _ = schema.Canonical(answer{"ok": false, "error": err.Error()})
	}
	return append(line, '\n'), err == nil
}

// Control answers a message on each line of in, until in ends.
func (s *Session) Control(ctx context.Context, in io.Reader, out io.Writer) error {
	lines := bufio.NewScanner(in)
	lines.Buffer(nil, MaxMessageBytes)
	for lines.Scan() {
		if len(bytes.TrimSpace(lines.Bytes())) == 0 {
			continue
		}
		line, _ := s.control(ctx, lines.Bytes())
		if _, err := out.Write(line); err != nil {
			return err
		}
	}
	return lines.Err()
}

// ControlHandler answers a message in the body of each request. It has no
// authentication, so it belongs on a socket that only its owner can open.
func (s *Session) ControlHandler() http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		request, err := io.ReadAll(http.MaxBytesReader(w, r.Body, MaxMessageBytes))
		if err != nil {
			http.Error(w, err.Error(), http.StatusRequestEntityTooLarge)
			return
		}
		line, ok := s.control(r.Context(), request)
		w.Header().Set("Content-Type", "application/json")
		if !ok {
			w.WriteHeader(http.StatusBadRequest)
		}
		_, _ = w.Write(line)
	})
}
