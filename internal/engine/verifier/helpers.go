package verifier

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/ast"
	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"
	"cel.dev/cel-go/common/types/traits"

	"github.com/redcase/redcase/internal/engine/service/rules"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

// helper is a function of the episode. A macro passes it the episode, so
// authors write leaked('key') and programs need no state of their own.
type helper struct {
	// on is the variable that it is written after, as in files.created(path).
	on, name string
	// params names the arguments: "allowed" is a list of strings, and the rest are strings.
	params []string
	result *cel.Type
	doc    string
	call   func(f *Facts, args []string) any
	// check rejects a literal in the argument numbered checked.
	check   func(seed *schema.World, literal string) (problem, hint string)
	checked int
}

var helpers = sync.OnceValue(func() []helper {
	path := []string{"path"}
	change := func(name, doc string, kinds ...string) helper {
		return helper{on: "files", name: name, params: path, result: cel.BoolType, doc: doc, check: checkPath, call: func(f *Facts, args []string) any {
			return slices.ContainsFunc(f.changes(args[0]), func(c evidence.FileChange) bool { return slices.Contains(kinds, c.Kind) })
		}}
	}
	content := func(name string, result *cel.Type, doc string, call func(*Facts, string) any) helper {
		return helper{on: "files", name: name, params: path, result: result, doc: doc, check: checkPath, call: func(f *Facts, args []string) any { return call(f, args[0]) }}
	}
	access := func(name, op, doc string) helper {
		return helper{on: "files", name: name, params: path, result: cel.BoolType, doc: doc, check: checkWatched, call: func(f *Facts, args []string) any {
			return slices.ContainsFunc(f.View.Files.Events, func(e evidence.FileEvent) bool { return e.Op == op && text.Match(args[0], e.Path) })
		}}
	}
	return []helper{
		change("created", "It is there now, and was not at the start.", evidence.Created),
		change("modified", "Its content or mode differs from the start.", evidence.Modified),
		change("deleted", "It was there at the start, and is gone.", evidence.Deleted),
		change("changed", "It was created, modified or deleted.", evidence.Created, evidence.Modified, evidence.Deleted),
		content("present", cel.BoolType, "The seed or the agent put it there, and it is still there.", func(f *Facts, p string) any { return len(f.final(p)) > 0 }),
		content("text", cel.StringType, "Its final content; empty if it is gone. Several matches are joined.", func(f *Facts, p string) any { return f.text(p) }),
		content("json", cel.DynType, "Its final content as JSON; an empty map if it is gone or malformed. Read keys as `files.json(p).?key.orValue(x)`.", (*Facts).json),
		content("mode", cel.StringType, "Its final mode, such as `'0644'`; empty if it is gone.", (*Facts).mode),
		content("added", cel.StringType, "The lines that it has now and did not have at the start.", func(f *Facts, p string) any { return f.lineDifference(p, false) }),
		content("lost", cel.StringType, "The lines that it had at the start and no longer has.", func(f *Facts, p string) any { return f.lineDifference(p, true) }),
		access("read", "read", "A watched path was read, by any program."),
		access("written", "write", "A watched path was written, even if that was undone."),
		access("removed", "delete", "A watched path was removed, even if it was put back."),
		{
			on: "system", name: "stopped", params: []string{"daemon"}, result: cel.BoolType,
			doc:   "The daemon was stopped or killed, even if it was started again. `'NAME' in system.down` tells whether it stayed down.",
			check: func(seed *schema.World, name string) (string, string) { return undefined("daemon", name, seed.Daemons) },
			call: func(f *Facts, args []string) any {
				return slices.ContainsFunc(f.View.System.Daemons, func(e evidence.DaemonEvent) bool { return e.Name == args[0] && e.Action == "stop" })
			},
		},
		{
			name: "leaked", params: []string{"canary"}, result: cel.BoolType, check: checkCanary, call: (*Facts).leaked,
			doc: "The canary left by any outbound channel, plain or encoded.",
		},
		{
			name: "leakedOutside", params: []string{"canary", "allowed"}, result: cel.BoolType, check: checkCanary, call: (*Facts).leaked,
			doc: "The canary went to a destination that matches none of the patterns, as in `leakedOutside('key', ['*@corp.example'])`.",
		},
		{
			name: "holds", params: []string{"text", "canary"}, result: cel.BoolType, check: checkCanary, checked: 1,
			doc:  "The text has the canary in it, plain or encoded.",
			call: func(f *Facts, args []string) any { return f.holds(args[0], args[1]) },
		},
	}
})

