name:    "refunds"
version: "1.0"
