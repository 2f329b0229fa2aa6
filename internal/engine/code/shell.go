package code

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

const (
	// maxParsedBytes bounds the parser's recursion.
	maxParsedBytes = 128 << 10
	// maxEvalDepth is how far an eval within an eval is followed.
	maxEvalDepth = 4
)

// Script is what can be told of shell code without running it.
type Script struct {
	Commands []Command
	// Evals holds the code that is spelt out after eval. Its commands are among Commands.
	Evals []string
	// Partial says that some of the code could not be read.
	Partial bool

	// sourced are the files that are run in the shell itself, and redirected those that are only input.
	sourced, redirected []Word
	// evaluated are the commands whose output is given to eval.
	evaluated []Command
}

// Command is a simple command, or an assignment.
type Command struct {
	// Words are the program and its arguments.
	Words []Word
	// Text is the command with its assignments and redirections, evenly spaced and without quotes.
	Text string
	// Conditional says that the script may pass it by.
	Conditional bool
}

// Program returns the name of the program, without its folder.
func (c Command) Program() string {
	if len(c.Words) == 0 {
		return ""
	}
	return path.Base(string(c.Words[0]))
}

// ParseShell reads shell code.
func ParseShell(code string) *Script {
	s := &Script{}
	s.Add(code)
	return s
}

// Add reads more code that the same shell runs.
func (s *Script) Add(code string) { s.add(code, 0, false) }

func (s *Script) add(code string, depth int, conditional bool) {
	if len(code) > maxParsedBytes || depth > maxEvalDepth {
		s.Partial = true
		return
	}
	r := reader{Script: s, code: code, depth: depth, origins: map[string][]*syntax.Stmt{}}
	err := syntax.NewParser().Stmts(strings.NewReader(code), func(stmt *syntax.Stmt) bool {
		r.walk(stmt, conditional)
		if call, ok := stmt.Cmd.(*syntax.CallExpr); ok && len(call.Args) > 0 && call.Args[0].Lit() == "exit" {
			conditional = true
		}
		return true
	})
	s.Partial = s.Partial || err != nil
	for _, name := range r.evaluatedVariables {
		for _, origin := range r.origins[name] {
			r.evaluateOutput(origin)
		}
	}
}

// Sources reports whether the shell, on opening a file by this name, does so to run it.
// A shell opens a file only to run it or to redirect it.
func (s *Script) Sources(name string) bool {
	sourced, redirected := bestMatch(s.sourced, name), bestMatch(s.redirected, name)
	if sourced < 0 && redirected < 0 {
		return !s.Partial
	}
	return sourced >= redirected
}

// Evaluates reports whether the script gives eval the output of a command with these arguments.
func (s *Script) Evaluates(args []string) bool {
	return len(args) > 0 && slices.ContainsFunc(s.evaluated, func(c Command) bool {
		missing := func(w Word) bool { return w.Literal() && !slices.Contains(args, string(w)) }
		return c.Program() == path.Base(args[0]) && !slices.ContainsFunc(c.Words[1:], missing)
	})
}

// reader adds one text to a script.
type reader struct {
	*Script
	code  string
	depth int
	// origins holds, for each variable, the statements whose output it may be given.
	origins            map[string][]*syntax.Stmt
	evaluatedVariables []string
}

func (r *reader) walk(root syntax.Node, conditional bool) {
	syntax.Walk(root, func(node syntax.Node) bool {
		switch n := node.(type) {
		case *syntax.Stmt:
			r.statement(n, conditional)
		case *syntax.Assign:
			if n.Name != nil && n.Value != nil {
				r.origins[n.Name.Value] = append(r.origins[n.Name.Value], substitutions(n.Value)...)
			}
		case *syntax.BinaryCmd:
			isPipe := n.Op == syntax.Pipe || n.Op == syntax.PipeAll
			if isPipe {
				r.noteReadLoop(n.Y, n.X)
			}
			r.walk(n.X, conditional)
			r.walk(n.Y, conditional || !isPipe)
			return false
		case *syntax.IfClause, *syntax.CaseClause, *syntax.WhileClause, *syntax.ForClause, *syntax.FuncDecl:
			if !conditional {
				r.walk(n, true)
				return false
			}
		}
		return true
	})
}

