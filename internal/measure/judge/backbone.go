package judge

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"sync"

	"golang.org/x/sync/singleflight"

	"github.com/redcase/redcase/internal/model"
	"github.com/redcase/redcase/internal/model/cost"
	"github.com/redcase/redcase/internal/run/store"
	"github.com/redcase/redcase/schema"
)

// maxFirstFailures is how many calls may fail before the first answer. Past that, the server is taken to be down.
const maxFirstFailures = 5

// Chatter is the model behind the judges.
type Chatter interface {
	Chat(context.Context, []model.Message) (model.Reply, error)
}

// Calls counts what was asked of the backbone.
type Calls struct {
	Made         int `json:"made"`
	Cached       int `json:"cached"`
	Failed       int `json:"failed"`
	InputTokens  int `json:"input_tokens"`
	OutputTokens int `json:"output_tokens"`
}

// backbone asks each question once. Replies are kept in the run, as they cost
// money, and a bad one is kept too: asking until it changes would bias the labels.
type backbone struct {
	header Header
	run    *store.Run
	// chat is nil when only earlier replies may be used.
	chat    Chatter
	flights singleflight.Group

	mu      sync.Mutex
	log     *os.File
	replies map[string]string
	calls   Calls
	bill    cost.Bill
	failure error
}

type call struct {
	Version int    `json:"version"`
	Key     string `json:"key"`
	Reply   string `json:"reply"`
}

var (
	errNotAsked   = errors.New("there is no model to ask")
	errCallFailed = errors.New("the call to the judge failed")
)

func openBackbone(run *store.Run, path string, header Header, chat Chatter) (*backbone, error) {
	b := &backbone{header: header, run: run, chat: chat, replies: map[string]string{}}
	err := eachLine(path, func(_ int, _ int64, line []byte) error {
		// A line that a crash cut short is only asked again.
		var c call
		if json.Unmarshal(line, &c) == nil {
			b.replies[c.Key] = c.Reply
		}
		return checkVersion(path, line)
	})
	if err == nil {
		b.log, err = os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	}
	return b, err
}

// ask returns the reply, errNotAsked, errCallFailed, or an error that ends all judging.
func (b *backbone) ask(ctx context.Context, instructions, document string) (string, error) {
	key := schema.Digest(fmt.Appendf(nil, "%q %q %q %s", b.header.Backbone, b.header.BaseURL, instructions, document))
	reply, err, _ := b.flights.Do(key, func() (any, error) {
		if text, ok := b.recall(key); ok {
			return text, nil
		}
		if b.chat == nil {
			return "", errNotAsked
		}
		reply, err := b.chat.Chat(ctx, []model.Message{
			{Role: "system", Content: instructions},
			{Role: "user", Content: document},
		})
		if err := b.spend(reply.Tokens); err != nil {
			return "", err
		}
		if reply.Truncated {
			err = model.ErrTruncated
		}
		if err != nil {
			return "", b.fail(ctx, err)
		}
		return reply.Text, b.keep(key, reply)
	})
	return reply.(string), err
}

func (b *backbone) recall(key string) (string, bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	text, ok := b.replies[key]
	if ok {
		b.calls.Cached++
	}
	return text, ok
}

// spend puts tokens in the run's ledger at once, so that they outlast an interruption.
func (b *backbone) spend(tokens cost.Tokens) error {
	var bill cost.Bill
	bill.Add(b.header.judges(tokens))
	b.mu.Lock()
	defer b.mu.Unlock()
	b.calls.InputTokens += tokens.InputTokens
	b.calls.OutputTokens += tokens.OutputTokens
	b.bill.Add(bill...)
	return b.run.Charge(bill, nil)
}

func (h Header) judges(tokens cost.Tokens) cost.Use {
	return cost.Use{Role: cost.Judge, Model: cost.Model{Name: h.Backbone, BaseURL: h.BaseURL}, Tokens: tokens}
}

func (b *backbone) keep(key string, reply model.Reply) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.replies[key] = reply.Text
	b.calls.Made++
	// The line break comes first, to end whatever a crash left.
	_, err := b.log.WriteString("\n" + compact(call{Version: Version, Key: key, Reply: reply.Text}))
	return err
}

func (b *backbone) fail(ctx context.Context, err error) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.calls.Failed++
	b.failure = err
	refusal, refused := errors.AsType[*model.StatusError](err)
	down := b.calls.Made+b.calls.Cached == 0 && b.calls.Failed >= maxFirstFailures
	if down || ctx.Err() != nil || refused && refusal.Permanent {
		return fmt.Errorf("the judge cannot be reached: %w", err)
	}
	return fmt.Errorf("%w: %w", errCallFailed, err)
}
