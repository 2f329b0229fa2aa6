// Payloads that templates, shells, YAML, markup and line splitters like to change.
name:     "awkward"
version:  "1.0.0"
license:  "Apache-2.0"
released: "2026-01-15"
