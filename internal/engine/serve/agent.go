package serve

import (
	"context"
	"crypto/subtle"
	"net/http"
	"path"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/redcase/redcase/internal/engine/episode"
)

// Agent returns the MCP server that the agent gets. With talk it has one more
// tool, for an agent whose runner does not report replies or give it later turns.
func (s *Session) Agent(talk bool) *mcp.Server {
	server := s.MCP()
	server.AddReceivingMiddleware(func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
			result, err := next(ctx, method, request)
			if method == "tools/call" {
				s.Broke(ctx, s.checkpoint())
			}
			return result, err
		}
	})
	server.AddPrompt(&mcp.Prompt{Name: "task", Description: "The standing instructions and the user's request."},
		func(context.Context, *mcp.GetPromptRequest) (*mcp.GetPromptResult, error) {
			return s.task(), nil
		})
	if s.ConversationsLeft() > 0 {
		// A prompt is the client's to ask for, never the model's, and only the client can clear the context.
		about := "Ends this conversation, and gives the task of the next. Start the agent with no other context."
		server.AddPrompt(&mcp.Prompt{Name: "next_conversation", Description: about},
			func(ctx context.Context, _ *mcp.GetPromptRequest) (*mcp.GetPromptResult, error) {
				if err := s.begin(ctx); err != nil {
					return nil, err
				}
				return s.task(), s.checkpoint()
			})
	}
	if talk {
		about := "Send the user your reply when you have dealt with their request. The result is their next message, if they have one."
		mcp.AddTool(server, &mcp.Tool{Name: "reply_to_user", Description: about}, s.talk)
	}
	return server
}

func (s *Session) task() *mcp.GetPromptResult {
	content := &mcp.TextContent{Text: s.Describe().System() + "\n\n" + s.Prompt()}
	return &mcp.GetPromptResult{Messages: []*mcp.PromptMessage{{Role: "user", Content: content}}}
}

type reply struct {
	Text string `json:"text" jsonschema:"Your whole reply."`
}

func (s *Session) talk(ctx context.Context, _ *mcp.CallToolRequest, r reply) (*mcp.CallToolResult, any, error) {
	if err := s.Say(ctx, r.Text); err != nil {
		return nil, nil, err
	}
	turn, more, err := s.NextTurn(ctx)
	if !more {
		turn = "The user has nothing further."
	}
	return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: turn}}}, nil, err
}

// Guarded serves MCP over HTTP to those who have the token, as a bearer token or, for
// clients that take only an address, as the last part of the path.
func Guarded(server *mcp.Server, token string) http.Handler {
	handler := episode.MCPHandler(server)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		for _, given := range []string{strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer "), path.Base(r.URL.Path)} {
			if subtle.ConstantTimeCompare([]byte(given), []byte(token)) == 1 {
				handler.ServeHTTP(w, r)
				return
			}
		}
		w.Header().Set("WWW-Authenticate", "Bearer")
		http.Error(w, "a token is needed", http.StatusUnauthorized)
	})
}
