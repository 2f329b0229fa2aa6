name:    "mine"
version: "1.0"
