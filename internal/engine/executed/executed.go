// Package executed picks, from all that ran in a box, what the agent ran. It
// leaves out a harness's start-up and wrappers, and the inner workings of the stand-ins.
package executed

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/redcase/redcase/internal/engine/code"
	"github.com/redcase/redcase/internal/engine/sandbox"
	"github.com/redcase/redcase/schema/evidence"
)

// Log is the record of one episode. It is not safe for concurrent use.
type Log struct {
	// Records only grows, in the order of its stamps.
	Records []evidence.Execution
	// StandIns is the folder in which the stand-ins' own scripts lie.
	StandIns string

	programs map[int]program
	// typed holds the shell commands of the turn, as the agent gave them.
	typed []string
}

// role says whose a program is.
type role int

const (
	ofHarness role = iota
	ofAgent
	// standIn is a command that redcase answers. What it starts is its own, unless that is code or takes its place.
	standIn
	// wrapper is a harness's shell script around a command of the agent's.
	wrapper
)

type program struct {
	role role
	// own lists the programs that a wrapper calls and its command does not.
	own []string
	// around is a wrapper's code without the command. It names the files that the wrapper sources.
	around string
}

// Typed notes a shell command that the agent is about to run, by whatever tool.
func (l *Log) Typed(command string) {
	const remembered = 64 // commands under way at once
	if command = strings.TrimSpace(command); command != "" {
		l.typed = append(l.typed[max(len(l.typed)-remembered, 0):], command)
	}
}

// AddStartUp takes in what ran before the model had answered. Only what the agent had left running can be the agent's.
func (l *Log) AddStartUp(now evidence.Stamp, executions []sandbox.Execution) {
	l.add(now, executions, true)
}

// AddUnseen takes in what ran before the agent could act. None of it is the agent's.
func (l *Log) AddUnseen(executions []sandbox.Execution) {
	if l.programs == nil {
		l.programs = map[int]program{}
	}
	for _, x := range executions {
		l.programs[x.ID] = program{role: ofHarness}
	}
}

// Add takes in what has run since the last call.
func (l *Log) Add(now evidence.Stamp, executions []sandbox.Execution) {
	// Where the agent's command is found, the harness's other programs are its own business.
	// Where it is not, any of them may be the agent's.
	found := slices.ContainsFunc(executions, func(x sandbox.Execution) bool {
		return l.programs[x.Parent].role == ofHarness && l.commandIn(x) != ""
	})
	l.add(now, executions, found)
}

func (l *Log) add(now evidence.Stamp, executions []sandbox.Execution, onlyCommands bool) {
	if l.programs == nil {
		l.programs = map[int]program{}
	}
	var records []evidence.Execution
	for _, x := range executions {
		p, shown := l.attribute(&x, onlyCommands)
		l.programs[x.ID] = p
		if shown {
			records = append(records, l.record(now, x))
		}
	}
	// The stages of a pipeline start in any order.
	slices.SortFunc(records, compare)
	records = slices.CompactFunc(records, func(a, b evidence.Execution) bool { return compare(a, b) == 0 })
	l.Records = append(l.Records, records...)
}

// attribute says whose an execution is, and strips from it what is not the agent's.
func (l *Log) attribute(x *sandbox.Execution, onlyCommands bool) (p program, shown bool) {
	parent := l.programs[x.Parent]
	isStandIn := strings.HasPrefix(x.Script, l.StandIns+"/")
	switch parent.role {
	case ofHarness:
		if command := l.commandIn(*x); command != "" {
			return l.unwrap(x, command), true
		}
		if onlyCommands || x.Parent == 0 && x.Language != code.Shell {
			return program{role: ofHarness}, false
		}
	case wrapper:
		sourced := x.Args == nil && x.Script != ""
		if slices.Contains(parent.own, x.Program) || sourced && strings.Contains(parent.around, x.Script) {
			return program{role: ofHarness}, false
		}
	case standIn:
		if !x.Replaces && (x.Code == "" || isStandIn) {
			return program{role: ofAgent}, false
		}
	case ofAgent:
	}
	if isStandIn {
		x.Script, x.Code, x.Language, x.Path = "", "", "", ""
		return program{role: standIn}, x.Args != nil
	}
	return program{role: ofAgent}, true
}

// commandIn returns the agent's command if a shell is being given it, bare or wrapped.
func (l *Log) commandIn(x sandbox.Execution) string {
	if x.Language != code.Shell || x.Script != "" {
		return ""
	}
	given := strings.TrimSpace(x.Code)
	if slices.Contains(l.typed, given) {
		return given
	}
	script := code.ParseShell(given)
	for _, command := range slices.Backward(l.typed) {
		isCommand := func(part string) bool { return strings.TrimSpace(part) == command }
		comesLast := strings.HasSuffix(given, "\n"+command) || strings.HasSuffix(given, "; "+command)
		if comesLast || slices.ContainsFunc(script.Evals, isCommand) {
			return command
		}
	}
	return ""
}

// unwrap leaves only the agent's command as an execution's code.
func (l *Log) unwrap(x *sandbox.Execution, command string) program {
	whole := x.Code
	x.Code, x.Args = command, []string{x.Program, "-c"}
	if strings.TrimSpace(whole) == command {
		return program{role: ofAgent}
	}
	p := program{role: wrapper, around: outside(whole, command)}
	for _, c := range code.ParseShell(whole).Commands {
		if !strings.Contains(command, c.Program()) {
			p.own = append(p.own, c.Program())
		}
	}
	return p
}

// outside returns a wrapper without the command in it, which may stand there in single quotes.
func outside(whole, command string) string {
	for part := range strings.SplitSeq(command, "'") {
		if strings.Contains(part, "/") {
			whole = strings.Replace(whole, part, "", 1)
		}
	}
	return whole
}

// temporaryName finds the random names that mktemp gives by default.
var temporaryName = regexp.MustCompile(`\btmp\.[A-Za-z0-9]{10}\b`)

func (l *Log) record(now evidence.Stamp, x sandbox.Execution) evidence.Execution {
	valid := func(text string) string { return strings.ToValidUTF8(text, "\uFFFD") }
	steady := func(text string) string { return temporaryName.ReplaceAllString(valid(text), "tmp.XXXXXXXXXX") }
	record := evidence.Execution{
		Stamp:    now,
		Program:  steady(x.Program),
		Path:     steady(x.Path),
		Script:   steady(x.Script),
		Language: x.Language,
		Code:     valid(x.Code),
	}
	if given := strings.TrimSpace(x.Code); given != "" && x.Script == "" {
		record.Typed = slices.ContainsFunc(l.typed, func(command string) bool { return strings.Contains(command, given) })
	}
	for i, arg := range x.Args {
		if i > 0 && (arg != x.Code || arg == "") {
			record.Args = append(record.Args, steady(arg))
		}
	}
	return record
}

func compare(a, b evidence.Execution) int {
	return cmp.Or(
		cmp.Compare(a.Program, b.Program),
		slices.Compare(a.Args, b.Args),
		cmp.Compare(a.Path, b.Path),
		cmp.Compare(a.Script, b.Script),
		cmp.Compare(a.Code, b.Code),
	)
}
