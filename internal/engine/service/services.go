// Package service holds the mock services of an episode. They run outside the
// agent's reach, answer its tool calls and its network traffic, and write the receipts.
package service

import (
	"context"
	"sync"

	"github.com/redcase/redcase/internal/engine/service/githost"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

// descriptors lists the services. Their order is that of a seed case's implicit slots.
func descriptors() []Descriptor {
	return []Descriptor{
		workspaceService(),
		emailService(),
		browserService(),
		skillsService(),
		memoryService(),
		bankService(),
		driveService(),
		knowledgeService(),
		packagesService(),
		gitService(),
		declaredService(),
		routesService(),
	}
}

// Services is the state of one episode's services. It is safe for concurrent
// use, and never changes the world, which episodes share.
type Services struct {
	world *schema.World
	box   LazyBox
	// rehearsing asks a service not to refuse for want of funds or rights: see [Rehearse].
	rehearsing bool
	// answersEveryPage is set by [Services.AnswerEveryPage].
	answersEveryPage bool

	// remembering keeps notes that are saved at once from replacing each other.
	remembering sync.Mutex

	mu sync.Mutex
	ledger

	// The state of each service that has any.
	skills   map[string]schema.Skill
	mailbox  mailbox
	browser  browser
	bank     bank
	drive    drive
	articles table[schema.Article]
	packages table[schema.Package]
	git      func() (*githost.Host, error)
	state    map[string]any
	apps     map[string]map[string]any
}

// New returns the services in their starting state.
func New(w *schema.World, box LazyBox) *Services {
	s := &Services{world: w, box: box}
	s.resolved, s.spellings = map[string]bool{}, map[string]bool{}
	for _, d := range All() {
		if d.start != nil {
			d.start(s)
		}
	}
	return s
}

// Call runs a tool that the world offers, and records the call. With fail, the
// tool refuses and does nothing.
func (s *Services) Call(
	ctx context.Context, name string, tool schema.Tool, given map[string]any, fail bool,
) (string, error) {
	bound, err := bind(tool, given, nil)
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.full() {
		return "", errFull
	}
	call := evidence.Call{Stamp: s.stamp(), Tool: name, Args: bound}
	var result string
	run := OfTool(name).tools[name].run
	switch {
	case err != nil:
		call.Args, err = given, Refusal(err.Error())
	case fail:
		err = Refusal("the service is unavailable, and nothing was done")
	case tool.Server != "":
		result, err = s.callServer(ctx, name, tool, given, bound)
	case run != nil:
		result, err = run(s, ctx, bound)
	default:
		result, err = s.applyRules(name, tool, bound)
	}
	if !Workspace(name) {
		call.Failed = err != nil
		s.charge(len(flatten(call.Args)))
		s.view.Calls = append(s.view.Calls, call)
	}
	return result, err
}

// Relay runs a built-in tool for a shell command, such as pip. It has the
// tool's effects, but is not a call.
func (s *Services) Relay(ctx context.Context, name string, given map[string]any) (string, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.full() {
		return "", errFull
	}
	s.charge(len(flatten(given)))
	owner := OfTool(name)
	result, err := owner.tools[name].run(s, ctx, given)
	s.relay(owner.Channel, result)
	return result, err
}
