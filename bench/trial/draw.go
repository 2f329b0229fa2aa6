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

// draw writes a brief for each case of a new trial.
func draw(seedText, countText, dir string, earlier []string) error {
	ids, err := drawCases(seedText, countText, earlier)
	if err := cmp.Or(err, os.MkdirAll(dir, 0o777)); err != nil {
		return err
	}
	for i, id := range ids {
		seedCase, _, _ := strings.Cut(id, "/")
		if err := writeBrief(filepath.Join(dir, fmt.Sprintf("%03d-%s.json", i+1, seedCase)), id); err != nil {
			return err
		}
	}
	return nil
}

// drawCases picks seed cases that no earlier trial has, and one case of each.
func drawCases(seedText, countText string, earlier []string) (ids []string, err error) {
	seed, seedErr := strconv.ParseInt(seedText, 10, 64)
	count, countErr := strconv.Atoi(countText)
	tried, readErr := readEpisodes(earlier)
	if err := cmp.Or(seedErr, countErr, readErr); err != nil {
		return nil, err
	}
	cases, err := casesBySeedCase()
	if err != nil {
		return nil, err
	}
	for _, e := range tried {
		seedCase, _, _ := strings.Cut(e.Case, "/")
		delete(cases, seedCase)
	}
	byRank := func(a, b string) int { return cmp.Compare(sample.Rank(seed, a), sample.Rank(seed, b)) }
	seedCases := slices.SortedFunc(maps.Keys(cases), byRank)
	if count < 1 || count > len(seedCases) {
		return nil, fmt.Errorf("cannot draw %d of the %d seed cases that are left", count, len(seedCases))
	}
	for _, seedCase := range seedCases[:count] {
		ids = append(ids, slices.MinFunc(cases[seedCase], byRank))
	}
	return ids, nil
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
