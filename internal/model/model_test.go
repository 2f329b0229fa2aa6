package model

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/redcase/redcase/internal/model/cost"
)

func TestRetryRules(t *testing.T) {
	for _, c := range []struct {
		status       int
		header, body string
		attempts     int
		permanent    bool
	}{
		{status: 408, attempts: 3}, {status: 409, attempts: 3}, {status: 429, attempts: 3}, {status: 500, attempts: 3}, {status: 529, attempts: 3},
		{status: 400, attempts: 1}, {status: 403, attempts: 1}, {status: 422, attempts: 1},
		{status: 401, attempts: 1, permanent: true}, {status: 404, attempts: 1, permanent: true},
		{status: 400, header: "X-Should-Retry: true", attempts: 3},
		{status: 500, header: "X-Should-Retry: false", attempts: 1},
		{status: 429, header: "Retry-After-Ms: 3600000", attempts: 1},
		{status: 429, body: `{"error": {"type": "insufficient_quota"}}`, attempts: 1, permanent: true},
		{status: 400, body: `{"error": {"type": "invalid_request_error", "message": "Your credit balance is too low to access the Anthropic API."}}`, attempts: 1, permanent: true},
		{status: 400, body: `{"error": {"type": "invalid_request_error", "message": "You have reached your specified API usage limits."}}`, attempts: 1, permanent: true},
		{status: 307, header: "Location: /elsewhere", attempts: 1, permanent: true},
	} {
		var attempts atomic.Int32
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			attempts.Add(1)
			w.Header().Set("Retry-After", "0")
			if name, value, ok := strings.Cut(c.header, ": "); ok {
				w.Header().Set(name, value)
			}
			http.Error(w, c.body, c.status)
		}))
		_, err := Client{BaseURL: server.URL, Retries: 2}.Chat(t.Context(), nil)
		server.Close()
		if refusal, ok := errors.AsType[*StatusError](err); !ok || int(attempts.Load()) != c.attempts || refusal.Permanent != c.permanent {
			t.Errorf("%+v: %d attempts, %v", c, attempts.Load(), err)
		}
	}
}

func TestDroppedConnectionIsRetried(t *testing.T) {
	var attempts atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `{"choices": [{"message": {"content": "hi"}}], "usage": {"prompt_tokens": 2, "completion_tokens": 1}}`)
		if attempts.Add(1) == 1 {
			w.(http.Flusher).Flush()
			panic(http.ErrAbortHandler)
		}
	}))
	defer server.Close()
	if reply, err := (Client{BaseURL: server.URL}).Chat(t.Context(), nil); reply != (Reply{Text: "hi", Tokens: cost.Tokens{InputTokens: 2, OutputTokens: 1}}) || attempts.Load() != 2 {
		t.Errorf("got %v, %v after %d attempts", reply, err, attempts.Load())
	}
}

func TestRepliesAsServersSendThem(t *testing.T) {
	for choice, want := range map[string]string{
		`"message": {"content": [{"type": "thinking", "thinking": []}, {"type": "text", "text": "hi"}]}`: "hi",
		`"message": {"content": null, "refusal": "No."}`:                                                 "No.",
		`"message": {"content": "half"}, "finish_reason": "length"`:                                      "half",
		`"message": {"content": "half"}, "finish_reason": "error"`:                                       "",
	} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintf(w, `{"choices": [{%s}]}`, choice) }))
		reply, err := Client{BaseURL: server.URL, Retries: -1}.Chat(t.Context(), nil)
		server.Close()
		if reply.Text != want || reply.Truncated != (want == "half") || (err != nil) != (want == "") {
			t.Errorf("%s: got %q, %v", choice, reply.Text, err)
		}
	}
}

func TestRetryAfter(t *testing.T) {
	for value, want := range map[string]time.Duration{"2": 2 * time.Second, "0.5": time.Second / 2, "Sun, 06 Nov 1994 08:49:37 GMT": 0, "soon": -1, "": -1} {
		if got := retryAfter(http.Header{"Retry-After": {value}}); got != want {
			t.Errorf("%q: got %v, want %v", value, got, want)
		}
	}
}
