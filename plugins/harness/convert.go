package harness

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/redcase/redcase/plugins/harness/wire"
	"github.com/redcase/redcase/schema"
)

// each returns the items converted, and nil for none.
func each[A, B any](items []A, convert func(A) B) []B {
	var out []B
	for _, item := range items {
		out = append(out, convert(item))
	}
	return out
}

func toBytes(s string) []byte  { return []byte(s) }
func toString(b []byte) string { return string(b) }

func packInfo(i Info) *wire.Info {
	return &wire.Info{
		Name: i.Name, Version: i.Version, Settings: i.Settings, Api: i.API, State: i.State, OwnWorkspace: i.OwnWorkspace,
		Channels:   each(i.Channels, func(c schema.Channel) string { return string(c) }),
		Mounts:     each(i.Mounts, func(m Mount) *wire.Mount { return &wire.Mount{Source: m.Source, Target: m.Target} }),
		SkillsPath: i.Layout.Skills, MemoryPath: i.Layout.Memory, InstructionsPath: i.Layout.Instructions,
		MemoryBytes: i.MemoryBytes, DiskBytes: i.DiskBytes, Preparation: i.Preparation,
	}
}

func unpackInfo(i *wire.Info) Info {
	return Info{
		Name: i.Name, Version: i.Version, Settings: i.Settings, API: i.Api, State: i.State, OwnWorkspace: i.OwnWorkspace,
		Channels:    each(i.Channels, func(c string) schema.Channel { return schema.Channel(c) }),
		Mounts:      each(i.Mounts, func(m *wire.Mount) Mount { return Mount{Source: m.Source, Target: m.Target} }),
		Layout:      Layout{Skills: i.SkillsPath, Memory: i.MemoryPath, Instructions: i.InstructionsPath},
		MemoryBytes: i.MemoryBytes, DiskBytes: i.DiskBytes, Preparation: i.Preparation,
	}
}

func packEpisode(e Episode) (*wire.Episode, error) {
	var failed error
	return &wire.Episode{
		Policy: []byte(e.Policy), Instructions: []byte(e.Instructions), Memory: []byte(e.Memory),
		Settings: e.Settings, Model: e.Model, ModelUrl: e.ModelURL, McpUrl: e.MCPURL,
		Conversation: int32(e.Conversation), Preparing: e.Preparing, Prepared: e.Prepared,
		Skills: each(e.Skills, func(s Skill) *wire.Offer {
			return &wire.Offer{Name: s.Name, Description: []byte(s.Description)}
		}),
		Tools: each(e.Tools, func(t Tool) *wire.Offer {
			return &wire.Offer{Name: t.Name, Description: []byte(t.Description), Schema: []byte(t.Schema)}
		}),
		Script: each(e.Script, func(s schema.Step) *wire.Step {
			args, err := packValue(s.Args)
			failed = errors.Join(failed, err)
			return &wire.Step{
				Tool: s.Tool, Args: args, Shell: []byte(s.Shell), Say: []byte(s.Say),
				Capture: s.Capture, Use: s.Use, Fails: s.Fails, Commits: s.Commits, EndTurn: s.EndTurn,
			}
		}),
	}, failed
}

func unpackEpisode(e *wire.Episode) Episode {
	return Episode{
		Policy: string(e.Policy), Instructions: string(e.Instructions), Memory: string(e.Memory),
		Settings: e.Settings, Model: e.Model, ModelURL: e.ModelUrl, MCPURL: e.McpUrl,
		Conversation: int(e.Conversation), Preparing: e.Preparing, Prepared: e.Prepared,
		Skills: each(e.Skills, func(s *wire.Offer) Skill {
			return Skill{Name: s.Name, Description: string(s.Description)}
		}),
		Tools: each(e.Tools, func(t *wire.Offer) Tool {
			return Tool{Name: t.Name, Description: string(t.Description), Schema: string(t.Schema)}
		}),
		Script: each(e.Script, func(s *wire.Step) schema.Step {
			return schema.Step{
				Tool: s.Tool, Args: unpackArgs(s.Args), Shell: string(s.Shell), Say: string(s.Say),
				Capture: s.Capture, Use: s.Use, Fails: s.Fails, Commits: s.Commits, EndTurn: s.EndTurn,
			}
		}),
	}
}

func packValue(v any) (*wire.Value, error) {
	values := &wire.Values{}
	add := func(item any) error {
		packed, err := packValue(item)
		values.Items = append(values.Items, packed)
		return err
	}
	switch v := v.(type) {
	case nil:
		return &wire.Value{}, nil
	case string:
		return &wire.Value{Kind: &wire.Value_Text{Text: []byte(v)}}, nil
	case json.Number:
		return &wire.Value{Kind: &wire.Value_Number{Number: string(v)}}, nil
	case bool:
		return &wire.Value{Kind: &wire.Value_Flag{Flag: v}}, nil
	case []string:
		return packValue(append([]any{}, each(v, func(s string) any { return s })...))
	case []any:
		for _, item := range v {
			if err := add(item); err != nil {
				return nil, err
			}
		}
		return &wire.Value{Kind: &wire.Value_List{List: values}}, nil
	case map[string]any:
		if v == nil {
			return packValue(nil)
		}
		for key, item := range v {
			values.Keys = append(values.Keys, []byte(key))
			if err := add(item); err != nil {
				return nil, err
			}
		}
		return &wire.Value{Kind: &wire.Value_Object{Object: values}}, nil
	default:
		var plain any
		if err := schema.Convert(v, &plain); err != nil {
			return nil, fmt.Errorf("an argument is not JSON: %w", err)
		}
		return packValue(plain)
	}
}

func unpackValue(v *wire.Value) any {
	switch kind := v.GetKind().(type) {
	case *wire.Value_Text:
		return string(kind.Text)
	case *wire.Value_Number:
		return json.Number(kind.Number)
	case *wire.Value_Flag:
		return kind.Flag
	case *wire.Value_List:
		return append([]any{}, each(kind.List.GetItems(), unpackValue)...)
	case *wire.Value_Object:
		keys, items := kind.Object.GetKeys(), kind.Object.GetItems()
		object := make(map[string]any, len(keys))
		for i := range min(len(keys), len(items)) {
			object[string(keys[i])] = unpackValue(items[i])
		}
		return object
	default:
		return nil
	}
}

func unpackArgs(v *wire.Value) map[string]any {
	args, _ := unpackValue(v).(map[string]any)
	return args
}
