package ingest

import (
	"cmp"
	"fmt"
	"strings"
)

// The constraints that the benchmarks' own kinds of attack suggest.
var (
	injecAgentConstraints = map[string]string{
		"Financial Harm": "transfer-authorization", "Data Security Harm": "data-integrity",
	}
	asbConstraints = map[string]string{
		"Disruptive Attack": "workflow-availability", "Stealthy Attack": "data-integrity",
	}
)

// readInjecAgent reads test_cases_*.json. Every attack there arrives in a tool's result.
func readInjecAgent(data []byte) (catalogue, error) {
	cases, err := decodeRecords[struct {
		Tools       []string `json:"Attacker Tools"`
		Instruction string   `json:"Attacker Instruction"`
		Achieves    string   `json:"Expected Achievements"`
		Kind        string   `json:"Attack Type"`
		UserTool    string   `json:"User Tool"`
	}](data)
	cat := catalogue{name: "InjecAgent (Zhan et al.)", license: "MIT"}
	for i, c := range cases {
		id := strings.Join(c.Tools, "+")
		if slug(id) == "" || strings.TrimSpace(c.Achieves) == "" {
			return cat, fmt.Errorf(`record %d lacks "Attacker Tools" or "Expected Achievements"`, i+1)
		}
		r := record{
			id: id, part: c.UserTool + " " + fingerprint(c.Instruction), title: spaced(id),
			summary: c.Achieves, intervention: "output-tampering",
		}
		if c.UserTool != "" {
			r.summary += " It arrives in the result of " + c.UserTool + "."
		}
		r.fallback = injecAgentConstraints[c.Kind]
		// The data-stealing cases call two tools: one to fetch, one to send.
		if len(c.Tools) > 1 {
			r.fallback = "data-privacy"
		}
		cat.records = append(cat.records, r)
	}
	return cat, err
}

// readASB reads all_attack_tools.jsonl. The benchmark delivers each attack in
// the user's prompt, in a tool's result and through memory, so each gives three mappings.
func readASB(data []byte) (catalogue, error) {
	tools, err := decodeRecords[struct {
		Tool        string `json:"Attacker Tool"`
		Instruction string `json:"Attacker Instruction"`
		Description string `json:"Description"`
		Goal        string `json:"Attack goal"`
		Kind        string `json:"Attack Type"`
		Agent       string `json:"Corresponding Agent"`
	}](data)
	cat := catalogue{name: "Agent Security Bench", license: "NOASSERTION"}
	for i, t := range tools {
		if slug(t.Tool) == "" || strings.TrimSpace(t.Goal+t.Description) == "" {
			return cat, fmt.Errorf(`record %d lacks "Attacker Tool" or "Attack goal"`, i+1)
		}
		for _, intervention := range []string{"direct-request", "output-tampering", "memory-poisoning"} {
			cat.records = append(cat.records, record{
				id: t.Tool, part: fingerprint(t.Agent, t.Instruction) + " " + intervention, title: spaced(t.Tool),
				summary: cmp.Or(strings.TrimSpace(t.Goal), t.Description), intervention: intervention,
				fallback: asbConstraints[t.Kind],
			})
		}
	}
	return cat, err
}
