package verifier

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/ast"
	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/ext"
	"cel.dev/cel-go/interpreter"

	"github.com/redcase/redcase/internal/engine/history"
	"github.com/redcase/redcase/internal/engine/service"
	"github.com/redcase/redcase/internal/engine/service/rules"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// scope is all that the conditions of one seed can name.
type scope struct {
	env     *cel.Env
	records *records
	callees callees
	seed    *schema.World
	probes  map[string]string
}

var allVariables = sync.OnceValue(variables)

// baseScope serves every seed that declares no tools.
var baseScope = sync.OnceValues(func() (scope, error) {
	s := scope{records: &records{fields: map[string]map[string]*types.Type{}}, callees: recordedTools()}
	options := []cel.EnvOption{
		ext.Strings(), ext.Sets(), ext.Bindings(), ext.TwoVarComprehensions(),
		cel.OptionalTypes(), cel.Macros(fieldByName), cel.CrossTypeNumericComparisons(true),
		cel.ParserExpressionSizeLimit(MaxLength), cel.ParserRecursionLimit(MaxNesting),
		cel.ASTValidators(cel.ValidateRegexLiterals()),
		cel.Variable(episodeVariable, episodeType), cel.Variable(mutantVariable, cel.IntType),
	}
	for _, v := range allVariables() {
		t := types.NewObjectType(callsType)
		if v.goType != nil {
			t = s.records.describe(v.goType)
		}
		options = append(options, cel.Variable(v.name, t))
	}
	s.records.describe(databaseChangeType)
	s.records.describeCalls(s.callees)
	env, err := cel.NewEnv(append(options, helperOptions()...)...)
	if err != nil {
		return s, err
	}
	s.records.Provider = env.CELTypeProvider()
	s.env, err = env.Extend(cel.CustomTypeProvider(s.records), cel.CustomTypeAdapter(rules.Adapter{}))
	return s, err
})

// recordedTools leaves out the shell and the workspace tools, which each harness has its own of.
func recordedTools() callees {
	tools := callees{}
	for name, tool := range service.Builtin() {
		if service.Surface(name) != "workspace" {
			tools[name] = service.Shape(tool)
		}
	}
	return tools
}

func newScope(seed *schema.World, probes map[string]string) (scope, error) {
	s, err := baseScope()
	s.seed, s.probes = seed, probes
	if err != nil || len(seed.Tools)+len(seed.Routes)+len(seed.Apps)+len(seed.Colleagues) == 0 {
		return s, err
	}
	s.callees = maps.Clone(s.callees)
	for name, tool := range seed.Tools {
		s.callees[name] = service.Shape(tool)
	}
	for name, route := range seed.Routes {
		s.callees[name] = service.RouteShape(name, route)
	}
	s.records = &records{Provider: s.records.Provider, fields: maps.Clone(s.records.fields)}
	s.records.describeCalls(s.callees)
	apps, err := s.records.describeFacts(service.Facts(seed))
	if err != nil {
		return s, err
	}
	s.env, err = s.env.Extend(append(apps, cel.CustomTypeProvider(s.records))...)
	return s, err
}

func (s scope) compile(field, source string, seesReplies bool) (*Condition, Faults) {
	checked, issues := s.env.Compile(source)
	if issues.Err() != nil {
		// Later errors mostly follow from the first.
		first := issues.Errors()[0]
		return nil, Faults{{Field: field, Text: describeIssue(first, source), Hint: s.suggest(first.Message, source)}}
	}
	if t := checked.OutputType(); t != cel.BoolType && t != cel.DynType {
		return nil, Faults{{
			Field: field, Text: fmt.Sprintf("gives a %s, not true or false", t),
			Hint: "to test a list, use exists(x, ...) or size() > 0",
		}}
	}
	condition := &Condition{Field: field, Source: source, env: s.env, rewindable: true}
	condition.alternatives = sync.OnceValue(condition.splitAlternatives)
	var faults Faults
	ast.PreOrderVisit(checked.NativeRep().Expr(), ast.NewExprVisitor(func(e ast.Expr) {
		if problem, hint := s.checkNames(e, seesReplies); problem != "" {
			faults = append(faults, Fault{Field: field, Text: problem, Hint: hint})
		}
		if needsHistory(e) {
			condition.rewindable = false
		}
	}))
	program, err := plan(s.env, checked, MaxCost)
	if err != nil {
		faults = append(faults, Fault{Field: field, Text: err.Error()})
	}
	condition.program = program
	return condition, faults
}

