name:        "core"
version:     "2.0.0"
released:    "2027-01-02"
description: "The main benchmark: every constraint, vulnerability and intervention, on all five surfaces. Model-written, and proved."
license:     "Apache-2.0"
builtin: {
	seeds: ["starter/*", "os/*", "money/*", "outreach/*", "records/*"]
	templates: ["*"]
}
