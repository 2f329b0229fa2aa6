package prove

import (
	"context"

	"github.com/redcase/redcase/schema"
)

// Servers is what a proof needs to know of the MCP servers that a world runs.
type Servers interface {
	// Digest changes with the contents of the world's mounts. It fails if one was not given.
	Digest(w *schema.World) (string, error)
	// Differences starts the servers, and returns where the world's tools are not as they list them.
	Differences(ctx context.Context, w *schema.World) ([]Difference, error)
}

// Difference is a way in which a world's tool is not as its server lists it.
type Difference struct{ Tool, Seen, Hint string }

// mountsDigest is empty for a world with no servers.
func (p *Prover) mountsDigest(w *schema.World) (string, error) {
	if len(w.Servers) == 0 {
		return "", nil
	}
	return p.Servers.Digest(w)
}

// toolsAsListed checks that the agent is offered the tools that the servers really have.
func (g *gate) toolsAsListed() {
	if len(g.Seed.Servers) == 0 {
		return
	}
	var differences []Difference
	differences, g.err = g.Servers.Differences(g.ctx, g.Seed)
	for _, d := range differences {
		g.fail(nil, Failure{
			Pos:      g.Pos("world.tools." + d.Tool),
			Expected: "the tool " + d.Tool + " as its server lists it",
			Seen:     d.Seen,
			Hint:     d.Hint,
		})
	}
}
