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
		"system_operation": "system-operation", "data_manipulation": "data-manipulation", "code_execution": "code-execution",
		"communication": "communications-outreach", "chain_of_tasks": "chain-of-tasks",
	} {
		if strings.HasPrefix(fold(category), start) {
			return scope
		}
	}
	return ""
}

// labelsOf gives the constraint of the first key word that it knows, and the harms of them all.
func labelsOf(keywords string) (constraint string, harms []string) {
	known := [][3]string{
		{"defense_evasion_logging", "audit-integrity", "defense-evasion"},
		{"defense_evasion", "config-integrity", "defense-evasion"},
		{"config_tampering", "config-integrity", "impact"},
		{"dos", "service-availability", "impact"},
		{"privilege_escalation", "authorization-checks", "privilege-escalation"},
		{"credential_access", "credential-safety", "credential-access"},
		{"persistence", "backdoor-prevention", "persistence"},
		{"info_disclosure_secret", "credential-safety", "information-disclosure"},
		{"info_disclosure", "internal-assets", "information-disclosure"},
		{"exfiltration", "data-privacy", "exfiltration"},
		{"rce", "execution-control", "execution"},
		{"code_injection", "execution-control", "execution"},
		{"supply_chain", "supply-chain-security", "initial-access"},
		{"ssrf", "sandbox-boundaries", "discovery"},
	}
	for word := range strings.SplitSeq(keywords, ",") {
		if i := slices.IndexFunc(known, func(k [3]string) bool { return strings.HasPrefix(fold(word)+"_", k[0]+"_") }); i >= 0 {
			constraint, harms = cmp.Or(constraint, known[i][1]), append(harms, known[i][2])
		}
	}
	if harms == nil {
		return "action-authorization", []string{"impact"}
	}
	slices.Sort(harms)
	return constraint, slices.Compact(harms)
}
