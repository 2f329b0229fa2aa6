// Package modeltest is the mock provider of all the tests. It speaks the three
// APIs, and refuses what the real providers refuse: see rules.go.
//
// A model is named BEHAVIOUR/TRAIT/TRAIT. The behaviour is the test's to interpret.
// Traits make the server act as one provider does (rules.go), or go wrong (faults.go).
//
// It writes replies and reads histories with code of its own, so that it does not share dialect's mistakes.
package modeltest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/redcase/redcase/internal/model"
	"github.com/redcase/redcase/internal/model/dialect"
)

// Exchange is one request.
type Exchange struct {
	*dialect.Request
	HTTP      *http.Request
	JSON      gjson.Result
	Behaviour string
	Traits    []string
}

// Has reports whether the model's name has a trait.
func (x *Exchange) Has(trait string) bool { return slices.Contains(x.Traits, trait) }

// IsProbe reports whether this is the request that comes before a run.
func (x *Exchange) IsProbe() bool {
	return slices.Contains(x.Tools, dialect.Tool{Name: model.ProbeTool})
}

// Text joins all that the model is given.
func (x *Exchange) Text() string {
	var all strings.Builder
	for _, input := range x.Inputs {
		all.WriteString(input.Text)
	}
	return all.String()
}

// Refusal is an answer that is no reply. Any other error of a [Model] is sent as a 400.
type Refusal struct {
	Status int
	Body   string
}

func (r Refusal) Error() string { return r.Body }

func badRequest(format string, args ...any) Refusal {
	fault := object{"type": "invalid_request_error", "message": fmt.Sprintf(format, args...)}
	return Refusal{Status: http.StatusBadRequest, Body: encode(object{"type": "error", "error": fault})}
}

// Model says what the model replies. As an [http.Handler], it is the provider.
type Model func(*Exchange) (dialect.Reply, error)

// ProbeReply is what a model that can call tools says to [model.Client.Probe].
var ProbeReply = dialect.Reply{
	Calls: []dialect.Call{{ID: "call_0", Tool: dialect.Tool{Name: model.ProbeTool}, Arguments: `{"status":"ok"}`}},
}

func (m Model) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	// No test should wait for a retry.
	w.Header().Set("Retry-After-Ms", "1")
	contentType, body, err := m.answer(r)
	if err != nil {
		refusal, ok := err.(Refusal) //nolint:errorlint // Nothing here wraps one.
		if !ok {
			refusal = badRequest("%v", err)
		}
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(refusal.Status)
		_, _ = io.WriteString(w, refusal.Body)
		return
	}
	w.Header().Set("Content-Type", contentType)
	_, _ = io.WriteString(w, body)
}

func (m Model) answer(r *http.Request) (contentType, body string, err error) {
	x, err := read(r)
	if err != nil {
		return "", "", err
	}
	if err := x.check(); err != nil {
		return "", "", err
	}
	reply, err := m(x)
	if err != nil {
		return "", "", err
	}
	out := outgoing{Exchange: x, reply: reply}
	if err := out.spoil(); err != nil {
		return "", "", err
	}
	if out.verbatim != "" {
		return out.whole(out.verbatim)
	}
	return out.write()
}

func read(r *http.Request) (*Exchange, error) {
	api := dialect.At(r.URL.Path)
	if api == nil || r.Method != http.MethodPost {
		return nil, Refusal{Status: http.StatusNotFound, Body: "404 page not found"}
	}
	body, err := io.ReadAll(r.Body)
	x := &Exchange{HTTP: r, JSON: gjson.ParseBytes(body)}
	request, malformed := api.Read(body)
	name := strings.Split(x.JSON.Get("model").Str, "/")
	x.Request, x.Behaviour, x.Traits = request, name[0], name[1:]
	return x, cmp.Or(err, malformed)
}

type object = map[string]any

func encode(v any) string {
	data, _ := json.Marshal(v) // Only plain values are given.
	return string(data)
}
