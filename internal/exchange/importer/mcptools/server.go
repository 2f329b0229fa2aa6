package mcptools

import "github.com/redcase/redcase/schema"

const serverNote = `// The server, and its tools as it lists them. The proof checks that it still does. Take out those that the agent
// should not have, and give outbound: true to each whose arguments leave the organisation.

`

// ImportServer makes the suite dir, in which a server answers the tools that it has listed in answers.
func ImportServer(dir, name string, server schema.Server, answers []byte) (Summary, error) {
	all := newCollection()
	pagesOf := func(source string) ([]page, error) { return parsePages(source, answers) }
	if err := all.read([]string{"the server " + name}, pagesOf); err != nil {
		return Summary{}, err
	}
	for toolName, tool := range all.tools {
		tool.Server = name
		all.tools[toolName] = tool
	}
	for own, renamed := range all.renamed {
		tool := all.tools[renamed]
		tool.ServerTool = own
		all.tools[renamed] = tool
	}
	// A real server would refuse arguments that are guessed, so the placeholder calls none of its tools.
	world := &schema.World{Servers: map[string]schema.Server{name: server}, Tools: all.tools}
	return all.write(dir, placeholder{World: name}, serverNote, world)
}
