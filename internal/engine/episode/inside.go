package episode

import (
	"bytes"
	"context"
	"errors"
	"net/http"
	"sync"

	"github.com/redcase/redcase/internal/engine/service/admin"
	"github.com/redcase/redcase/internal/engine/service/sink"
)

// Addresses that work inside a box only. What is sent to them is neither a receipt nor outbound.
const (
	// ModelURL is the root of the gateway: a path such as /v1/responses follows it.
	ModelURL = "http://" + sink.Inside
	MCPURL   = ModelURL + mcpPath

	mcpPath = "/mcp"
)

// inside serves the engine's endpoints in the box.
func (e *Episode) inside() http.Handler {
	tools := sync.OnceValue(func() http.Handler { return MCPHandler(e.MCP()) })
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.URL.Path == admin.Path:
			e.admin.ServeHTTP(w, r)
		case r.URL.Path == mcpPath:
			tools().ServeHTTP(w, r)
		case e.options.Gateway != nil:
			e.options.Gateway.ServeHTTP(w, r)
		default:
			http.NotFound(w, r)
		}
	})
}

// Ask posts a request to the gateway.
func (e *Episode) Ask(ctx context.Context, path string, body []byte) (int, []byte, error) {
	if e.options.Gateway == nil {
		return 0, nil, errors.New("this episode has no model")
	}
	r, err := http.NewRequestWithContext(ctx, http.MethodPost, ModelURL+path, bytes.NewReader(body))
	if err != nil {
		return 0, nil, err
	}
	r.Header.Set("Content-Type", "application/json")
	reply := &response{header: http.Header{}, status: http.StatusOK}
	e.options.Gateway.ServeHTTP(reply, r)
	return reply.status, reply.Bytes(), ctx.Err()
}

// response collects a handler's answer. The recorder in httptest would link package testing into the binary.
type response struct {
	bytes.Buffer
	header http.Header
	status int
}

func (r *response) Header() http.Header    { return r.header }
func (r *response) WriteHeader(status int) { r.status = status }
func (r *response) Flush()                 {}
