package model

import (
	"cmp"
	"context"
	"errors"
	"net/http"

	"github.com/redcase/redcase/internal/model/cost"
	"github.com/redcase/redcase/internal/model/dialect"
)

// Message is one entry of a chat.
type Message = dialect.Message

// Reply is a model's answer.
type Reply struct {
	Text string
	cost.Tokens
	// Truncated says that the model ran into its limit on output, so an answer in Text may be only a draft.
	Truncated bool
	// Blocked is what the provider said if its filter stopped the model. Text is then empty.
	Blocked string
}

// ErrTruncated is for a caller that cannot use a truncated reply.
var ErrTruncated = errors.New("the model's reply was cut off at its limit on output; --max-output-tokens sets that")

// Chat asks for one reply. A filter's block is an empty reply and no error, so that nobody asks until it changes.
func (c Client) Chat(ctx context.Context, messages []Message) (Reply, error) {
	request, err := c.compose(dialect.Question{Messages: messages})
	if err != nil {
		return Reply{}, err
	}
	got, err := Ask(ctx, c, request, nil)
	reply := Reply{Tokens: got.Spent}
	if blocked, ok := errors.AsType[dialect.Blocked](err); ok {
		reply.Blocked = blocked.Cause
		return reply, nil
	}
	if err == nil {
		reply.Text, reply.Truncated = got.Reply.Text, got.Reply.Truncated
	}
	return reply, err
}

func (c Client) compose(question dialect.Question) (*dialect.Request, error) {
	question.Model = c.Name
	return cmp.Or(c.API, &dialect.Chat).Compose(question)
}

// Provider answers requests: a [Client], or a scripted model.
type Provider interface {
	Post(ctx context.Context, request Request) (Response, error)
}

// Answer is a reply, and the bytes that it came in.
type Answer struct {
	Response Response
	Reply    dialect.Reply
	// Sent is the size of the request in bytes, and Spent the tokens of every attempt, failed generations included.
	Sent  int
	Spent cost.Tokens
}

// Use is the tokens as the client's model used them, in a role.
func (c Client) Use(role cost.Role, tokens cost.Tokens) cost.Use {
	return cost.Use{Role: role, Model: c.PricedAs(), Tokens: tokens}
}

// PricedAs returns the client's model.
func (c Client) PricedAs() cost.Model { return cost.Model{Name: c.Name, BaseURL: c.BaseURL} }

// Ask gets a reply that ended well, to a prompt that was not cut. Beside an error, the answer has what could be read.
func Ask(ctx context.Context, provider Provider, request *dialect.Request, header http.Header) (Answer, error) {
	body := request.Body()
	got := Answer{Sent: len(body)}
	parse := func(r Response) (err error) {
		got.Reply, err = request.API.Parse(r.Body)
		got.Spent.Add(got.Reply.Tokens(got.Sent))
		return err
	}
	var err error
	got.Response, err = provider.Post(ctx, Request{
		Path: request.API.Path, Header: header, Body: body, Continues: len(request.Tools) > 0, Check: parse,
	})
	if err != nil {
		return got, err
	}
	return got, checkWhole(request, got.Reply)
}