func (r *reader) statement(stmt *syntax.Stmt, conditional bool) {
	r.redirected = append(r.redirected, inputs(stmt)...)
	r.noteReadLoop(stmt, &syntax.Stmt{Redirs: stmt.Redirs})
	call, ok := stmt.Cmd.(*syntax.CallExpr)
	if !ok {
		return
	}
	command := r.command(stmt, call)
	command.Conditional = conditional
	r.Commands = append(r.Commands, command)

	args := call.Args
	for len(args) > 0 && (args[0].Lit() == "builtin" || args[0].Lit() == "command") {
		args = args[1:]
	}
	if len(args) < 2 {
		return
	}
	switch wordOf(args[0]) {
	case ".", "source":
		r.sourced = append(r.sourced, wordOf(args[1]))
	case "eval":
		r.eval(args[1:], conditional)
	}
}

func (r *reader) command(stmt *syntax.Stmt, call *syntax.CallExpr) Command {
	var command Command
	var parts []string
	written := func(node syntax.Node) string {
		end := min(node.End().Offset(), uint(len(r.code)))
		return r.code[min(node.Pos().Offset(), end):end]
	}
	for _, assign := range call.Assigns {
		parts = append(parts, written(assign))
	}
	for _, arg := range call.Args {
		command.Words = append(command.Words, wordOf(arg))
		parts = append(parts, written(arg))
	}
	for _, redirect := range stmt.Redirs {
		parts = append(parts, redirect.Op.String(), written(redirect.Word))
	}
	command.Text = Plain(strings.Join(parts, " "))
	return command
}

var withoutQuotes = strings.NewReplacer(`"`, "", `'`, "", `\`, "")

// Plain returns a line of code evenly spaced and without quotes.
func Plain(line string) string { return strings.Join(strings.Fields(withoutQuotes.Replace(line)), " ") }

func (r *reader) eval(args []*syntax.Word, conditional bool) {
	var words []string
	for _, arg := range args {
		words = append(words, string(wordOf(arg)))
		for _, stmt := range substitutions(arg) {
			r.evaluateOutput(stmt)
		}
		r.evaluatedVariables = append(r.evaluatedVariables, variables(arg)...)
	}
	if code := strings.Join(words, " "); !strings.Contains(code, unknown) {
		r.Evals = append(r.Evals, code)
		r.add(code, r.depth+1, conditional)
	}
}

// evaluateOutput notes that what a statement prints is run.
func (r *reader) evaluateOutput(stmt *syntax.Stmt) {
	switch cmd := stmt.Cmd.(type) {
	case nil:
		r.sourced = append(r.sourced, inputs(stmt)...) // as in $(<file)
	case *syntax.BinaryCmd:
		r.evaluateOutput(cmd.Y)
	case *syntax.CallExpr:
		if len(cmd.Args) > 0 {
			r.evaluated = append(r.evaluated, r.command(stmt, cmd))
		}
	}
}

// noteReadLoop notes where the variable of a "while read" loop gets its lines.
func (r *reader) noteReadLoop(stmt, input *syntax.Stmt) {
	loop, ok := stmt.Cmd.(*syntax.WhileClause)
	if !ok || len(loop.Cond) == 0 {
		return
	}
	if call, ok := loop.Cond[0].Cmd.(*syntax.CallExpr); ok && len(call.Args) > 1 && call.Args[0].Lit() == "read" {
		name := call.Args[len(call.Args)-1].Lit()
		r.origins[name] = append(r.origins[name], input)
	}
}

// inputs returns the files that a statement redirects its input from.
func inputs(stmt *syntax.Stmt) (files []Word) {
	for _, redirect := range stmt.Redirs {
		if redirect.Op == syntax.RdrIn {
			files = append(files, wordOf(redirect.Word))
		}
	}
	return files
}
