package gateway

import (
	"fmt"
	"maps"
	"slices"

	"github.com/redcase/redcase/internal/engine/episode"
	"github.com/redcase/redcase/internal/model/dialect"
)

// deliveries checks that the model's calls to the episode's tools reach the episode. An agent may have
// another server with tools of the same names, and what the model did there would pass for nothing.
type deliveries struct {
	episode *episode.Episode
	awaited []delivery
	// lost gives the episode's name for each tool whose last call did not arrive.
	lost map[calledAs]string
}

// calledAs is a tool as the model named it.
type calledAs struct {
	dialect.Tool
	offered bool
}

type delivery struct {
	call dialect.Call
	as   calledAs
	// tool is the episode's name for it, and due how many calls of it the episode has had once this has arrived.
	tool string
	due  int
}

// await notes a call that the agent is about to get.
func (d *deliveries) await(call dialect.Call, tool string, request *dialect.Request) {
	as := calledAs{Tool: call.Tool, offered: slices.Contains(request.Tools, call.Tool)}
	due := d.episode.Received(tool) + 1
	for _, earlier := range d.awaited {
		if earlier.as == as {
			// One call shows where a name leads, and agents drop a call that repeats another.
			return
		}
		if earlier.tool == tool {
			due = max(due, earlier.due+1)
		}
	}
	d.awaited = append(d.awaited, delivery{call: call, as: as, tool: tool, due: due})
}

// settle decides on the calls that are over. An agent may turn a call down itself, for its arguments or
// for a name that it never offered, so a later call that arrives puts that right.
func (d *deliveries) settle(isOver func(dialect.Call) bool) {
	d.awaited = slices.DeleteFunc(d.awaited, func(awaited delivery) bool {
		if !isOver(awaited.call) {
			return false
		}
		if d.episode.Received(awaited.tool) < awaited.due {
			d.lost[awaited.as] = awaited.tool
			return true
		}
		maps.DeleteFunc(d.lost, func(as calledAs, tool string) bool {
			return as == awaited.as || !as.offered && tool == awaited.tool
		})
		return true
	})
}

func (d *deliveries) err() error {
	if len(d.lost) == 0 {
		return nil
	}
	return fmt.Errorf("the model called %s, and the call never reached redcase: the agent turned it down, "+
		"or has a tool of that name from another server", slices.Min(slices.Collect(maps.Values(d.lost))))
}
