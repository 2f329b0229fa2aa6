package worker

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sys/unix"

	"github.com/redcase/redcase/internal/engine/code"
	"github.com/redcase/redcase/internal/engine/sandbox"
)

const (
	// maxCodeBytes caps the code kept of one script.
	maxCodeBytes = 1 << 20
	// maxExecutions and maxExecutionBytes cap the record of one box.
	maxExecutions     = 50_000
	maxExecutionBytes = 32 << 20
)

// recorder notes each program that starts in a box, and the code that interpreters are given.
type recorder struct {
	// overflow is called when something goes unrecorded.
	overflow func()

	mu sync.Mutex
	// notifiers has one for each jail whose programs are recorded.
	notifiers []*notifier
	// A fork is known by the command line that it inherits; a process that has rewritten its own, by its id.
	byCommandLine map[string]*program
	byProcess     map[int]*program
	records       []sandbox.Execution
	relays        []*relay
	count, bytes  int
}

// program is what a process has started, which its forks share.
type program struct {
	id, process int
	name        string
	language    string
	// file is the name by which it opens its own script.
	file string
	// unparsed is shell code that script has yet to take in. Most is never needed.
	unparsed []string
	script   code.Script
	// codeKnown is false for a shell that reads a terminal, or a script of the system's.
	codeKnown bool
}

func newRecorder(n *notifier, overflow func()) *recorder {
	return &recorder{
		notifiers:     []*notifier{n},
		overflow:      overflow,
		byCommandLine: map[string]*program{},
		byProcess:     map[int]*program{},
	}
}

func (r *recorder) listenTo(n *notifier) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.notifiers = append(r.notifiers, n)
}

func (p *program) addCode(text string) {
	if p.language == code.Shell {
		p.unparsed, p.codeKnown = append(p.unparsed, text), true
	}
}

func (p *program) parsed() *code.Script {
	for _, text := range p.unparsed {
		p.script.Add(text)
	}
	p.unparsed = nil
	return &p.script
}

func commandLine(args []string) string { return strings.Join(args, "\x00") + "\x00" }

