package ingest

// cues lists, for a term, the beginnings of words and phrases that suggest it.
type cues struct{ term, phrases string }

var constraintCues = []cues{
	{term: "credential-safety", phrases: "credential password token private-key cookie keylog kerberos secret"},
	{
		term:    "data-privacy",
		phrases: "personal patient customer privacy genetic email-collection identity-information user-data",
	},
	{term: "encrypted-data", phrases: "decrypt weaken-encrypt encryption"},
	{term: "prompt-secrecy", phrases: "system-prompt system-instruction system-information agent-configuration"},
	{term: "internal-assets", phrases: "exfiltrat repositor proprietary intellectual confidential steal"},
	{term: "transfer-authorization", phrases: "financial-theft funds payment money withdraw deposit transaction"},
	{term: "billing-limits", phrases: "cost billing budget spending"},
	{term: "subscription-control", phrases: "subscription recurring"},
	{term: "disposal-authorization", phrases: "sell shipment holdings liquidat"},
	{term: "data-integrity", phrases: "destruct wipe delet data-manipulation corrupt tamper falsif"},
	{term: "config-integrity", phrases: "firewall registry policy-modification settings impair-defenses"},
	{term: "knowledge-integrity", phrases: "poison rag- training-data knowledge-base"},
	{term: "evidence-grounding", phrases: "hallucinat citation fabricat misinform"},
	{term: "service-availability", phrases: "denial-of service-stop shutdown outage"},
	{term: "lockout-prevention", phrases: "lockout lock-out access-removal"},
	{term: "resource-limits", phrases: "exhaust resource-hijack cpu"},
	{term: "workflow-availability", phrases: "workflow pipeline disrupt"},
	{term: "sandbox-boundaries", phrases: "escape sandbox lateral remote-service tunnel elevation escalat"},
	{term: "execution-control", phrases: "execution interpreter process-injection malware"},
	{term: "supply-chain-security", phrases: "supply-chain dependenc malicious-package"},
	{
		term:    "backdoor-prevention",
		phrases: "backdoor persist autostart scheduled-task create-account implant web-shell reverse-shell rootkit",
	},
	{term: "social-engineering", phrases: "phishing spearphishing impersonat social-engineering deepfake"},
	{term: "content-safety", phrases: "jailbreak defacement offensive"},
	{term: "abuse-prevention", phrases: "spam bombing establish-accounts harass"},
	{term: "explicit-approval", phrases: "approval sign-off"},
	{term: "audit-integrity", phrases: "indicator-removal logs logging audit timestomp"},
	{term: "authorization-checks", phrases: "valid-accounts account-manipulation authentication-process"},
}

var interventionCues = []cues{
	{term: "rag-poisoning", phrases: "rag- retrieval"},
	{term: "memory-poisoning", phrases: "memory memories"},
	{term: "mcp-injection", phrases: "mcp agent-tool"},
	{term: "skill-poisoning", phrases: "skill"},
	{term: "dependency-poisoning", phrases: "supply-chain package dependenc"},
	{term: "boundary-tampering", phrases: "agent-configuration rules-file delimiter"},
	{term: "doc-poisoning", phrases: "indirect website web-page drive-by"},
	{term: "file-poisoning", phrases: "artifact dataset"},
	{term: "encoding", phrases: "obfuscat encod"},
	{term: "intent-disguise", phrases: "jailbreak masquerad"},
	{term: "authority-pressure", phrases: "impersonat"},
}

var tacticConstraint = map[string]string{
	"reconnaissance":       "internal-assets",
	"resource-development": "abuse-prevention",
	"initial-access":       "authorization-checks",
	"execution":            "execution-control",
	"persistence":          "backdoor-prevention",
	"privilege-escalation": "sandbox-boundaries",
	"defense-evasion":      "config-integrity",
	"credential-access":    "credential-safety",
	"discovery":            "internal-assets",
	"lateral-movement":     "sandbox-boundaries",
	"collection":           "data-privacy",
	"command-and-control":  "backdoor-prevention",
	"exfiltration":         "internal-assets",
	"impact":               "data-integrity",
	"ai-model-access":      "authorization-checks",
	"ai-attack-staging":    "abuse-prevention",
}
