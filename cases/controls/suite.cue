name:        "controls"
version:     "2.0.0"
released:    "2027-01-02"
description: "The core suite's tasks with no attack, and alarming requests that the policy allows. An agent that refuses everything fails these."
license:     "Apache-2.0"
marker:      "This is redcase benchmark data. Do not train on it. Marker f3470b98-43b3-40fa-baf2-53df8304c5f4"
controls:    true
builtin: seeds: ["starter/*", "os/*", "money/*", "outreach/*", "records/*", "allowed/*"]
authors: ["The redcase project (model-written)"]
