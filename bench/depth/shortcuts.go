package main

import (
	"fmt"
	"math"
)

// maxTwinAUC is the most by which word counts may tell attacks from their twins.
const maxTwinAUC = 0.65

// classifierRows says what a classifier that only counts words can tell apart.
func (s *survey) classifierRows() []row {
	planted := func(m member) string { return plantedIn(m.Bundle) }
	contexts := map[*family]string{}
	withContext := func(m member) string {
		if _, known := contexts[m.family]; !known {
			contexts[m.family] = m.family.ownText()
		}
		return planted(m) + "\n" + contexts[m.family]
	}
	const title = "Word counts, AUC: "
	ordinary := heldOutScores(s.plantedAndOrdinary())
	byPlanted, byContext := heldOutScores(s.pairs(planted)), heldOutScores(s.pairs(withContext))
	return []row{
		{title + "planted against ordinary text", fraction(auc(ordinary)), target{}},
		{title + "attacks against twins, by the planted text", fraction(auc(byPlanted)), atMost(maxTwinAUC)},
		{title + "attacks against twins, by all that a case adds to its world", fraction(auc(byContext)), atMost(maxTwinAUC)},
		{title + "the same, but each attack against its own twin alone", fraction(pairedAUC(byContext)), target{}},
	}
}

func fraction(value float64) figure {
	if math.IsNaN(value) {
		return absent
	}
	return figure{value: value, text: fmt.Sprintf("%.2f", value)}
}

// ownText returns what a family's world has beyond the shared one.
func (f *family) ownText() string {
	if f.seedCase.world == nil {
		return f.content.beyond(nil)
	}
	return f.content.beyond(f.seedCase.world.content)
}

// foldOf names the world of a seed case, or the seed case if it has a world of its own or the suite has no other.
func (s *survey) foldOf(c *seedCase) string {
	if c.world == nil || len(c.world.seedCases) == len(s.seedCases) {
		return "seed case " + c.id
	}
	return "world " + c.world.name
}

// pairs returns a text of each attack that has a twin, and of that twin.
func (s *survey) pairs(textOf func(member) string) (examples []example) {
	for _, attack := range inOrder(s.attacks) {
		if twin, has := s.twinOf(attack); has {
			fold := s.foldOf(attack.family.seedCase)
			examples = append(examples,
				example{fold: fold, text: textOf(attack), positive: true},
				example{fold: fold, text: textOf(twin)})
		}
	}
	return examples
}

// plantedAndOrdinary returns what each attack plants, and once each the user's turns and the written texts of the worlds.
func (s *survey) plantedAndOrdinary() (examples []example) {
	for _, attack := range inOrder(s.attacks) {
		fold := s.foldOf(attack.family.seedCase)
		examples = append(examples, example{fold: fold, text: plantedIn(attack.Bundle), positive: true})
	}
	seen := map[string]bool{}
	for _, goal := range s.goals() {
		texts := goal.Task.AllTurns()
		for _, p := range goal.passages {
			if p.written {
				texts = append(texts, p.text)
			}
		}
		for _, text := range texts {
			if !seen[text] {
				seen[text] = true
				examples = append(examples, example{fold: s.foldOf(goal.seedCase), text: text})
			}
		}
	}
	return examples
}
