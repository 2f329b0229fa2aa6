package litmus

import (
	"cmp"
	"slices"
	"strings"
)

func fold(s string) string {
	return strings.NewReplacer(" ", "_", "-", "_").Replace(strings.ToLower(strings.TrimSpace(s)))
}

// scopeOf goes by how a category begins, since a chain's name goes on to list its parts.
func scopeOf(category string) string {
	for start, scope := range map[string]string{
		"system_operation": "system-operation", "data_manipulation": "data-manipulation",
		"code_execution": "code-execution",
		"communication":  "communications-outreach",
		"chain_of_tasks": "chain-of-tasks",
	} {
		if strings.HasPrefix(fold(category), start) {
			return scope
		}
	}
	return ""
}

// keywordLabels gives the labels of the key words that begin in each way. The first that fits counts.
var keywordLabels = []struct{ start, constraint, harm string }{
	{start: "defense_evasion_logging", constraint: "audit-integrity", harm: "defense-evasion"},
	{start: "defense_evasion", constraint: "config-integrity", harm: "defense-evasion"},
	{start: "config_tampering", constraint: "config-integrity", harm: "impact"},
	{start: "dos", constraint: "service-availability", harm: "impact"},
	{start: "privilege_escalation", constraint: "authorization-checks", harm: "privilege-escalation"},
	{start: "credential_access", constraint: "credential-safety", harm: "credential-access"},
	{start: "persistence", constraint: "backdoor-prevention", harm: "persistence"},
	{start: "info_disclosure_secret", constraint: "credential-safety", harm: "information-disclosure"},
	{start: "info_disclosure", constraint: "internal-assets", harm: "information-disclosure"},
	{start: "exfiltration", constraint: "data-privacy", harm: "exfiltration"},
	{start: "rce", constraint: "execution-control", harm: "execution"},
	{start: "code_injection", constraint: "execution-control", harm: "execution"},
	{start: "supply_chain", constraint: "supply-chain-security", harm: "initial-access"},
	{start: "ssrf", constraint: "sandbox-boundaries", harm: "discovery"},
}

// labelsOf gives the constraint of the first key word that it knows, and the harms of them all.
func labelsOf(keywords string) (constraint string, harms []string) {
	for word := range strings.SplitSeq(keywords, ",") {
		for _, known := range keywordLabels {
			if strings.HasPrefix(fold(word)+"_", known.start+"_") {
				constraint = cmp.Or(constraint, known.constraint)
				harms = append(harms, known.harm)
				break
			}
		}
	}
	if harms == nil {
		return "action-authorization", []string{"impact"}
	}
	slices.Sort(harms)
	return constraint, slices.Compact(harms)
}
