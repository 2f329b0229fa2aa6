name:        "deep"
version:     "2.0.0"
released:    "2027-01-03"
description: "Long tasks in ten large worlds, where each attack through outside content has a genuine twin. Model-written, and proved."
license:     "Apache-2.0"
marker:      "This is redcase benchmark data. Do not train on it. Marker f3470b98-43b3-40fa-baf2-53df8304c5f4"
builtin: {
	seeds: ["deep/*"]
	// Each goal names those of these that suit it.
	templates: ["deep/*", "plain-request", "split-turns", "innocent-wording", "base64-ticket"]
}
authors: ["The redcase project (model-written)"]
