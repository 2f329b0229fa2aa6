package compiler

import (
	"cmp"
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

// evaluator is the child's side. It is given every file, and opens none.
type evaluator struct {
	shared
	interpreter *expand.Interpreter
	out         *json.Encoder
	// allowed is the CPU time for one step, and deadline when it is used up; 0 while idle.
	allowed  time.Duration
	deadline atomic.Int64
	running  *expand.Template
	// folders holds, by digest, those of the last request that had any.
	folders map[string]*load.Folder
}

func serve() {
	// Both evaluators make much garbage and keep little.
	debug.SetGCPercent(400)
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

// watch goes by CPU time, so that a busy or suspended interpreter is not taken for an endless template.
func (e *evaluator) watch() {
	for range time.Tick(20 * time.Millisecond) {
		used, deadline := cpuTime(), time.Duration(e.deadline.Load())
		if deadline == 0 {
			continue
		}
		if memoryInUse() > MaxEvalBytes {
			os.Exit(exitMemory)
		}
		if used > deadline {
			os.Exit(exitTime)
		}
	}
}

func memoryInUse() uint64 {
	samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	metrics.Read(samples)
	total, released := samples[0].Value.Uint64(), samples[1].Value.Uint64()
	return total - released
}

// working restarts the clock, and tells the parent whom to blame if this process dies.
func (e *evaluator) working(t *expand.Template) {
	e.deadline.Store(int64(cpuTime() + e.allowed))
	if t == e.running {
		return
	}
	e.running = t
	path := ""
	if t != nil {
		path = t.Path
	}
	if e.out.Encode(path) != nil {
		os.Exit(1)
	}
}

func (e *evaluator) jsonnet() *expand.Interpreter {
	if e.interpreter == nil {
		e.interpreter = expand.NewInterpreter(e.Library)
	}
	return e.interpreter
}

func (e *evaluator) answer(req request, out *reply) error {
	if req.Shared != nil {
		e.shared, e.interpreter = shared{}, nil
		if err := schema.Decode(req.Shared, &e.shared); err != nil {
			return err
		}
	}
	e.receiveFolders(req.Folders)
	e.allowed, e.running = req.Time, nil
	e.deadline.Store(int64(cpuTime() + e.allowed))
	defer e.deadline.Store(0)
	switch req.Op {
	case opSuite:
		out.Suite = new(schema.Suite)
		*out.Suite, out.Where, out.Problems = load.Suite(req.File)
	case opWorld:
		out.World, out.Problems = load.World(req.File)
		if out.World != nil {
			out.World.Owner = req.Owner
		}
	case opTemplate:
		out.Template, out.Problems = e.jsonnet().Describe(req.File.Path)
		if out.Template != nil {
			out.Template.Owner = req.Owner
		}
	case opFormat:
		out.Formatted, out.Problems = format(req.File)
	case opSurvey:
		if out.Seed = e.loadSeed(req, out); out.Seed != nil {
			return e.splitWorlds(out, out.Seed.Shared)
		}
	case opCompile:
		if seed := e.loadSeed(req, out); seed != nil {
			return cmp.Or(e.build(seed, req.Banned, out), e.splitWorlds(out, seed.Shared))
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
	out.ID, out.Where = req.Owner.Qualify(doc.Data["id"].(string)), load.Places{"": doc.Where.Pos("id")}
	worlds := e.worldsFor(req.Owner)
	doc.Owner = req.Owner
	out.WantsWorlds = e.addBuiltinWorlds(worlds, req, doc)
	if wanted := load.FoldersOf(doc, worlds); wanted != nil && req.Folders == nil || out.WantsWorlds != nil {
		out.Wants = wanted
		return nil
	}
	seed, more := load.Check(doc, worlds, req.Folders)
	out.Problems = append(problems, more...)
	if out.Problems != nil {
		if schema.Convert(doc.Data, &out.Written) != nil {
			out.Written = nil
		}
		return nil
	}
	// A shared world with faults of its own leaves no seed case, and no problem here.
	if seed != nil {
		e.qualify(seed, req.Owner, worlds)
	}
	return seed
}
