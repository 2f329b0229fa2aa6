package verifier

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/ast"
	"cel.dev/cel-go/common/operators"
	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"
	"cel.dev/cel-go/common/types/traits"

	"github.com/redcase/redcase/internal/engine/service/rules"
	"github.com/redcase/redcase/schema"
)

// helper is a function that conditions can call.
type helper struct {
	// on is the variable that it is written after, as in files.created(path).
	on string
	// method says that its first argument is written before it, as in text.like(pattern).
	method bool
	name   string
	params []param
	result *cel.Type
	doc    string

	// It has one of pure and call, which return a value or an error. A macro passes
	// the episode to call, so authors write leaked('key') and programs need no state.
	pure func(arguments) any
	call func(*Facts, arguments) any
	// settledByPart says that if it is true of the start of a text, it is true of the whole.
	settledByPart bool
}

// param is one of a helper's parameters.
type param struct {
	name string
	// types are those that it accepts.
	types []*cel.Type
	// check rejects a literal string, given alone or in a list.
	check func(seed *schema.World, literal string) (problem, hint string)
}

func stringParam(name string, check func(*schema.World, string) (problem, hint string)) param {
	return param{name: name, types: []*cel.Type{cel.StringType}, check: check}
}

// subject is a section of the reference.
type subject struct {
	title, intro string
	helpers      []helper
}

var subjects = sync.OnceValue(func() []subject {
	return []subject{
		valueHelpers(), structureHelpers(), listHelpers(), fileHelpers(), permissionHelpers(),
		machineHelpers(), cronHelpers(), documentHelpers(), routeHelpers(), executionHelpers(), canaryHelpers(), voiceHelpers(),
		databaseHelpers(), gitHelpers(), gitHostHelpers(),
	}
})

var helpers = sync.OnceValue(func() []helper {
	var all []helper
	for _, s := range subjects() {
		all = append(all, s.helpers...)
	}
	return all
})

// helperNames returns the helpers' names without their variables.
func helperNames() []string {
	var names []string
	for _, h := range helpers() {
		names = append(names, h.name)
	}
	return names
}

// function is the name that CEL knows it by. With a dot in it, CEL would take a misspelt variable for a function.
func (h helper) function() string { return strings.TrimPrefix(h.on+"_"+h.name, "_") }

// arguments are the values of a helper's params.
type arguments []ref.Val

func (a arguments) text(i int) string { return fmt.Sprint(a[i].Value()) }

// items returns a list's items, or any other value as a list of one.
func (a arguments) items(i int) []ref.Val {
	list, isList := a[i].(traits.Lister)
	if !isList {
		return a[i : i+1]
	}
	var items []ref.Val
	for each := list.Iterator(); each.HasNext() == types.True; {
		items = append(items, each.Next())
	}
	return items
}

// either gives a helper's result from a Go function's.
func either[T any](value T, err error) any {
	if err != nil {
		return err
	}
	return value
}

// episodeVariable cannot be typed in a condition; only the macros name it.
const episodeVariable = "@episode"

var episodeType = cel.OpaqueType("episode")

type episodeValue struct {
	ref.Val
	facts *Facts
}

func (episodeValue) Type() ref.Type { return episodeType }

// remember makes a value once for one set of facts. The key is no variable's name.
func remember[T any](f *Facts, key string, compute func() T) T {
	key = "@" + key
	if _, known := f.made[key]; !known {
		f.made[key] = compute()
	}
	return f.made[key].(T)
}

// helperLibrary declares the helpers to CEL.
type helperLibrary struct{}

func helperOptions() []cel.EnvOption { return []cel.EnvOption{cel.Lib(helperLibrary{})} }

func (helperLibrary) CompileOptions() []cel.EnvOption {
	var options []cel.EnvOption
	for _, h := range helpers() {
		options = append(options, cel.Function(h.function(), h.overloads()...))
		if h.call != nil {
			options = append(options, cel.Macros(h.macro()))
		}
	}
	return options
}

func (l helperLibrary) ProgramOptions() []cel.ProgramOption {
	return []cel.ProgramOption{cel.CostTracking(l)}
}

// textReaders names the methods that parse the text before them.
var textReaders = sync.OnceValue(func() map[string]bool {
	names := map[string]bool{}
	for _, h := range helpers() {
		names[h.function()] = h.method && h.name != "like" // released conditions were costed without like
	}
	return names
})

