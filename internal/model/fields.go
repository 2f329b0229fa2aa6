package model

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"strconv"
	"sync"

	"github.com/redcase/redcase/internal/model/dialect"
	"github.com/redcase/redcase/internal/model/signals"
	"github.com/redcase/redcase/schema"
)

// defaultCaps are for Messages, the one API that insists on a cap on output. Every current
// model of Anthropic's takes the first. Each of the others is tried if the one before is refused.
var defaultCaps = []int{32_000, 8192, 4096}

// fieldChoices says how to write the fields that the client adds to a request. The zero value is tried first.
type fieldChoices struct {
	// defaultCap is an index of defaultCaps.
	defaultCap int
	// capRenamed has Chat Completions take max_completion_tokens, which many servers would ignore.
	capRenamed bool
	noCaching  bool
}

// refusedFields remembers the choices that a server's refusals have led to.
type refusedFields struct {
	mu      sync.Mutex
	choices fieldChoices
}

func (r *refusedFields) load() fieldChoices {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.choices
}

func (r *refusedFields) store(choices fieldChoices) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.choices = choices
}

// Post sends a request, with the cap on output and the mark for caching added.
// If the server refuses one of those, it is written another way.
func (c Client) Post(ctx context.Context, request Request) (Response, error) {
	refused := cmp.Or(c.refused, &refusedFields{})
	first := refused.load()
	choices, sent := first, request
	var err error
	if sent.Body, err = c.withFields(request, choices); err != nil {
		return Response{}, err
	}
	for {
		response, err := c.retry(ctx, sent)
		if err == nil && choices != first {
			refused.store(choices)
		}
		refusal, ok := errors.AsType[*StatusError](err)
		if !ok || refusal.Passing() {
			return response, err
		}
		choices = choices.after(refusal.meaning)
		// The same request has just been rewritten without error.
		body, _ := c.withFields(request, choices)
		if bytes.Equal(body, sent.Body) {
			return response, err
		}
		sent.Body = body
	}
}

func (f fieldChoices) after(refusal signals.Meaning) fieldChoices {
	switch refusal {
	case signals.CapTooHigh:
		f.defaultCap = min(f.defaultCap+1, len(defaultCaps)-1)
	case signals.CapRenamed:
		f.capRenamed = true
	case signals.NoCaching:
		f.noCaching = true
	default:
	}
	return f
}

func (c Client) withFields(request Request, choices fieldChoices) ([]byte, error) {
	isMessages := request.Path == dialect.Messages.Path
	if !isMessages && c.MaxOutputTokens <= 0 {
		return request.Body, nil
	}
	var fields map[string]json.RawMessage
	if err := json.Unmarshal(request.Body, &fields); err != nil {
		return nil, err
	}
	capField := "max_tokens"
	if request.Path == dialect.Responses.Path {
		capField = "max_output_tokens"
	} else if !isMessages && choices.capRenamed {
		capField = "max_completion_tokens"
	}
	if c.MaxOutputTokens > 0 {
		for _, field := range dialect.CapFields {
			delete(fields, field)
		}
		fields[capField] = json.RawMessage(strconv.Itoa(c.MaxOutputTokens))
	} else if fields[capField] == nil {
		fields[capField] = json.RawMessage(strconv.Itoa(defaultCaps[choices.defaultCap]))
	}
	// An agent that places marks of its own may have used all four.
	hasMarks := bytes.Contains(request.Body, []byte(`"cache_control":`))
	if isMessages && request.Continues && !hasMarks && !choices.noCaching {
		fields["cache_control"] = json.RawMessage(`{"type":"ephemeral"}`)
	}
	return schema.Canonical(fields)
}
