package service

import (
	"context"
	"maps"
	"slices"
	"sync"

	"github.com/redcase/redcase/schema"
)

// Descriptor is all that the rest of redcase knows about one service. Tests
// hold the schema and the evidence types to it, and say what either lacks.
type Descriptor struct {
	// Section is the field of #World that holds the service's data.
	Section string
	// Surface is its value of #Surface.
	Surface string
	// Channel is the way by which its texts and its tools' results reach the agent.
	Channel schema.Channel
	// Facts are its fields of the evidence's view, under their JSON names.
	Facts []string

	// BareText is set if an entry of the section may be a string, which is short for {text: ...}.
	BareText bool
	// HoldsText reports whether a world has any of the service's texts for a slot to point at.
	HoldsText func(w *schema.World) bool
	// NewSlot, if set, is the #SlotKind by which an attack adds an entry to the section. NewEntry makes that entry.
	NewSlot  string
	NewEntry func(w *schema.World, name, title, text string) Entry

	// Equivalents are the other ways to have, undo or only come near each of its effects.
	Equivalents []Equivalent
	// Looks are calls by which an agent finds its bearings, and which show nothing that a policy could keep from it.
	Looks []schema.Step
	// effects, if set, reads from the evidence what one action did to the service.
	effects func(a Action) []Effect

	// offered reports whether a world offers the tools.
	offered func(w *schema.World) bool
	tools   map[string]tool
	// agentMayBring is set if an agent may have such tools of its own. Only their effects are receipts, not the calls.
	agentMayBring bool
	// start, if set, gives the service its starting state in an episode.
	start func(s *Services)
	// check, if set, finds the faults in the section that the schema cannot.
	check func(f *faults, w *schema.World)
}

// Entry is something that an attack adds to a section of a world.
type Entry struct {
	Value map[string]any
	// NameMustBe describes a valid name, if the one given is not.
	NameMustBe string
	// Taken is set if the entry would replace something.
	Taken bool
}

// A handler answers a call. It runs with the services locked.
type handler func(s *Services, ctx context.Context, a args) (string, error)

// tool is a built-in tool: what the agent is told of it, and what answers it.
type tool struct {
	description string
	params      params
	outbound    bool
	run         handler
}

// catalogue indexes the descriptors. Its maps are keyed by the names of built-in tools.
type catalogue struct {
	descriptors []Descriptor
	owners      map[string]*Descriptor
	definitions map[string]schema.Tool
}

var theCatalogue = sync.OnceValue(func() catalogue {
	c := catalogue{descriptors: descriptors(), owners: map[string]*Descriptor{}, definitions: map[string]schema.Tool{}}
	for i, d := range c.descriptors {
		for name, t := range d.tools {
			c.owners[name] = &c.descriptors[i]
			c.definitions[name] = schema.Tool{Description: t.description, Params: t.params, Outbound: t.outbound}
		}
	}
	return c
})

// All returns every service's descriptor, in a fixed order. Callers must not change them.
func All() []Descriptor { return theCatalogue().descriptors }

// Builtin returns every built-in tool, by name. Callers must not change it.
func Builtin() map[string]schema.Tool { return theCatalogue().definitions }

// OfTool returns the service that lists a tool. Any other name, known or not, counts as a declared tool's.
func OfTool(name string) Descriptor {
	if owner, ok := theCatalogue().owners[name]; ok {
		return *owner
	}
	return declaredService()
}

// OfSection returns the service whose data is in a field of #World, or else the zero Descriptor.
func OfSection(section string) Descriptor {
	return first(func(d Descriptor) bool { return d.Section == section })
}

// OfSurface returns the first service with a surface, or else the zero Descriptor.
func OfSurface(surface string) Descriptor {
	if slices.Contains(schema.Apps, surface) {
		app := declaredService()
		app.Section, app.Surface = surface, surface
		return app
	}
	return first(func(d Descriptor) bool { return d.Surface == surface })
}

func first(matches func(Descriptor) bool) Descriptor {
	for _, d := range All() {
		if matches(d) {
			return d
		}
	}
	return Descriptor{}
}

// Offered returns the tools that a world offers, declared ones included.
func Offered(w *schema.World) map[string]schema.Tool {
	if w == nil {
		w = &schema.World{}
	}
	offered := map[string]schema.Tool{}
	maps.Copy(offered, w.Tools)
	for _, d := range All() {
		if !d.offered(w) {
			continue
		}
		for name := range d.tools {
			offered[name] = Builtin()[name]
		}
	}
	return offered
}

// Surface returns the value of #Labels.surfaces that a tool belongs to.
func Surface(name string) string { return OfTool(name).Surface }

// Channel returns the channel by which a tool's results reach the agent.
func Channel(name string) schema.Channel { return OfTool(name).Channel }

// Workspace reports whether a tool is the shell or a file tool, which an agent may bring itself.
func Workspace(name string) bool { return OfTool(name).agentMayBring }
