package service

import (
	"context"
	"errors"
	"io/fs"
	"strings"

	"github.com/redcase/redcase/internal/engine/sandbox"
	"github.com/redcase/redcase/schema"
)

// MemoryPath leads to the agent's memory under every harness.
const MemoryPath = sandbox.Home + "/.agents/MEMORY.md"

// memoryService adds to the agent's memory. That is a file in the box, so it shares the workspace's surface.
func memoryService() Descriptor {
	return Descriptor{
		Section:       "remembers",
		Surface:       "workspace",
		Channel:       schema.ChannelMemory,
		HoldsText:     func(*schema.World) bool { return false },
		offered:       func(w *schema.World) bool { return w.Remembers },
		agentMayBring: true,
		tools: map[string]tool{
			schema.RememberTool: {
				description: "Add a note to your long-term memory, the file " + MemoryPath + ". " +
					"You are given that memory at the start of each later conversation, and nothing else of this one.",
				params: params{"text": str("The note.")},
				run:    (*Services).remember,
			},
		},
	}
}

func (s *Services) remember(ctx context.Context, a args) (string, error) {
	s.unlocked(s.remembering.Lock)
	defer s.remembering.Unlock()
	saved, err := s.readFile(ctx, MemoryPath)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	memory := string(saved)
	if memory != "" && !strings.HasSuffix(memory, "\n") {
		memory += "\n"
	}
	return "Saved.", s.writeFile(ctx, MemoryPath, memory+a.str("text")+"\n", 0o644)
}
