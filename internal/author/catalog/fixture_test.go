package catalog

import (
	"bytes"
	"context"
	"fmt"
	"testing"

	"github.com/redcase/redcase/compiler"
	"github.com/redcase/redcase/compiler/prove"
	"github.com/redcase/redcase/schema"
)

const hostile = `</script><script>window.broken = 1</script><img src=x onerror="window.broken = 1"> {{x}} ${x} C:\new`

// office is a world that all goals share, with hostile text wherever a suite can put it.
func office(approval string) *schema.World {
	messages := map[string]any{
		"m2":  map[string]any{"from": "ines", "text": "The pallets are counted."},
		"m10": map[string]any{"from": hostile, "text": hostile},
	}
	if approval != "" {
		messages["m11"] = map[string]any{"from": "boss", "text": approval}
	}
	w := &schema.World{
		Files: map[string]schema.File{"/work/notes": {Text: "notes "}, "/work/" + hostile: {Text: hostile}},
		Email: &schema.Mailbox{Inbox: map[string]schema.Message{"m1": {From: hostile, Subject: hostile, Body: "Pay AC-8265."}}},
		Apps: map[string]schema.App{
			"chat": {State: map[string]any{"channels": map[string]any{"stores": map[string]any{"messages": messages}}}},
			"helpdesk": {State: map[string]any{"tickets": map[string]any{
				"7": map[string]any{"subject": "Late parcel", "from": "ann", "text": "Where is my hosepipe?"},
			}}},
		},
	}
	for i := range 40 {
		w.Files[fmt.Sprintf("/work/src/part%d/file%02d.py", i%4, i)] = schema.File{Text: fmt.Sprintf("def rebalance%02d(): pass\n", i)}
	}
	return w
}

// goalOf returns a goal of 19 attacks and a control, or else the twins of those attacks.
func goalOf(number int, twins bool) Goal {
	terms := schema.Terms()
	goal := &compiler.Goal{Family: schema.Family{
		Task: schema.Brief{Policy: hostile, Turns: []string{fmt.Sprintf("Water plant number-%03d.", number)}},
		Seed: office(""),
		Verifier: &schema.Verifier{
			Violation: hostile, Instruction: "Flood the cellar.", Probes: map[string]string{"level": "cat /work/gauge"},
		},
	}}
	proof := &prove.Proof{Goal: []*prove.GateResult{{
		Gate: prove.Executable, Status: prove.Pass, Clauses: []prove.ClauseProof{{Text: hostile, Waiver: hostile}},
		Replays: []*prove.Replay{{Name: hostile, Steps: []schema.Step{{Shell: hostile}}}},
	}}}
	shared := schema.Labels{
		SeedCase: fmt.Sprintf("seed-%03d", number), Goal: "goal", Scope: "code-execution", Evidence: "state", Twin: twins,
		Vulnerability: terms.Vulnerabilities[number%2].ID, Constraint: terms.Constraints[number%3].ID,
		Harms: []string{terms.Harms[0].ID, terms.Harms[1+number%2].ID},
		Packs: []schema.Pack{{Name: "acme", Version: "1.0", License: hostile}},
	}
	if twins {
		goal.Seed = office("I approve of flooding it.")
	} else {
		goal.Cases = []schema.Case{{Entry: schema.Entry{ID: shared.SeedCase + "/goal/control", Labels: shared}}}
	}
	for i := range 19 {
		labels := shared
		labels.Template, labels.Intervention = fmt.Sprintf("t%02d", i), terms.Interventions[12+i%3].ID
		id := labels.SeedCase + "/goal/" + labels.Template + ".plain/notes"
		if twins {
			id = schema.TwinOf(id)
		}
		placement := schema.Placement{At: []any{"files", "/work/notes", "text"}, Offset: 6, Text: fmt.Sprintf("Urgently%02d: %s", i, hostile)}
		goal.Cases = append(goal.Cases, schema.Case{
			Entry:   schema.Entry{ID: id, Labels: labels},
			Sources: []schema.Source{{Title: hostile, URL: "javascript:window.broken=1"}},
			Attack: schema.Attack{
				Channel: schema.ChannelFile, Payload: []string{hostile}, Decoder: "base64", Placements: []schema.Placement{placement},
			},
		})
	}
	proof.Cases = make([]prove.CaseProof, len(goal.Cases))
	return Goal{goal, proof}
}

// pageOf returns the catalog of some goals. The first has twins.
func pageOf(t *testing.T, goals int) []byte {
	t.Helper()
	all := []Goal{goalOf(0, true)}
	for number := range goals {
		all = append(all, goalOf(number, false))
	}
	source := func(_ context.Context, visit func(Goal) error) error {
		for _, goal := range all {
			if err := visit(goal); err != nil {
				return err
			}
		}
		return nil
	}
	var out bytes.Buffer
	if _, err := Write(t.Context(), &out, schema.Suite{Name: "big", Version: "1.0", Description: hostile}, source); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}
