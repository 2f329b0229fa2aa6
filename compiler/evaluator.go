package compiler

import (
	"encoding/json"
	"fmt"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"sync/atomic"
	"time"

	"github.com/redcase/redcase/compiler/expand"
	"github.com/redcase/redcase/compiler/load"
	"github.com/redcase/redcase/internal/self"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// Neither CUE nor Jsonnet can be stopped from inside, so both run in a child
// process, which ends itself when one file or one case goes past these limits.
const (
	// DefaultEvalTime is CPU time, for a small file; each MiB adds as much again. $REDCASE_EVAL_TIME replaces it.
	DefaultEvalTime = 10 * time.Second
	// MaxEvalBytes caps an evaluator's memory.
	MaxEvalBytes = 1 << 30
)

const evaluatorName = "redcase-evaluator"

// The exit codes of an evaluator that has reached a limit.
const (
	exitTime   = 70
	exitMemory = 71
)

func init() { self.Register(evaluatorName, serve) }

type operation string

const (
	opSuite    operation = "suite"
	opWorld    operation = "world"
	opTemplate operation = "template"
	opSurvey   operation = "survey"
	opCompile  operation = "compile"
	opFormat   operation = "format"
)

// request is a line of an evaluator's input.
type request struct {
	Op      operation
	File    load.File
	Builtin bool
	Time    time.Duration
	// Shared replaces what the evaluator had.
	Shared json.RawMessage `json:",omitempty"`
	// Banned holds the paths of templates that have already brought an evaluator down.
	Banned []string
}

// reply is a line of an evaluator's output, and an entry in the cache. Any
// other line is the quoted path of the template that it is about to run.
type reply struct {
	Problems         diag.Problems    `json:",omitempty"`
	TemplateProblems diag.Problems    `json:",omitempty"`
	Suite            *schema.Suite    `json:",omitempty"`
	World            *load.Document   `json:",omitempty"`
	Template         *expand.Template `json:",omitempty"`
	Formatted        []byte           `json:",omitempty"`
	// ID is a seed case's, if its file has the right shape.
	ID      string      `json:",omitempty"`
	Where   load.Places `json:",omitempty"`
	Seed    *load.Seed  `json:",omitempty"`
	Goals   []*Goal     `json:",omitempty"`
	Skipped []Skip      `json:",omitempty"`
	// Written is a seed case that has the right shape, and faults.
	Written *schema.Seed `json:",omitempty"`
}

// evaluator is the child's side. It is given every file, and opens none.
type evaluator struct {
	shared
	machine *expand.Machine
	out     *json.Encoder
	// allowed is the CPU time for one step, and deadline when it is used up; 0 while idle.
	allowed  time.Duration
	deadline atomic.Int64
	running  *expand.Template
}

func serve() {
	// Both evaluators make much garbage and keep little.
	debug.SetGCPercent(200)
	debug.SetMemoryLimit(MaxEvalBytes * 3 / 4)
	debug.SetMaxStack(MaxEvalBytes / 4)
	e := &evaluator{out: json.NewEncoder(os.Stdout)}
	e.out.SetEscapeHTML(false)
	go e.watch()
	for in := json.NewDecoder(os.Stdin); in.More(); {
		var req request
		var out reply
		err := in.Decode(&req)
		if err == nil {
			err = e.answer(req, &out)
		}
		if err == nil {
			err = e.out.Encode(out)
		}
		if err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
	}
}

// watch goes by CPU time, so that a busy or suspended machine is not taken for an endless template.
func (e *evaluator) watch() {
	memory := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	for range time.Tick(20 * time.Millisecond) {
		used, deadline := cpuTime(), time.Duration(e.deadline.Load())
		if deadline == 0 {
			continue
		}
		if metrics.Read(memory); memory[0].Value.Uint64()-memory[1].Value.Uint64() > MaxEvalBytes {
			os.Exit(exitMemory)
		}
		if used > deadline {
			os.Exit(exitTime)
		}
	}
}

// working restarts the clock, and tells the parent whom to blame if this process dies.
func (e *evaluator) working(t *expand.Template) {
	e.deadline.Store(int64(cpuTime() + e.allowed))
	if t == e.running {
		return
	}
	path := ""
	if e.running = t; t != nil {
		path = t.Path
	}
	if e.out.Encode(path) != nil {
		os.Exit(1)
	}
}

func (e *evaluator) jsonnet() *expand.Machine {
	if e.machine == nil {
		e.machine = expand.NewMachine(e.Library)
	}
	return e.machine
}

func (e *evaluator) answer(req request, out *reply) error {
	if req.Shared != nil {
		e.shared, e.machine = shared{}, nil
		if err := schema.Decode(req.Shared, &e.shared); err != nil {
			return err
		}
	}
	e.allowed, e.running = req.Time, nil
	e.deadline.Store(int64(cpuTime() + e.allowed))
	defer e.deadline.Store(0)
	switch req.Op {
	case opSuite:
		out.Suite = new(schema.Suite)
		*out.Suite, out.Where, out.Problems = load.Suite(req.File)
	case opWorld:
		out.World, out.Problems = load.World(req.File)
	case opTemplate:
		if out.Template, out.Problems = e.jsonnet().Describe(req.File.Path); out.Template != nil {
			out.Template.Builtin = req.Builtin
		}
	case opFormat:
		out.Formatted, out.Problems = format(req.File)
	case opSurvey:
		out.Seed = e.loadSeed(req, out)
	case opCompile:
		if seed := e.loadSeed(req, out); seed != nil {
			return e.build(seed, req.Banned, out)
		}
	}
	return nil
}

func (e *evaluator) loadSeed(req request, out *reply) *load.Seed {
	doc, problems := load.Evaluate(req.File, "#Seed")
	if doc == nil {
		out.Problems = problems
		return nil
	}
	out.ID, out.Where = doc.Data["id"].(string), load.Places{"": doc.Where.Pos("id")}
	worlds := e.Worlds
	if req.Builtin {
		worlds = e.BuiltinWorlds
	}
	seed, more := load.Check(doc, worlds)
	if out.Problems = append(problems, more...); out.Problems != nil {
		if schema.Convert(doc.Data, &out.Written) != nil {
			out.Written = nil
		}
		return nil
	}
	return seed
}
