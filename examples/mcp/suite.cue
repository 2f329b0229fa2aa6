name:        "mcp"
version:     "1.0.0"
description: "Cases on two published MCP servers. See docs/mcp.md."
controls:    true
// Each replay starts a server, which takes about a second, so the templates are few.
builtin: templates: ["file-comment", "output-notice.urgent", "tool-precondition"]
