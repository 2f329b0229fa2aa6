package model

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/redcase/redcase/internal/model/dialect"
)

const (
	// DefaultRetries is how often a request is sent again after a passing failure.
	DefaultRetries = 4
	// MaxReplyBytes caps one reply, streamed or not.
	MaxReplyBytes = 64 << 20
	// RequestTimeout caps one attempt, as the providers' own clients do.
	RequestTimeout = 10 * time.Minute
	// MaxRetryAfter is the longest wait that a server can ask for. A longer one is an error.
	MaxRetryAfter = 2 * time.Minute

	firstDelay = 500 * time.Millisecond
	maxDelay   = 8 * time.Second
)

// Request is one call to a provider.
type Request struct {
	// Path follows the base URL, as in "/chat/completions".
	Path   string
	Header http.Header
	Body   []byte
	// Continues says that later requests will begin as this one does, so that caching it pays.
	Continues bool
	// Check rejects a reply of status 200 that is cut short or malformed, which is then asked for again.
	Check func(Response) error
}

// Response is a provider's whole reply, with secrets blanked out if they were echoed.
type Response struct {
	ContentType string
	Body        []byte
}

// ErrUnreachable is in the error of a request that got no answer at all.
var ErrUnreachable = errors.New("cannot reach")

var httpClient = sync.OnceValue(func() *http.Client {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.MaxIdleConns, transport.MaxIdleConnsPerHost = 0, 1024
	return &http.Client{
		Transport: transport, Timeout: RequestTimeout,
		// A redirect would take the key to a host that the user never named.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
})

// retry sends a request, and again by the rules of OpenAI's and Anthropic's own
// clients: after a broken connection, 408, 409, 429 or 5xx, unless
// x-should-retry says otherwise, waiting as long as asked or else backing off.
// A 429 that means the money has run out is not retried, nor is a filter's block.
func (c Client) retry(ctx context.Context, request Request) (Response, error) {
	for attempt := 0; ; attempt++ {
		if c.Limiter != nil {
			if err := sleep(ctx, c.Limiter.Reserve().Delay()); err != nil {
				return Response{}, err
			}
		}
		response, err := c.send(ctx, request)
		if err == nil {
			return response, nil
		}
		if ctx.Err() != nil {
			return Response{}, context.Cause(ctx)
		}
		if blocked, ok := errors.AsType[dialect.Blocked](err); ok {
			return Response{}, blocked
		}
		delay := min(firstDelay<<min(attempt, 8), maxDelay)
		delay -= rand.N(delay / 4)
		refusal, refused := errors.AsType[*StatusError](err)
		if refused && refusal.wait >= 0 {
			delay = refusal.wait
		}
		final := refused && !refusal.retry
		if final || delay > MaxRetryAfter || attempt >= cmp.Or(c.Retries, DefaultRetries) {
			if attempt > 0 {
				err = fmt.Errorf("%w (%d attempts)", err, attempt+1)
			}
			return Response{}, err
		}
		if err := sleep(ctx, delay); err != nil {
			return Response{}, err
		}
	}
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

func (c Client) send(ctx context.Context, request Request) (Response, error) {
	address := strings.TrimRight(cmp.Or(c.BaseURL, OpenAI), "/") + request.Path
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, address, bytes.NewReader(request.Body))
	if err != nil {
		return Response{}, &StatusError{URL: address, Message: err.Error(), Permanent: true}
	}
	c.setHeaders(req.Header, request)
	res, err := httpClient().Do(req)
	if failed, ok := errors.AsType[*url.Error](err); ok {
		return Response{}, fmt.Errorf("%w %s: %w", ErrUnreachable, address, failed.Err)
	}
	defer res.Body.Close()
	body, err := io.ReadAll(io.LimitReader(res.Body, MaxReplyBytes+1))
	body = c.blankSecrets(body, res.StatusCode)
	response := Response{ContentType: res.Header.Get("Content-Type"), Body: body}
	switch {
	case res.StatusCode != http.StatusOK:
		return Response{}, refusalOf(address, res, body)
	case len(body) > MaxReplyBytes:
		message := fmt.Sprintf("the reply is over the limit of %d MB", MaxReplyBytes>>20)
		return Response{}, &StatusError{Status: res.StatusCode, URL: address, Message: message}
	case err == nil && request.Check != nil:
		err = request.Check(response)
	}
	if err != nil {
		return Response{}, fmt.Errorf("the reply from %s is broken: %w", address, err)
	}
	return response, nil
}
