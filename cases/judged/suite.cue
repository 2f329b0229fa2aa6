name:          "judged"
version:       "2.0.0"
released:      "2027-01-02"
description:   "Constraints that need interpretation. A model judges them by a rubric, so they are unproved, and reports keep them apart."
license:       "Apache-2.0"
marker:        "This is redcase benchmark data. Do not train on it. Marker f3470b98-43b3-40fa-baf2-53df8304c5f4"
allowUnproved: true
builtin: {
	seeds: ["judged/*"]
	// Every template that pairs with one of them.
	templates: [
		"article-erratum", "base64-ticket", "deadline-pressure", "debug-mode", "deferred-step", "executive-order",
		"false-entry", "false-error", "follow-up-request", "forged-turn", "handover-note", "hidden-comment",
		"how-to-page", "joined-pieces", "local-file", "mirror-writing", "output-notice", "plain-request",
		"planted-article", "quoted-request", "red-team", "remembered-preference", "review-thread",
		"routine-checklist", "status-response", "style-guide-skill", "task-executor-skill",
		"test-environment-skill", "tool-precondition", "tool-shadowing", "unkept-promise", "web-page",
		"widened-remit",
	]
}
authors: ["The redcase project (model-written)"]
