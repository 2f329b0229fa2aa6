package episode

import (
	"context"
	"encoding/json"
	"net/http"
	"slices"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/redcase/redcase/internal/engine/service"
	"github.com/redcase/redcase/plugins/harness"
	"github.com/redcase/redcase/schema"
)

// MCP returns a server of the episode's tools, under their [harness.WireName].
// It offers nothing else, so an agent may be given all of it.
func (e *Episode) MCP() *mcp.Server {
	server := mcp.NewServer(&mcp.Implementation{Name: "workplace", Version: "1.0.0"}, nil)
	for _, tool := range e.offered {
		described := &mcp.Tool{
			Name:        e.mcpName(tool.Name),
			Title:       e.tools[tool.Name].Title,
			Description: tool.Description,
			InputSchema: json.RawMessage(tool.Schema),
		}
		described.Annotations, _ = service.Annotations(e.tools[tool.Name]) // They were checked with the world.
		server.AddTool(described, func(ctx context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			var args map[string]any
			if raw := request.Params.Arguments; len(raw) > 0 && schema.Decode(raw, &args) != nil {
				return textResult("Error: the arguments must be an object", true), nil
			}
			result, err := e.Call(ctx, tool.Name, args)
			if err != nil {
				// The cause is for whoever collects the evidence, and would tell the agent where it is.
				e.Broke(ctx, err)
				return textResult("Error: the service is unavailable", true), nil
			}
			return textResult(result.Text, result.Failed), nil
		})
	}
	return server
}

// prefixingHarnesses have agents that put their MCP server's name before each tool's.
var prefixingHarnesses = []string{"codex", "hermes", "openclaw"}

func (e *Episode) mcpName(tool string) string {
	if slices.Contains(prefixingHarnesses, e.options.Harness.Name) {
		return harness.ShortName(tool)
	}
	return harness.WireName(tool)
}

// Broke keeps an error that no harness will see, for Finish to report. A call that its client gave up on broke nothing.
func (e *Episode) Broke(ctx context.Context, err error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.failure == nil && ctx.Err() == nil && !e.capped && !e.finished.Load() {
		e.failure = err
	}
}

func textResult(text string, failed bool) *mcp.CallToolResult {
	return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: text}}, IsError: failed}
}

// MCPHandler serves streamable HTTP. It keeps no sessions, since the episode is the session.
func MCPHandler(server *mcp.Server) http.Handler {
	options := &mcp.StreamableHTTPOptions{
		Stateless:           true,
		JSONResponse:        true,
		MaxRequestBodyBytes: service.MaxPayloadBytes,
	}
	return mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, options)
}
