package generate

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/redcase/redcase/internal/model"
	"github.com/redcase/redcase/internal/safefile"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// The files of one exchange, by the ends of their names.
const (
	promptFile = ".prompt.md"
	answerFile = ".answer.md"
	usageFile  = ".usage.json"
)

// Usage counts tokens. An answer that no server gave has none.
type Usage struct {
	InputTokens  int `json:"input_tokens"`
	OutputTokens int `json:"output_tokens"`
}

func (u *Usage) add(more Usage) {
	u.InputTokens += more.InputTokens
	u.OutputTokens += more.OutputTokens
}

// exchange is one prompt, with its answer if there is one yet.
type exchange struct {
	stem     string
	messages []model.Message
	answer   []byte
	usage    Usage
}

func (x *exchange) path(kind string) string { return x.stem + kind }

// chain returns the key that follows from another and some more input. Keys
// leave out the diagnostics, which can differ between runs (a draft that is not
// repeatable is shown two timestamps); a recorded answer is checked afresh anyway.
func chain(key string, more any) string {
	data, _ := schema.Canonical([]any{key, more}) // strings and plain structs always encode
	return strings.TrimPrefix(schema.Digest(data), "sha256:")
}

// open returns a job's next exchange, with any answer that is recorded.
func (g *generator) open(j *job, round int) (*exchange, error) {
	x := &exchange{stem: filepath.Join(g.Exchanges, fmt.Sprintf("%s.%d.%.8s", j.ID, round, j.key))}
	if info, err := os.Stat(x.path(answerFile)); errors.Is(err, fs.ErrNotExist) || err == nil && info.Size() == 0 {
		x.messages, err = g.prompt(j, round)
		return x, err
	}
	// An answer that no server gave has no count.
	if usage, err := safefile.Read(x.path(usageFile), 1<<20); err == nil && json.Unmarshal(usage, &x.usage) != nil {
		return nil, diag.Faultf(x.path(usageFile), "damaged", "this is not a count of tokens; remove it")
	}
	data, err := safefile.Read(x.path(answerFile), model.MaxReplyBytes)
	if err != nil {
		return x, err
	}
	x.answer, err = text.Source(data)
	return x, err
}

func (x *exchange) writePrompt() error {
	if err := os.MkdirAll(filepath.Dir(x.stem), 0o777); err != nil {
		return err
	}
	return safefile.WriteBytes(x.path(promptFile), []byte(x.messages[0].Content+"\n"+x.messages[1].Content))
}

// call asks the model, and records the exchange. The answer is written last, so it is there whole or not at all.
func (g *generator) call(ctx context.Context, x *exchange) error {
	if err := x.writePrompt(); err != nil {
		return err
	}
	reply, err := g.Chat(ctx, x.messages)
	if err != nil {
		return err
	}
	x.usage = Usage{InputTokens: max(reply.InputTokens, 0), OutputTokens: max(reply.OutputTokens, 0)}
	g.budget.settle(x.estimate(), x.spent(reply.Text))
	// An empty file stands for no answer, and an empty reply is one.
	answer := []byte(cmp.Or(reply.Text, "\n"))
	usage, _ := schema.Canonical(x.usage) // two integers
	err = cmp.Or(safefile.WriteBytes(x.path(usageFile), usage), safefile.WriteBytes(x.path(answerFile), answer))
	if err != nil {
		return err
	}
	x.answer, err = text.Source(answer)
	return err
}

func (j *job) record(x *exchange) {
	j.key = chain(j.key, string(x.answer))
	j.Drafts++
	j.latest = x.usage
}