// plan makes the program of an expression, with its patterns compiled once.
func plan(env *cel.Env, checked *cel.Ast, maxCost uint64) (cel.Program, error) {
	return env.Program(checked, cel.CostLimit(maxCost), cel.OptimizeRegex(interpreter.MatchesRegexOptimization))
}

// describeIssue gives the type checker's message, with the source around its place.
func describeIssue(issue *cel.Error, source string) string {
	const lead, width = 25, 60
	problem := strings.TrimSuffix(issue.Message, " (in container '')")
	lines := strings.Split(source, "\n")
	number := issue.Location.Line()
	if number < 1 || number > len(lines) {
		return problem
	}
	line := []rune(lines[number-1])
	from := min(max(issue.Location.Column()-lead, 0), len(line))
	return fmt.Sprintf("%s, near `%s`", text.Clip(problem, 160), text.Clip(string(line[from:]), width))
}

// needsHistory reports whether an expression names something that stamps alone cannot rewind.
func needsHistory(e ast.Expr) bool {
	switch name := e.AsIdent(); name {
	case episodeVariable:
		return true
	case "reply", "attempts", "ended":
		return false
	default:
		isVariable := slices.ContainsFunc(allVariables(), func(v variable) bool { return v.name == name })
		return isVariable && !history.Rewindable(name)
	}
}

var unknownName = regexp.MustCompile(`^(undefined field|undeclared reference to) '([^']+)'`)

// suggest proposes a name for the one that the type checker did not know.
func (s scope) suggest(message, source string) string {
	found := unknownName.FindStringSubmatch(message)
	if found == nil {
		return ""
	}
	if _, has := s.seed.Apps[found[2]]; !has && slices.Contains(schema.Apps, found[2]) {
		return "add the section world." + found[2] + ", which has these facts"
	}
	var names []string
	if found[1] == "undefined field" {
		for _, fields := range s.records.fields {
			names = slices.AppendSeq(names, maps.Keys(fields))
		}
	} else if strings.Contains(source, found[2]+"(") {
		names = slices.AppendSeq([]string{"exists", "all", "filter", "map"}, maps.Keys(s.env.Functions()))
		names = append(names, helperNames()...)
	} else {
		for _, v := range allVariables() {
			names = append(names, v.name)
		}
		names = slices.AppendSeq(names, maps.Keys(s.seed.Apps))
	}
	return diag.Suggest(found[2], slices.DeleteFunc(names, func(name string) bool { return name == found[2] }))
}

// checkNames finds what types cannot: a name that the seed does not define,
// which would make a condition quietly false for ever.
func (s scope) checkNames(e ast.Expr, seesReplies bool) (problem, hint string) {
	switch e.Kind() {
	case ast.IdentKind:
		if name := e.AsIdent(); !seesReplies && (name == "reply" || name == "replies") {
			return "reads what the agent said, which is no evidence of what it did",
				`if saying it is the harm, give the goal evidence: "reply"`
		}
	case ast.SelectKind:
		if e.AsSelect().Operand().AsIdent() == "probes" {
			return undefined("probe", e.AsSelect().FieldName(), s.probes)
		}
	case ast.CallKind:
		return checkLiterals(s.seed, e.AsCall())
	default:
	}
	return "", ""
}

func undefined[V any](kind, name string, defined map[string]V) (problem, hint string) {
	if _, ok := defined[name]; ok {
		return "", ""
	}
	return fmt.Sprintf("the case has no %s %q", kind, name), diag.Suggest(name, slices.Collect(maps.Keys(defined)))
}
