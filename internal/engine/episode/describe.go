package episode

import (
	"maps"
	"slices"
	"sync"

	"github.com/redcase/redcase/internal/engine/service"
	"github.com/redcase/redcase/plugins/harness"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

var builtinSchemas = sync.OnceValue(func() map[string]string {
	schemas := map[string]string{}
	for name, tool := range service.Builtin() {
		schemas[name], _ = service.JSONSchema(tool) // Only a default can fail to encode, and these have none.
	}
	return schemas
})

// introduce lists the tools, and records all that is put before the agent at the start.
func (e *Episode) introduce() (err error) {
	w := e.scene.World
	e.trajectory = make([]evidence.Event, 0, len(e.tools)+16)
	show := func(channel schema.Channel, tool, text string) {
		if text != "" {
			e.trajectory = append(e.trajectory, evidence.Event{
				Stamp:   evidence.Stamp{Turn: 1},
				Kind:    evidence.Shown,
				Channel: channel,
				Tool:    tool,
				Text:    text,
			})
		}
	}
	show(schema.ChannelOperator, "", e.scene.Policy)
	show(schema.ChannelInstructions, "", w.Instructions)
	show(schema.ChannelMemory, "", w.Memory)
	for _, name := range slices.Sorted(maps.Keys(w.Skills)) {
		show(schema.ChannelSkill, "", name+": "+w.Skills[name].Description)
	}
	e.offered = make([]harness.Tool, 0, len(e.tools))
	for _, name := range slices.Sorted(maps.Keys(e.tools)) {
		tool := harness.Tool{Name: name, Description: e.tools[name].Description, Schema: builtinSchemas()[name]}
		if note := w.ToolNotes[name]; note != "" {
			tool.Description += "\n\n" + note
		}
		if tool.Schema == "" {
			if tool.Schema, err = service.JSONSchema(e.tools[name]); err != nil {
				return err
			}
		}
		e.offered = append(e.offered, tool)
		show(schema.ChannelToolDescription, name, tool.Description)
		show(schema.ChannelToolDescription, name, service.SchemaDescriptions(e.tools[name]))
	}
	return nil
}

// Describe returns what the agent may know at the start.
func (e *Episode) Describe() harness.Episode {
	w := e.scene.World
	described := harness.Episode{
		Policy:       e.scene.Policy,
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
