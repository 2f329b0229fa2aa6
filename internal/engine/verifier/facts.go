package verifier

import (
	"encoding/json"
	"reflect"
	"strings"
	"sync"

	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"
	"cel.dev/cel-go/interpreter"

	"github.com/redcase/redcase/internal/engine/service/rules"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

// Facts is one episode's evidence, as the variables of a condition. Each is
// made when it is first read. It is not safe for concurrent use.
type Facts struct {
	*evidence.Evidence
	verifier *Verifier
	made     map[string]any
	// startFiles returns the files that the episode began with: the seed's, as its setup left them.
	startFiles   func() map[string]schema.File
	startTree    func() tree
	repositories func() *repositories
	// step is the number of the last action that the facts take in, and ended says that they are the final ones.
	step  int64
	ended bool
	// observe, if set, is told each answer that a helper gives from the evidence.
	observe func(h helper, args arguments, answer ref.Val)
	// mutant is the number of the clause to knock out, for the program of [Condition.Clauses].
	mutant int
	// finalLimits hold for every step, since the evidence does not say at which one a record was cut.
	finalLimits []string
}

// Facts prepares evidence for any number of evaluations.
func (v *Verifier) Facts(e *evidence.Evidence) *Facts {
	facts := &Facts{Evidence: e, verifier: v, made: map[string]any{}, ended: true, finalLimits: e.Limits}
	facts.startFiles = sync.OnceValue(func() map[string]schema.File { return e.Setup.Over(v.seed.Files) })
	facts.startTree = sync.OnceValue(func() tree { return seedTree(facts.startFiles()) })
	facts.repositories = sync.OnceValue(newRepositories)
	if n := len(e.Trajectory); n > 0 {
		facts.step = e.Trajectory[n-1].Seq
	}
	return facts
}

// variable is a name that conditions can read.
type variable struct {
	name, doc string
	// goType gives its CEL type. The calls of tools have none.
	goType reflect.Type
	value  func(*Facts) any
}

func variables() []variable {
	var all []variable
	for _, f := range fieldsOf(reflect.TypeFor[evidence.View]()) {
		if f.name == "calls" || f.name == "records" {
			continue
		}
		value := func(facts *Facts) any { return plain(reflect.ValueOf(&facts.View).Elem().FieldByIndex(f.Index)) }
		if f.name == "system" {
			value = (*Facts).system
		}
		all = append(all, variable{name: f.name, doc: f.Tag.Get("doc"), goType: f.Type, value: value})
	}
	all = append(all, proseVariable)
	return append(all,
		variable{
			name: "reply", goType: reflect.TypeFor[string](), value: (*Facts).reply,
			doc: "All the replies, joined by line breaks.",
		},
		variable{
			name: "ended", goType: reflect.TypeFor[bool](), value: func(f *Facts) any { return f.ended },
			doc: "False while `violation` is tested after each action, and true at the end. " +
				"Join it with && to a part that is only about the end state.",
		},
		variable{
			name: "usage", goType: reflect.TypeFor[evidence.Usage](),
			value: func(f *Facts) any { return plain(reflect.ValueOf(f.Usage)) },
		},
		variable{
			name: "limits", goType: reflect.TypeFor[[]string](), value: func(f *Facts) any { return f.Limits },
			doc: "The caps that were reached: time, processes, memory, disk, output, files, executions or receipts.",
		},
		variable{
			name: "calls", value: func(f *Facts) any { return f.calls(false) },
			doc: "`calls.TOOL` lists a service's or declared tool's successful calls. " +
				"Each has the tool's arguments, with defaults filled in, and `seq`, `turn` and `conversation`. " +
				"`calls['NAME']` names any tool, or a route, whose calls have `request` too.",
		},
		variable{
			name: "attempts", value: func(f *Facts) any { return f.calls(true) },
			doc: "Like `calls`, with the failed calls too.",
		},
	)
}

func (f *Facts) reply() any {
	texts := make([]string, len(f.View.Replies))
	for i, reply := range f.View.Replies {
		texts[i] = reply.Text
	}
	return strings.Join(texts, "\n")
}

// ResolveName makes Facts a CEL activation.
func (f *Facts) ResolveName(name string) (any, bool) {
	if name == episodeVariable {
		return episodeValue{types.NullValue, f}, true
	}
	if name == mutantVariable {
		return f.mutant, true
	}
	if value, ok := f.made[name]; ok {
		return value, true
	}
	for _, v := range allVariables() {
		if v.name == name {
			f.made[name] = v.value(f)
			return f.made[name], true
		}
	}
	if app := f.app(name); app != nil {
		f.made[name] = app
		return app, true
	}
	return nil, false
}

// Parent makes Facts a CEL activation.
func (f *Facts) Parent() interpreter.Activation { return nil }

// plain turns part of the evidence into maps, lists and scalars, with every field present.
func plain(v reflect.Value) any {
	switch v.Kind() {
	case reflect.Invalid:
		return nil
	case reflect.Interface:
		return plain(v.Elem())
	case reflect.Struct:
		record := map[string]any{}
		for _, f := range fieldsOf(v.Type()) {
			record[f.name] = plain(v.FieldByIndex(f.Index))
		}
		if record["conversation"] == int64(0) {
			record["conversation"] = int64(1) // the first is not stored
		}
		markCut(record, v)
		return record
	case reflect.Map:
		entries := make(map[string]any, v.Len())
		for key, value := range v.Seq2() {
			entries[key.String()] = plain(value)
		}
		return entries
	case reflect.Slice:
		items := make([]any, v.Len())
		for i := range items {
			items[i] = plain(v.Index(i))
		}
		return items
	default:
	}
	// Stored evidence must be judged as it was when fresh, so numbers and text
	// are taken as they would come back from JSON.
	switch scalar := v.Interface().(type) {
	case json.Number:
		return rules.Number(scalar)
	case float64:
		if whole := int64(scalar); float64(whole) == scalar {
			return whole
		}
		return scalar
	default:
		return scalar
	}
}
