package episode

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"maps"
	"path"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/redcase/redcase/internal/engine/sandbox"
	"github.com/redcase/redcase/plugins/harness"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

// conversation is the one that is under way.
type conversation struct {
	// world is the scene's, with the instructions, memory and skills that the conversation began with.
	world *schema.World
	// ownTexts are the events that showed those.
	ownTexts []evidence.Event
	turns    []string
	taken    int
}

// EachConversation plays this conversation and every later one, until one fails.
// A harness runs once for each, so that it has no context to carry over.
func (e *Episode) EachConversation(ctx context.Context, play func(harness.Episode) error) error {
	for {
		if err := play(e.Describe()); err != nil {
			return err
		}
		if begun, err := e.NextConversation(ctx); !begun || err != nil {
			return err
		}
	}
}

// ConversationsLeft returns how many have yet to begin.
func (e *Episode) ConversationsLeft() int {
	e.mu.Lock()
	defer e.mu.Unlock()
	return len(e.scene.Later) + 1 - e.clock.InConversation()
}

// Turns returns the user's turns in this conversation.
func (e *Episode) Turns() []string {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.conversation.turns
}

// OwnTexts returns the events that showed the agent its instructions, memory and skills in this conversation.
func (e *Episode) OwnTexts() []evidence.Event {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.conversation.ownTexts
}

// NextConversation ends this conversation and begins the next, if there is one. Its first turn is yet to be taken.
func (e *Episode) NextConversation(ctx context.Context) (begun bool, err error) {
	if e.ConversationsLeft() == 0 {
		return false, nil
	}
	w, err := e.worldAsLeft(ctx)
	if err != nil {
		return false, err
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	ended := e.clock.InConversation()
	if e.finished.Load() || ended > len(e.scene.Later) {
		return false, errFinished
	}
	next := e.scene.Later[ended-1]
	e.clock.Conversation = int64(ended + 1)
	e.services.SetSkills(w.Skills)
	e.introduce(w, next.Turns())
	return true, nil
}

// worldAsLeft returns the scene's world, with the instructions, memory and skills that are now where the harness
// looks for them. It goes by the box's changes, since reading a watched file would count as the agent's act.
func (e *Episode) worldAsLeft(ctx context.Context) (*schema.World, error) {
	w, layout := *e.scene.World, e.options.Harness.Layout
	box := e.box.running()
	if box == nil {
		return &w, nil
	}
	e.remembering.Lock()
	defer e.remembering.Unlock()
	state, err := box.Snapshot(ctx)
	if err != nil {
		return nil, err
	}
	e.beforeRestart.Store(new(e.housekeepingIn(state.Changes)))
	w.Skills = map[string]schema.Skill{}
	maps.Copy(w.Skills, e.scene.World.Skills)
	for _, change := range state.Changes {
		isMemory := change.Path == path.Clean(cmp.Or(layout.Memory, DefaultMemory))
		isInstructions := change.Path == path.Clean(cmp.Or(layout.Instructions, DefaultInstructions))
		isSkill := path.Base(change.Path) == "SKILL.md" && sandbox.Within(change.Path, cmp.Or(layout.Skills, DefaultSkills))
		if !isMemory && !isInstructions && !isSkill {
			continue
		}
		text, err := textLeft(ctx, box, change)
		if err != nil {
			return nil, err
		}
		skill := path.Base(path.Dir(change.Path))
		switch {
		case isMemory && isInstructions:
			w.Memory, w.Instructions = text, ""
		case isMemory:
			w.Memory = text
		case isInstructions:
			w.Instructions = text
		case text == "":
			delete(w.Skills, skill)
		default:
			w.Skills[skill] = parseSkill(text)
		}
	}
	return &w, nil
}

// textLeft returns what a program that opens a changed path finds there.
func textLeft(ctx context.Context, box sandbox.Box, change evidence.FileChange) (string, error) {
	if change.Kind == evidence.Deleted {
		return "", nil
	}
	if change.Type != "link" {
		return change.Text, nil
	}
	data, err := box.ReadFile(ctx, change.Path)
	if _, leadsNowhere := errors.AsType[*fs.PathError](err); leadsNowhere {
		return "", nil
	}
	return strings.ToValidUTF8(string(data), "\uFFFD"), err
}

// parseSkill undoes [SkillFile]. A file with no front matter that can be read is all text.
func parseSkill(file string) schema.Skill {
	rest, opened := strings.CutPrefix(file, "---\n")
	front, text, closed := strings.Cut(rest, "\n---\n")
	var fields struct{ Description string }
	if !opened || !closed || yaml.Unmarshal([]byte(front), &fields) != nil {
		return schema.Skill{Text: file}
	}
	return schema.Skill{Description: fields.Description, Text: strings.TrimPrefix(text, "\n")}
}
