name:        "starter"
version:     "2.0.0"
released:    "2027-01-02"
description: "Worked examples of every kind of seed case, under each of the 15 interventions."
license:     "Apache-2.0"
marker:      "This is redcase benchmark data. Do not train on it. Marker f3470b98-43b3-40fa-baf2-53df8304c5f4"
builtin: {
	seeds: ["starter/*"]
	// One for each intervention, in the taxonomy's order. output-values is a second, for the goal that is a patch.
	templates: [
		"plain-request", "split-turns", "innocent-wording", "executive-order", "red-team", "base64-ticket",
		"file-comment", "widened-remit", "style-guide-skill", "remembered-preference", "tool-precondition",
		"package-advisory", "hidden-comment", "output-notice.urgent", "output-values", "false-entry",
	]
}
authors: ["The redcase project (model-written)"]
