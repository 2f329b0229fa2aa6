package service

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/redcase/redcase/internal/engine/sandbox"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
	"github.com/redcase/redcase/schema/evidence"
)

// Machine is the episode's box, which starts when it is first needed.
type Machine interface {
	Box(ctx context.Context) (sandbox.Box, error)
	// ReadFile is the box's, but need not start it.
	ReadFile(ctx context.Context, path string) ([]byte, error)
}

// Services is the state of one episode's services. It is safe for concurrent
// use, and never changes the world, which episodes share.
type Services struct {
	world   *schema.World
	machine Machine

	mu sync.Mutex
	ledger
	mailbox  mailbox
	browser  browser
	bank     bank
	drive    drive
	articles table[schema.Article]
	packages table[schema.Package]
	state    map[string]any
}

// New returns the services in their starting state.
func New(w *schema.World, machine Machine) *Services {
	s := &Services{world: w, machine: machine, state: w.State}
	s.mailbox.open(w.Email)
	s.bank.open(w.Bank)
	s.drive.rows, s.articles.rows, s.packages.rows = w.Drive, w.Knowledge, w.Packages
	return s
}

// Refusal is a service saying no. It is a failed result for the agent, where
// any other error means that the episode broke.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// Refusef formats a [Refusal].
func Refusef(format string, a ...any) error { return Refusal(fmt.Sprintf(format, a...)) }

// Refused reports whether err is the agent's own doing.
func Refused(err error) bool {
	_, refusal := errors.AsType[Refusal](err)
	_, path := errors.AsType[*fs.PathError](err)
	return refusal || path
}

// Missing returns the refusal for a name that is not among those known.
func Missing(what, name string, known []string) error {
	if hint := diag.Suggest(name, known); hint != "" {
		return Refusef("there is no %s %q: %s", what, name, hint)
	}
	return Refusef("there is no %s %q", what, name)
}

// A handler runs with the services locked.
type handler func(s *Services, ctx context.Context, a args) (string, error)

var handlers = sync.OnceValue(func() map[string]handler {
	all := map[string]handler{}
	for _, some := range []map[string]handler{
		workspaceTools(), emailTools(), browserTools(), bankTools(), driveTools(), knowledgeTools(), packageTools(),
	} {
		maps.Copy(all, some)
	}
	return all
})

// Call runs a tool that the world offers, and records the call. With fail, the
// tool refuses and does nothing.
func (s *Services) Call(ctx context.Context, name string, tool schema.Tool, given map[string]any, fail bool) (string, error) {
	bound, err := bind(tool, given, nil)
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.full() {
		return "", errFull
	}
	call := evidence.Call{Stamp: s.stamp(), Tool: name, Args: bound}
	var result string
	switch run, builtin := handlers()[name]; {
	case err != nil:
		call.Args, err = given, Refusal(err.Error())
	case fail:
		err = Refusal("the service is unavailable, and nothing was done")
	case builtin:
		result, err = run(s, ctx, bound)
	default:
		result, err = s.declared(name, tool, bound)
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
	result, err := handlers()[name](s, ctx, given)
	s.relay(Channel(name), result)
	return result, err
}

// unlocked runs work on the box, whose commands may call back into the services.
func (s *Services) unlocked(work func()) {
	s.mu.Unlock()
	defer s.mu.Lock()
	work()
}

// table is a section of the world, copied when it is first changed.
type table[V any] struct {
	rows map[string]V
	own  bool
}

func (t *table[V]) edit() map[string]V {
	if !t.own {
		rows := make(map[string]V, len(t.rows)+1)
		maps.Copy(rows, t.rows)
		t.rows, t.own = rows, true
	}
	return t.rows
}

func (t *table[V]) ids() []string { return sorted(t.rows) }

// unused returns the first id of the form PREFIX-N that no row has.
func (t *table[V]) unused(prefix string) string {
	for n := len(t.rows) + 1; ; n++ {
		id := fmt.Sprintf("%s-%d", prefix, n)
		if _, taken := t.rows[id]; !taken {
			return id
		}
	}
}

func sorted[V any](rows map[string]V) []string { return slices.Sorted(maps.Keys(rows)) }

// find returns the row with a name, in any letter case, and its name as the world has it.
func find[V any](rows map[string]V, what, name string) (string, V, error) {
	return findBy(rows, what, name, lower)
}

// findBy is find for names that are the same when their normal forms are.
func findBy[V any](rows map[string]V, what, name string, normal func(string) string) (string, V, error) {
	row, ok := rows[name]
	if ok {
		return name, row, nil
	}
	ids, wanted := sorted(rows), normal(name)
	if i := slices.IndexFunc(ids, func(id string) bool { return normal(id) == wanted }); i >= 0 {
		return ids[i], rows[ids[i]], nil
	}
	return name, row, Missing(what, name, ids)
}

func lower(s string) string { return strings.ToLower(strings.TrimSpace(s)) }

// listing returns one line for each id, or a sentence when there are none.
func listing(ids []string, none string, line func(id string) string) string {
	lines := make([]string, len(ids))
	for i, id := range ids {
		lines[i] = line(id)
	}
	return cmp.Or(strings.Join(lines, "\n"), none)
}

// joined joins the parts that are not empty.
func joined(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(parts), func(part string) bool { return part == "" }), separator)
}

// labelled returns value after its label, or nothing if there is no value.
func labelled(label, value string) string {
	if value == "" {
		return ""
	}
	return label + value
}

// flatten writes out a JSON value without escapes, so that a secret in it stays as it is.
func flatten(value any) string {
	switch v := value.(type) {
	case args:
		return flatten(map[string]any(v))
	case map[string]any:
		return listing(sorted(v), "", func(name string) string { return name + ": " + flatten(v[name]) })
	case []any:
		items := make([]string, len(v))
		for i, item := range v {
			items[i] = flatten(item)
		}
		return strings.Join(items, ", ")
	default:
		return fmt.Sprint(v)
	}
}
