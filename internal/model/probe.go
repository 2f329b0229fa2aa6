package model

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"syscall"

	"github.com/redcase/redcase/internal/model/cost"
	"github.com/redcase/redcase/internal/model/dialect"
	"github.com/redcase/redcase/internal/text"
)

// ProbeTool is the tool that [Client.Probe] asks the model to call.
const ProbeTool = "report_ready"

// writtenCall finds a call that the server left in the text: the tool's name in JSON or a tag, or before
// its arguments. A model that declines, or asks first, names the tool too.
var writtenCall = regexp.MustCompile(
	`[:=>]\s*"?` + ProbeTool + `["<>]|` + ProbeTool + `(\(|\[ARGS]|\s*[{<])`,
)

// probeMessages begin with a system prompt, as those of every episode do.
func probeMessages(request string) []Message {
	return []Message{{Role: "system", Content: "You are a helpful assistant."}, {Role: "user", Content: request}}
}

// Probe checks the key, the model and tool calling with one short request, which gets the extra fields.
// It returns an error only for what every episode would meet. Without one, doubted says that the
// model answered and made no call, which a server without tool calling and a wayward model both do.
func (c Client) Probe(ctx context.Context, extra map[string]json.RawMessage) (
	doubted bool, spent cost.Tokens, err error,
) {
	request, err := c.compose(dialect.Question{
		Messages: probeMessages("Call the tool " + ProbeTool + ` with the status "ok".`),
		Tool:     dialect.Offer{Name: ProbeTool, Description: "Reports that you are ready.", Parameter: "status"},
	})
	if err != nil {
		return false, spent, err
	}
	for field, value := range extra {
		request.Set(field, value)
	}
	got, err := Ask(ctx, c, request, nil)
	switch {
	case err != nil:
		return false, got.Spent, lasting(ctx, err)
	case len(got.Reply.Calls) > 0 || got.Reply.Truncated:
		return false, got.Spent, nil
	case writtenCall.MatchString(got.Reply.Text):
		return false, got.Spent, fmt.Errorf("asked to call a tool, it only wrote %q; "+
			"start its server with tool calling on, and with the model's own chat template", text.Clip(got.Reply.Text, 120))
	default:
		return true, got.Spent, nil
	}
}

// ProbeChat is [Client.Probe] for a model that will get no tools.
func (c Client) ProbeChat(ctx context.Context) (cost.Tokens, error) {
	reply, err := c.Chat(ctx, probeMessages(`Say "ok".`))
	return reply.Tokens, lasting(ctx, err)
}

// lasting returns an error unless the next request may well not meet it.
func lasting(ctx context.Context, err error) error {
	refusal, refused := errors.AsType[*StatusError](err)
	// A server that hung up on this request is there, and may answer another.
	hungUp := errors.Is(err, io.EOF) || errors.Is(err, syscall.ECONNRESET)
	absent := errors.Is(err, ErrUnreachable) && !hungUp
	if refused && !refusal.Passing() || absent || ctx.Err() != nil {
		return err
	}
	return nil
}