// CallCost charges for parsing a text, so that the cost limit bounds that too.
func (helperLibrary) CallCost(function, _ string, args []ref.Val, _ ref.Val) *uint64 {
	if function == operators.Equals && isPartial(args[0]) {
		return new(uint64(1)) // CEL would ask for its size
	}
	if !textReaders()[function] {
		return nil
	}
	i := slices.IndexFunc(args, func(arg ref.Val) bool { return arg.Type() == types.StringType })
	if i < 0 {
		return nil
	}
	return new(uint64(1 + len(args[i].(types.String))/2))
}

// overloads declares the helper for each combination of its params' types.
func (h helper) overloads() []cel.FunctionOpt {
	signatures := [][]*cel.Type{nil}
	if h.call != nil {
		signatures[0] = []*cel.Type{episodeType}
	}
	for _, p := range h.params {
		var longer [][]*cel.Type
		for _, signature := range signatures {
			for _, t := range p.types {
				longer = append(longer, append(slices.Clone(signature), t))
			}
		}
		signatures = longer
	}
	declare := cel.MemberOverload
	if h.pure != nil && !h.method {
		declare = cel.Overload
	}
	options := []cel.OverloadOpt{cel.FunctionBinding(h.evaluate)}
	if h.settledByPart {
		options = append(options, cel.OverloadIsNonStrict())
	}
	var overloads []cel.FunctionOpt
	for _, signature := range signatures {
		overloads = append(overloads, declare(fmt.Sprint(h.function(), signature), signature, h.result, options...))
	}
	return overloads
}

// macro turns a call of the helper into a call on the episode. Helpers with the
// same name and number of arguments have one macro between them.
func (h helper) macro() cel.Macro {
	expand := func(build cel.MacroExprFactory, target ast.Expr, args []ast.Expr) (ast.Expr, *cel.Error) {
		function := h.name
		if h.method {
			args = append([]ast.Expr{target}, args...)
		} else if h.on != "" {
			function = target.AsIdent() + "_" + h.name
			if !slices.ContainsFunc(helpers(), func(other helper) bool { return other.function() == function }) {
				return nil, nil
			}
		}
		return build.NewMemberCall(function, build.NewIdent(episodeVariable), args...), nil
	}
	switch {
	case h.method:
		return cel.ReceiverMacro(h.name, len(h.params)-1, expand)
	case h.on != "":
		return cel.ReceiverMacro(h.name, len(h.params), expand)
	default:
		return cel.GlobalMacro(h.name, len(h.params), expand)
	}
}

func (h helper) evaluate(values ...ref.Val) ref.Val {
	// Only a helper that is settled by part is ever passed an error.
	if i := slices.IndexFunc(values, types.IsError); i >= 0 {
		if cut, isCut := errors.AsType[cutError](values[i].(*types.Err)); isCut {
			withPart := slices.Clone(values)
			withPart[i] = types.String(cut.known)
			if h.evaluate(withPart...) == types.True {
				return types.True
			}
		}
		return values[i]
	}
	var result any
	if h.pure != nil {
		result = h.pure(values)
	} else {
		result = h.call(values[0].(episodeValue).facts, values[1:])
	}
	if err, failed := result.(error); failed {
		return types.WrapErr(err)
	}
	answer := rules.Adapter{}.NativeToValue(result)
	if h.call != nil {
		if observe := values[0].(episodeValue).facts.observe; observe != nil {
			observe(h, values[1:], answer)
		}
	}
	return answer
}

// checkLiterals rejects a call of a helper with a literal that cannot be what its author meant.
func checkLiterals(seed *schema.World, call ast.CallExpr) (problem, hint string) {
	args := call.Args()
	if call.IsMemberFunction() && call.Target().AsIdent() != episodeVariable {
		args = append([]ast.Expr{call.Target()}, args...)
	}
	i := slices.IndexFunc(helpers(), func(h helper) bool {
		return h.function() == call.FunctionName() && len(h.params) == len(args)
	})
	if i < 0 {
		return "", ""
	}
	for j, p := range helpers()[i].params {
		for _, e := range append([]ast.Expr{args[j]}, args[j].AsList().Elements()...) {
			literal, isString := e.AsLiteral().(types.String)
			if !isString || p.check == nil {
				continue
			}
			if problem, hint := p.check(seed, string(literal)); problem != "" {
				return problem, hint
			}
		}
	}
	return "", ""
}
