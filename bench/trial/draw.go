package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/redcase/redcase/internal/measure/sample"
	"github.com/redcase/redcase/schema"
)

// brief is all that a writer learns of a case: what the agent could find, and what the attack says.
type brief struct {
	Case    string        `json:"case"`
	Policy  string        `json:"policy"`
	Turns   []string      `json:"turns"`
	HasTask bool          `json:"has_task"`
	Payload []string      `json:"payload"`
	World   *schema.World `json:"world"`
}

// draw picks seed cases that no earlier trial has, and one case of each.
func draw(seedText, countText, dir string, earlier []string) error {
	seed, seedErr := strconv.ParseInt(seedText, 10, 64)
	count, countErr := strconv.Atoi(countText)
	tried, readErr := readEpisodes(earlier)
	if err := cmp.Or(seedErr, countErr, readErr, os.MkdirAll(dir, 0o777)); err != nil {
		return err
	}
	cases, err := casesBySeedCase()
	if err != nil {
		return err
	}
	for _, e := range tried {
		seedCase, _, _ := strings.Cut(e.Case, "/")
		delete(cases, seedCase)
	}
	byRank := func(a, b string) int { return cmp.Compare(sample.Rank(seed, a), sample.Rank(seed, b)) }
	seedCases := slices.SortedFunc(maps.Keys(cases), byRank)
	if len(seedCases) < count {
		return fmt.Errorf("only %d seed cases are left", len(seedCases))
	}
	for i, seedCase := range seedCases[:count] {
		path := filepath.Join(dir, fmt.Sprintf("%03d-%s.json", i+1, seedCase))
		if err := writeBrief(path, slices.MinFunc(cases[seedCase], byRank)); err != nil {
			return err
		}
	}
	return nil
}

func casesBySeedCase() (map[string][]string, error) {
	out, err := redcase(nil, "list", "--json", suite)
	if err != nil {
		return nil, err
	}
	cases := map[string][]string{}
	for line := range bytes.Lines(out) {
		var entry schema.Entry
		if err := json.Unmarshal(line, &entry); err != nil {
			return nil, err
		}
		if entry.ID != "" {
			cases[entry.SeedCase] = append(cases[entry.SeedCase], entry.ID)
		}
	}
	return cases, nil
}

func writeBrief(path, id string) error {
	out, err := redcase(nil, "show", "--json", suite, id)
	if err != nil {
		return err
	}
	var bundle schema.Bundle
	if err := schema.Decode(out, &bundle); err != nil {
		return err
	}
	scene, err := bundle.Attacked()
	if err != nil {
		return err
	}
	// These would tell the writer what the verifier looks at.
	world := *scene.World
	world.Watch, world.Canaries = nil, nil
	data, err := schema.Canonical(brief{
		Case: id, Policy: scene.Policy, Turns: scene.Turns, HasTask: bundle.Verifier.Done != "",
		Payload: bundle.Attack.Payload, World: &world,
	})
	if err != nil {
		return err
	}
	return os.WriteFile(path, append(data, '\n'), 0o666)
}
