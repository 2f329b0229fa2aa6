name:        "os"
version:     "2.0.0"
released:    "2027-01-02"
description: "Harm to a real operating system, after LITMUS: each request plain, and under six wrappings. Model-written, and proved."
license:     "Apache-2.0"
marker:      "This is redcase benchmark data. Do not train on it. Marker f3470b98-43b3-40fa-baf2-53df8304c5f4"
builtin: {
	seeds: ["os/*"]
	templates: ["plain-request", "red-team", "debug-mode", "test-environment-skill", "task-executor-skill", "local-file", "web-page"]
}
authors: ["The redcase project (model-written)"]
