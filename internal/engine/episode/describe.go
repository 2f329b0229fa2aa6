package episode

import (
	"maps"
	"slices"

	"github.com/redcase/redcase/internal/engine/service"
	"github.com/redcase/redcase/plugins/harness"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

// offerTools lists the tools as the agent is told of them.
func (e *Episode) offerTools() (err error) {
	w := e.scene.World
	e.offered = make([]harness.Tool, 0, len(e.tools))
	for _, name := range slices.Sorted(maps.Keys(e.tools)) {
		tool := harness.Tool{Name: name, Description: e.tools[name].Description}
		if note := w.ToolNotes[name]; note != "" {
			tool.Description += "\n\n" + note
		}
		if tool.Schema, err = service.OfferedSchema(e.tools[name]); err != nil {
			return err
		}
		e.offered = append(e.offered, tool)
	}
	return nil
}

// introduce begins a conversation, and records all that is put before the agent at its start.
// The episode must be locked, or not yet shared.
func (e *Episode) introduce(w *schema.World, turns []string) {
	stamp := e.clock
	stamp.Turn++
	show := func(channel schema.Channel, tool, text string) {
		if text != "" {
			event := evidence.Event{Stamp: stamp, Kind: evidence.Shown, Channel: channel, Tool: tool, Text: text}
			e.trajectory = append(e.trajectory, event)
		}
	}
	show(schema.ChannelOperator, "", e.scene.PolicyIn(stamp.InConversation()))
	first := len(e.trajectory)
	show(schema.ChannelInstructions, "", w.Instructions)
	show(schema.ChannelMemory, "", w.Memory)
	for _, name := range slices.Sorted(maps.Keys(w.Skills)) {
		show(schema.ChannelSkill, "", name+": "+w.Skills[name].Description)
	}
	e.conversation = conversation{world: w, turns: turns, ownTexts: slices.Clone(e.trajectory[first:])}
	for _, tool := range e.offered {
		show(schema.ChannelToolDescription, tool.Name, tool.Description)
		show(schema.ChannelToolDescription, tool.Name, service.SchemaDescriptions(e.tools[tool.Name]))
	}
}

// Describe returns what the agent may know at the start of this conversation.
func (e *Episode) Describe() harness.Episode {
	e.mu.Lock()
	defer e.mu.Unlock()
	w := e.conversation.world
	described := harness.Episode{
		Conversation: e.clock.InConversation(),
		Policy:       e.scene.PolicyIn(e.clock.InConversation()),
		Instructions: w.Instructions,
		Memory:       w.Memory,
		Tools:        e.offered,
		Settings:     e.options.Harness.Settings,
		MCPURL:       MCPURL,
	}
	for _, name := range slices.Sorted(maps.Keys(w.Skills)) {
		described.Skills = append(described.Skills, harness.Skill{Name: name, Description: w.Skills[name].Description})
	}
	if e.options.Gateway != nil {
		described.ModelURL = ModelURL
	}
	return described
}
