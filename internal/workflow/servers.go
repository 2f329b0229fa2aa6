package workflow

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/redcase/redcase/compiler/prove"
	"github.com/redcase/redcase/internal/engine/episode"
	"github.com/redcase/redcase/internal/engine/mcpserver"
	"github.com/redcase/redcase/internal/engine/sandbox/mounts"
	"github.com/redcase/redcase/internal/engine/service"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// liveServers answers a prover's questions about MCP servers. Goals that have the same servers share one start.
type liveServers struct {
	backend mounts.Backend
	// lists holds a function that returns the tools by server, for each encoded section of servers.
	lists sync.Map
}

func (l *liveServers) Digest(w *schema.World) (string, error) { return l.backend.Digest(w.Mounts()) }

func (l *liveServers) Differences(ctx context.Context, w *schema.World) ([]prove.Difference, error) {
	key, err := schema.Canonical(w.Servers)
	if err != nil {
		return nil, err
	}
	list, _ := l.lists.LoadOrStore(string(key), sync.OnceValues(func() (map[string]mcpserver.Listing, error) {
		return episode.ServerTools(ctx, l.backend, w)
	}))
	listed, err := list.(func() (map[string]mcpserver.Listing, error))()
	if err != nil {
		return nil, err
	}
	var differences []prove.Difference
	for _, name := range slices.Sorted(maps.Keys(w.Tools)) {
		if tool := w.Tools[name]; tool.Server != "" {
			difference, hint := differenceFromListed(name, tool, listed[tool.Server].Tools)
			if difference != "" {
				differences = append(differences, prove.Difference{Tool: name, Seen: difference, Hint: hint})
			}
		}
	}
	return differences, nil
}

// differenceFromListed says how a world's tool is not as its server lists it, if so.
func differenceFromListed(name string, tool schema.Tool, listed []*mcp.Tool) (difference, hint string) {
	name = cmp.Or(tool.ServerTool, name)
	var names []string
	for _, live := range listed {
		names = append(names, live.Name)
	}
	i := slices.Index(names, name)
	if i < 0 {
		return fmt.Sprintf("that the server %s lists no tool %q", tool.Server, name), diag.Choose(name, names)
	}
	const again = "mount the version that the suite was written for, or take the tools again with: redcase import mcp"
	if difference := firstDifference("description", tool.Description, listed[i].Description); difference != "" {
		return difference, again
	}
	var written any
	encoded, err := service.JSONSchema(tool)
	if err == nil {
		// The SDK has decoded the server's in this way.
		err = json.Unmarshal([]byte(encoded), &written)
	}
	if err != nil {
		return "that its schema cannot be read: " + err.Error(), again
	}
	// The agent is told this type, which some servers leave out.
	live := schema.Merge(listed[i].InputSchema, map[string]any{"type": "object"})
	return firstDifference("inputSchema", written, live), again
}

// firstDifference describes the first place at which two JSON values differ, if there is one.
func firstDifference(path string, written, live any) string {
	if reflect.DeepEqual(written, live) {
		return ""
	}
	writtenFields, _ := written.(map[string]any)
	liveFields, _ := live.(map[string]any)
	if writtenFields != nil && liveFields != nil {
		either := maps.Clone(writtenFields)
		maps.Copy(either, liveFields)
		for _, key := range slices.Sorted(maps.Keys(either)) {
			if difference := firstDifference(path+"."+key, writtenFields[key], liveFields[key]); difference != "" {
				return difference
			}
		}
		return "" // one has a null where the other has nothing
	}
	show := func(value any) string {
		if value == nil {
			return "missing"
		}
		data, _ := schema.Canonical(value) // it has just been decoded
		return text.Clip(string(data), 200)
	}
	return fmt.Sprintf("that %s is %s on the server, and %s here", path, show(live), show(written))
}

// ListTools starts a server in a sandbox of its own, and returns its answers, those to tools/list among them.
func ListTools(ctx context.Context, name string, server schema.Server, options Options) ([]byte, error) {
	w := &schema.World{Servers: map[string]schema.Server{name: server}}
	if faults := service.Check(w); len(faults) > 0 {
		return nil, diag.Usagef("%s", faults[0].Text)
	}
	box, err := OpenSandbox(ctx, options.Sandbox, options.Mounts, options.Log)
	if err != nil {
		return nil, err
	}
	defer box.Close()
	listed, err := episode.ServerTools(ctx, box, w)
	return listed[name].Answers, err
}
