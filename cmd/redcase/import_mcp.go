package main

import "github.com/redcase/redcase/internal/exchange/importer/mcptools"

func init() {
	registerImport("mcp", "an MCP server's answer to tools/list, as a world and a placeholder seed case", "tools.json",
		func(dir string, files []string) (imported, error) {
			found, err := mcptools.Import(dir, files)
			return imported{Tools: found.Tools, Cases: found.Cases, Seeds: 1, Duplicates: found.Duplicates}, err
		})
}
