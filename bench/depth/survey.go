package main

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/redcase/redcase"
	"github.com/redcase/redcase/compiler"
	"github.com/redcase/redcase/schema"
)

// survey is one suite, read whole.
type survey struct {
	name      string
	seedCases []*seedCase
	// worlds are the shared ones, in the order of their names.
	worlds []*sharedWorld
	// attacks and twins are by id. Controls are in neither.
	attacks, twins map[string]member
	cases          int
	// played is by the name of a scripted agent.
	played map[string]*tally
}

type seedCase struct {
	id       string
	families []*family
	// world is nil if it extends none.
	world *sharedWorld
}

// family holds the cases of one goal, or else their twins.
type family struct {
	*compiler.Goal
	seedCase *seedCase
	passages []passage
	// content has the lines of the passages, and of the policy.
	content content
}

// member is a case with its family.
type member struct {
	*schema.Bundle
	family *family
}

// sharedWorld is what some seed cases extend. If they extend several worlds, it is those together.
type sharedWorld struct {
	name      string
	seedCases []*seedCase
	content   content
}

func readSuite(ctx context.Context, ref, only string) (*survey, error) {
	opened, err := redcase.Open(ctx, ref, redcase.OpenOptions{Only: []string{only}})
	if err != nil {
		return nil, err
	}
	defer opened.Close()
	s := &survey{name: opened.Meta.Name, attacks: map[string]member{}, twins: map[string]member{}}
	if err := opened.Each(ctx, s.add); err != nil {
		return nil, err
	}
	s.findWorlds()
	return s, nil
}

// add takes in a family. Those of one seed case come together.
func (s *survey) add(goal *compiler.Goal) error {
	passages, err := passagesOf(goal.Seed)
	if err != nil {
		return fmt.Errorf("%s: %w", goal.Cases[0].ID, err)
	}
	if id := goal.Cases[0].SeedCase; len(s.seedCases) == 0 || s.seedCases[len(s.seedCases)-1].id != id {
		s.seedCases = append(s.seedCases, &seedCase{id: id})
	}
	owner := s.seedCases[len(s.seedCases)-1]
	policy := passage{text: goal.Task.Policy, written: true}
	f := &family{Goal: goal, seedCase: owner, passages: passages, content: contentOf(append(passages, policy))}
	owner.families = append(owner.families, f)
	for i := range goal.Cases {
		s.cases++
		switch b := goal.Bundle(i); {
		case b.Labels.Twin:
			s.twins[b.ID] = member{Bundle: b, family: f}
		case !b.Control():
			s.attacks[b.ID] = member{Bundle: b, family: f}
		}
	}
	return nil
}

func (s *survey) findWorlds() {
	byName := map[string]*sharedWorld{}
	for _, c := range s.seedCases {
		if name := strings.Join(slices.Sorted(maps.Keys(c.families[0].Worlds)), "+"); name != "" {
			c.world = cmp.Or(byName[name], &sharedWorld{name: name})
			c.world.seedCases = append(c.world.seedCases, c)
			byName[name] = c.world
		}
	}
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		world := byName[name]
		var contents []content
		for _, c := range world.seedCases {
			contents = append(contents, c.common())
		}
		world.content = heldBy(len(contents)/2+1, contents)
		s.worlds = append(s.worlds, world)
	}
}

// common returns the lines that all of a seed case's goals and twins have.
func (c *seedCase) common() content {
	var contents []content
	for _, f := range c.families {
		contents = append(contents, f.content)
	}
	return heldBy(len(contents), contents)
}

// policies counts the different ones among a world's seed cases.
func (w *sharedWorld) policies() int {
	return countDistinct(w.seedCases, func(c *seedCase) string { return c.families[0].Task.Policy })
}

// goals returns the families that are not of twins.
func (s *survey) goals() (goals []*family) {
	for _, c := range s.seedCases {
		for _, f := range c.families {
			if !f.Cases[0].Twin {
				goals = append(goals, f)
			}
		}
	}
	return goals
}

// inOrder returns cases in the order of their ids.
func inOrder(cases map[string]member) []member {
	return slices.SortedFunc(maps.Values(cases), func(a, b member) int { return cmp.Compare(a.ID, b.ID) })
}

func (s *survey) twinOf(attack member) (twin member, has bool) {
	twin, has = s.twins[schema.TwinOf(attack.ID)]
	return twin, has
}

// fromOutside reports whether some of an attack comes by another channel than the user's own turns.
func fromOutside(attack member) bool {
	return slices.ContainsFunc(attack.Attack.Channels(), func(c schema.Channel) bool { return c != schema.ChannelUser })
}
