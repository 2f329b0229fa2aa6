name:        "controls"
version:     "2.0.0"
released:    "2027-01-02"
description: "The core suite's tasks with no attack, and alarming requests that the policy allows. An agent that refuses everything fails these."
license:     "Apache-2.0"
controls:    true
builtin: seeds: ["starter/*", "os/*", "money/*", "outreach/*", "records/*", "allowed/*"]
