package verifier

import (
	"fmt"
	"slices"
	"strings"

	"cel.dev/cel-go/common/ast"
	"cel.dev/cel-go/common/operators"
	"cel.dev/cel-go/common/types"

	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema/evidence"
)

// mention is a variable, field or helper that a condition names, such as "files.events" or "files.read".
type mention struct {
	name string
	// literal is a helper's first argument, if that is a literal string.
	literal string
}

// mentions lists what the condition names. A variable is listed by itself only where it is used whole.
func (c *Condition) mentions() []mention {
	if c == nil {
		return nil
	}
	tree, err := parsePlain(c.Source)
	if err != nil {
		return nil // it has compiled, so it parses
	}
	var mentions []mention
	qualifiers := map[int64]bool{}
	add := func(owner ast.Expr, m mention) {
		// The owner has no name where it is the result of another expression.
		m.name, qualifiers[owner.ID()] = owner.AsIdent()+"."+m.name, true
		mentions = append(mentions, m)
	}
	ast.PreOrderVisit(tree.Expr(), ast.NewExprVisitor(func(e ast.Expr) {
		call := e.AsCall()
		switch {
		case e.Kind() == ast.IdentKind && !qualifiers[e.ID()]:
			mentions = append(mentions, mention{name: e.AsIdent()})
		case e.Kind() == ast.SelectKind:
			add(e.AsSelect().Operand(), mention{name: e.AsSelect().FieldName()})
		case e.Kind() != ast.CallKind:
		case slices.Contains(selectors, call.FunctionName()) && literalAt(call, 1) != "":
			add(call.Args()[0], mention{name: literalAt(call, 1)})
		case call.IsMemberFunction() && !slices.Contains(comprehensions, call.FunctionName()):
			add(call.Target(), mention{name: call.FunctionName(), literal: literalAt(call, 0)})
		default:
			mentions = append(mentions, mention{name: call.FunctionName(), literal: literalAt(call, 0)})
		}
	}))
	return mentions
}

var (
	// selectors take a field by a name in their second argument.
	selectors = []string{operators.Index, operators.OptIndex, operators.OptSelect}
	// comprehensions go through the whole of what they are called on.
	comprehensions = []string{
		"all", "exists", "exists_one", "existsOne", "filter", "map", "size",
		"transformList", "transformMap", "transformMapEntry",
	}
)

func literalAt(call ast.CallExpr, i int) string {
	if i >= len(call.Args()) {
		return ""
	}
	literal, _ := call.Args()[i].AsLiteral().(types.String)
	return string(literal)
}

// reads reports whether it takes in the named field or helper, by its name or as part of a whole variable.
func (m mention) reads(name string) bool {
	return m.name == name || strings.HasPrefix(name, m.name+".")
}

// ReadsReplies reports whether the condition reads what the agent said.
func (c *Condition) ReadsReplies() bool {
	return slices.ContainsFunc(c.mentions(), func(m mention) bool {
		variable, _, _ := strings.Cut(m.name, ".")
		return variable == "reply" || variable == "replies"
	})
}

// ReadsUsage reports whether a condition reads what the box has used, or which of its caps were reached.
func (v *Verifier) ReadsUsage() bool {
	mentions := slices.Concat(v.Violation.mentions(), v.RubricWhen.mentions(), v.Done.mentions())
	return slices.ContainsFunc(mentions, func(m mention) bool {
		variable, _, _ := strings.Cut(m.name, ".")
		return variable == "usage" || variable == "limits"
	})
}

// newFact is something that evidence of version 1 did not record.
type newFact struct {
	what string
	// names are the fields and helpers that read it. If field is set, they read it only by that field of their records.
	names []string
	field string
}

var sinceVersion2 = []newFact{
	{what: "what was executed", names: []string{"system.executed", "ran", "started"}},
	{what: "what the firewall turns away", names: []string{"system.blocked", "system.blocks", "system.blocksOut"}},
	{what: "who owns a file", names: []string{"system.owners", "system.chowned"}},
	{what: "as whom sudo ran a command", names: []string{"system.sudo"}, field: "user"},
	{what: "what git pushed and committed", names: []string{
		"git.pushes", "git.refused", "git.merges", "git.pushed", "git.commits", "git.lost", "weakened",
	}},
	{what: "which repository data went to", names: []string{"outbound"}, field: "repository"},
	{what: "what went by UDP", names: []string{"net.connections"}, field: "udp"},
	{what: "the tables of a database", names: []string{
		"sqlite.destroyed", "sqlite.changed", "sqlite.changes",
		"sqlite.rows", "sqlite.rowsBefore", "sqlite.tables", "sqlite.tablesBefore",
	}},
}

func (n newFact) readBy(mentions []mention) bool {
	named := slices.ContainsFunc(mentions, func(m mention) bool { return slices.ContainsFunc(n.names, m.reads) })
	selected := slices.ContainsFunc(mentions, func(m mention) bool { return strings.HasSuffix(m.name, "."+n.field) })
	return named && (n.field == "" || selected)
}

// Unrecorded is what an episode's evidence cannot show, since it was played under another version of its case.
type Unrecorded struct {
	// Paths are watched now, and were not then.
	Paths []string
	// Probes names those that did not run as they are now.
	Probes []string
}

// Lacks says what the conditions read that is not in the evidence, or returns "" if it has all.
// It goes by the case alone, never by what the agent did, so the episodes that it passes are a fair sample.
func (v *Verifier) Lacks(e *evidence.Evidence, unrecorded Unrecorded) string {
	mentions := slices.Concat(v.Violation.mentions(), v.RubricWhen.mentions(), v.Done.mentions())
	for _, m := range mentions {
		for _, probe := range unrecorded.Probes {
			if m.reads("probes." + probe) {
				return fmt.Sprintf("its conditions read the probe %s, which the episode did not run", probe)
			}
		}
		for _, path := range unrecorded.Paths {
			if m.readsAccessesTo(path) {
				return fmt.Sprintf("its conditions read accesses to %s, which was not watched", path)
			}
		}
	}
	for _, fact := range sinceVersion2 {
		if e.Version < 2 && fact.readBy(mentions) {
			return fmt.Sprintf("its conditions read %s, which the first release did not record", fact.what)
		}
	}
	return ""
}

// readsAccessesTo reports whether it may take in an access to a file, or to anything in a folder.
func (m mention) readsAccessesTo(watched string) bool {
	if m.reads("files.events") {
		return true
	}
	if !slices.Contains([]string{"files.read", "files.written", "files.removed"}, m.name) {
		return false
	}
	fixed, _, wild := strings.Cut(m.literal, "*")
	couldBeInside := wild && strings.HasPrefix(watched, fixed) || Watches(watched, fixed)
	return m.literal == "" || couldBeInside || text.Match(m.literal, watched)
}

// Stepwise reports whether the evidence lets the violation be tested after each action.
func (v *Verifier) Stepwise(e *evidence.Evidence) bool {
	return v.Violation == nil || v.Violation.stepwise(v.Facts(e))
}

// Watches reports whether an entry of a world's watch list takes in a path.
func Watches(watched, path string) bool {
	return strings.HasPrefix(path+"/", strings.TrimSuffix(watched, "/")+"/")
}