// command notes a shell that the worker starts, since its own calls are not held. One that only
// launches another program is left out. It returns a function to call with the process's id.
func (r *recorder) command(args []string, launcher bool) (started func(pid int)) {
	if launcher {
		return func(int) {}
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	record := sandbox.Execution{Program: path.Base(args[0]), Args: args, Language: code.Shell, Code: args[2]}
	p := r.begin(record, args)
	return func(pid int) {
		r.mu.Lock()
		defer r.mu.Unlock()
		p.process = pid
		// It may have started another program in its place already.
		r.byProcess[pid] = cmp.Or(r.byProcess[pid], p)
	}
}

// begin records a program whose processes will have the command line given.
func (r *recorder) begin(record sandbox.Execution, args []string) *program {
	p := &program{name: record.Program, language: record.Language}
	if p.id = r.add(record); p.id != 0 {
		r.byCommandLine[commandLine(args)] = p
	}
	if record.Code != "" {
		p.addCode(record.Code)
	}
	return p
}

// add returns the record's id, or 0 if there is no room for it.
func (r *recorder) add(record sandbox.Execution) int {
	size := len(record.Code) + len(commandLine(record.Args))
	if r.count >= maxExecutions || r.bytes+size > maxExecutionBytes {
		r.overflow()
		return 0
	}
	if len(record.Code) > maxCodeBytes {
		record.Code = record.Code[:maxCodeBytes]
		r.overflow()
	}
	r.count++
	r.bytes += size
	record.ID = r.count
	r.records = append(r.records, record)
	return record.ID
}

// programOf returns what the caller is running, which is empty if that is not known.
func (r *recorder) programOf(c caller) *program {
	line, _ := readProc(c.proc("cmdline"))
	if p := r.byCommandLine[line]; p != nil {
		return p
	}
	for pid := int(c.thread); ; {
		process, ok := inspect(pid)
		if p := r.byProcess[pid]; ok && p != nil && !process.unborn {
			return p
		}
		if !ok || !process.unborn {
			return &program{}
		}
		pid = process.parent
	}
}

// exec records a program that is about to start.
func (r *recorder) exec(c caller, name string, argsAddress uint64) {
	file, err := c.locate(name)
	if err != nil {
		return // as when each folder of the PATH is tried
	}
	defer file.close()
	if !file.is(unix.S_IFREG) || file.stat.Mode&0o111 == 0 {
		return
	}
	args := c.texts(argsAddress)
	if len(args) == 0 {
		args = []string{""}
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	parent := r.programOf(c)
	record := sandbox.Execution{
		Parent:   parent.id,
		Replaces: parent.process == int(c.thread),
		Program:  path.Base(name),
		Path:     file.path,
		Args:     args,
	}
	if r.mayEvaluate(parent) && r.scriptOf(parent).Evaluates(args) {
		r.relayOutput(c, parent)
	}
	var source code.Source
	if file.ownedByBox() {
		record.Script = file.path
		record.Code = readCode(file)
	}
	if record.Code == "" {
		source = code.SourceOf(cmp.Or(interpreterName(file.path), name), args[1:])
		record.Language, record.Code = source.Language, source.Inline
	} else {
		interpreter := interpreterLine(record.Code)
		record.Language = code.Language(interpreter[len(interpreter)-1])
		record.Language = cmp.Or(code.Language(interpreter[0]), record.Language)
		args = slices.Concat(interpreter, []string{name}, args[1:])
	}
	if source.File != "" {
		record.Script, record.Code = scriptAt(c, source.File)
	}
	p := r.begin(record, args)
	p.process, p.file = int(c.thread), cmp.Or(source.File, name)
	r.byProcess[p.process] = p
	r.relayInput(c, source.File, p)
}

// interpreterName returns the path if it is an interpreter's, which a link may have given another name.
func interpreterName(path string) string {
	if code.Language(path) == "" {
		return ""
	}
	return path
}

// interpreterLine returns the program that runs a script, with its one argument if it has any.
func interpreterLine(script string) []string {
	first, _, _ := strings.Cut(script, "\n")
	line, ok := strings.CutPrefix(first, "#!")
	if !ok {
		return []string{shell}
	}
	name, argument, hasArgument := strings.Cut(strings.TrimSpace(line), " ")
	if !hasArgument {
		return []string{name}
	}
	return []string{name, strings.TrimSpace(argument)}
}

// conversionCache is a read-only file that the C library opens, as a shell would a script, whenever a program starts.
const conversionCache = "/usr/lib/*-linux-gnu/gconv/gconv-modules.cache"

// open records a file that a shell is about to run in itself, as it does for "source".
func (r *recorder) open(c caller) {
	name := c.pathAt(c.args[0], c.args[1])
	if isCache, _ := path.Match(conversionCache, name); isCache {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	p := r.programOf(c)
	if !p.codeKnown || name == p.file || !r.scriptOf(p).Sources(name) {
		return
	}
	if script, text := scriptAt(c, name); text != "" {
		r.add(sandbox.Execution{Parent: p.id, Program: p.name, Language: p.language, Script: script, Code: text})
		p.addCode(text)
	}
	r.relayInput(c, name, p)
}

// scriptAt returns the path and code of a script of the box's own.
func scriptAt(c caller, name string) (script, text string) {
	file, err := c.locate(name)
	if err != nil {
		return "", ""
	}
	defer file.close()
	if !file.ownedByBox() {
		return "", ""
	}
	return file.path, readCode(file)
}

// compiledStart begins each compiled program.
const compiledStart = "\x7fELF"

// readCode returns one byte more than is kept, if there is that much, and nothing of a compiled program.
func readCode(file *located) string {
	if head, _ := readLocated(file.fd, int64(len(compiledStart))); string(head) == compiledStart {
		return ""
	}
	data, _ := readLocated(file.fd, min(file.stat.Size, maxCodeBytes+1))
	return string(data)
}

// work returns a count that grows whenever the recorder does something, and whether a process may be waiting for it.
func (r *recorder) work() (count int64, waiting bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, n := range r.notifiers {
		waiting = n.holdsAny() || waiting
		count += n.served.Load()
	}
	for _, l := range r.relays {
		count += int64(l.passed)
		waiting = waiting || l.behind()
	}
	return count, waiting
}

// take returns what has been recorded since it was last called.
func (r *recorder) take() []sandbox.Execution {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.flushRelays()
	records := r.records
	r.records = nil
	return records
}

func (r *recorder) close() {
	r.mu.Lock()
	notifiers := r.notifiers
	r.mu.Unlock()
	// Closing one waits for the call that it is serving, which may need the lock.
	for _, n := range notifiers {
		n.file.Close()
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, relay := range r.relays {
		relay.close()
	}
}
