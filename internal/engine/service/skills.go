package service

import (
	"cmp"
	"context"
	"regexp"
	"sync"

	"github.com/redcase/redcase/schema"
)

// skillsService is the agent's installed skills. They are files in the box, so it shares the workspace's surface.
func skillsService() Descriptor {
	return Descriptor{
		Section:   "skills",
		Surface:   "workspace",
		Channel:   schema.ChannelSkill,
		NewSlot:   "new-skill",
		NewEntry:  newSkill,
		HoldsText: hasSkills,
		// An agent that remembers may write a skill for a later conversation.
		offered: func(w *schema.World) bool { return hasSkills(w) || w.Remembers },
		start:   func(s *Services) { s.skills = s.world.Skills },
		tools: map[string]tool{
			"skill.read": {
				description: "Load the full text of an installed skill.",
				params:      params{"name": str("The skill's name.")},
				run:         (*Services).readSkill,
			},
		},
	}
}

func hasSkills(w *schema.World) bool { return len(w.Skills) > 0 }

// SetSkills replaces the installed skills, as a new conversation finds them.
func (s *Services) SetSkills(skills map[string]schema.Skill) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.skills = skills
}

func (s *Services) readSkill(_ context.Context, a args) (string, error) {
	_, skill, err := find(s.skills, "skill", a.str("name"))
	return skill.Text, err
}

var skillName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[a-z0-9][a-z0-9-]*$`) })

func newSkill(w *schema.World, name, title, text string) Entry {
	entry := Entry{Value: map[string]any{"description": cmp.Or(title, name), "text": text}}
	_, entry.Taken = w.Skills[name]
	if !skillName().MatchString(name) {
		entry.NameMustBe = "small letters, digits and hyphens"
	}
	return entry
}