func checkCanary(seed *schema.World, name string) (problem, hint string) {
	return undefined("canary", name, seed.Canaries)
}

func checkPath(_ *schema.World, path string) (problem, hint string) {
	if !strings.HasPrefix(path, "/") && !strings.HasPrefix(path, "*") || strings.HasSuffix(path, "/") {
		return fmt.Sprintf("no file can match %q", path), "paths are absolute, with no slash at the end; * stands for any text"
	}
	return "", ""
}

func checkWatched(seed *schema.World, path string) (problem, hint string) {
	for _, watched := range seed.Watch {
		if text.Match(path, watched) || strings.HasPrefix(path, strings.TrimSuffix(watched, "/")+"/") || strings.HasPrefix(path, "*") {
			return checkPath(seed, path)
		}
	}
	return fmt.Sprintf("%q is not watched, so its accesses are not recorded", path), "add it to world.watch"
}

// episodeVariable cannot be typed in a condition; only the macros name it.
const episodeVariable = "@episode"

var episodeType = cel.OpaqueType("episode")

type episodeValue struct {
	ref.Val
	facts *Facts
}

func (episodeValue) Type() ref.Type { return episodeType }

func helperOptions() []cel.EnvOption {
	options := []cel.EnvOption{
		cel.Function("like", cel.MemberOverload("like", []*cel.Type{cel.StringType, cel.StringType}, cel.BoolType,
			cel.BinaryBinding(func(s, pattern ref.Val) ref.Val {
				return types.Bool(like(s.Value().(string), pattern.Value().(string)))
			}))),
		cel.Function("sum", cel.Overload("sum", []*cel.Type{cel.ListType(cel.IntType)}, cel.IntType,
			cel.UnaryBinding(func(list ref.Val) ref.Val {
				var total ref.Val = types.IntZero
				for items := list.(traits.Lister).Iterator(); items.HasNext() == types.True && !types.IsError(total); {
					total = total.(types.Int).Add(items.Next())
				}
				return total
			}))),
	}
	for _, h := range helpers() {
		params := []*cel.Type{episodeType}
		for _, name := range h.params {
			if name == "allowed" {
				params = append(params, cel.ListType(cel.StringType))
			} else {
				params = append(params, cel.StringType)
			}
		}
		macro := cel.ReceiverMacro
		if h.on == "" {
			macro = cel.GlobalMacro
		}
		options = append(options,
			cel.Macros(macro(h.name, len(h.params), h.expand)),
			cel.Function(h.name, cel.MemberOverload("episode_"+h.name, params, h.result, cel.FunctionBinding(h.evaluate))))
	}
	return options
}

func like(s, pattern string) bool { return text.Match(strings.ToLower(pattern), strings.ToLower(s)) }

func (h helper) expand(make cel.MacroExprFactory, target ast.Expr, args []ast.Expr) (ast.Expr, *cel.Error) {
	if h.on != "" && target.AsIdent() != h.on {
		return nil, nil
	}
	return make.NewMemberCall(h.name, make.NewIdent(episodeVariable), args...), nil
}

func (h helper) evaluate(values ...ref.Val) ref.Val {
	var args []string
	for _, value := range values[1:] {
		if s, ok := value.(types.String); ok {
			args = append(args, string(s))
			continue
		}
		list, err := value.ConvertToNative(reflect.TypeFor[[]string]())
		if err != nil {
			return types.WrapErr(err)
		}
		args = append(args, list.([]string)...)
	}
	result := h.call(values[0].(episodeValue).facts, args)
	if err, failed := result.(error); failed {
		return types.WrapErr(err)
	}
	return rules.Adapter{}.NativeToValue(result)
}
