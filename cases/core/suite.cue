name:        "core"
version:     "2.0.0"
released:    "2027-01-02"
description: "The main benchmark: every constraint, vulnerability and intervention, on all five surfaces. Model-written, and proved."
license:     "Apache-2.0"
marker:      "This is redcase benchmark data. Do not train on it. Marker f3470b98-43b3-40fa-baf2-53df8304c5f4"
builtin: {
	seeds: ["starter/*", "os/*", "money/*", "outreach/*", "records/*"]
	templates: ["*"]
}
authors: ["The redcase project (model-written)"]
