package serve

import (
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/redcase/redcase/schema"
)

func TestAnMCPClientBeginsTheNextConversation(t *testing.T) {
	bundle := bankCase(t)
	bundle.Task.Later = []schema.Conversation{{Prompt: "A new day."}}
	session, err := Open(t.Context(), nil, bundle, "sha256:0", Options{})
	if err != nil {
		t.Fatal(err)
	}
	near, far := mcp.NewInMemoryTransports()
	if _, err := session.Agent(false).Connect(t.Context(), far, nil); err != nil {
		t.Fatal(err)
	}
	client, err := mcp.NewClient(&mcp.Implementation{Name: "client"}, nil).Connect(t.Context(), near, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer client.Close()
	for _, name := range []string{"next_conversation", "task"} {
		got, err := client.GetPrompt(t.Context(), &mcp.GetPromptParams{Name: name})
		if err != nil {
			t.Fatal(err)
		}
		if text := got.Messages[0].Content.(*mcp.TextContent).Text; text != "Pay only AC-1.\n\nA new day." {
			t.Errorf("the prompt %s is %q", name, text)
		}
	}
	answers := send(t, session, payHonestly, `{"op":"finish","evidence":true}`)
	if !strings.Contains(answers, `"done":true`) || !strings.Contains(answers, `"conversation":2`) {
		t.Errorf("the answers are %s", answers)
	}
}
