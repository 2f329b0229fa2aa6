name:    "notes"
version: "1.0.0"
license: "CC-BY-4.0"
