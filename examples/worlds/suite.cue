name:     "worlds"
version:  "1.0.0"
controls: true
builtin: templates: ["*"]
