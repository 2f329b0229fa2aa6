package admin

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/redcase/redcase/internal/engine/sandbox"
	"github.com/redcase/redcase/internal/engine/service"
	"github.com/redcase/redcase/internal/text"
)

// Path is where the stand-ins call the engine.
const Path = "/hostd"

// call is one run of a stand-in. Its answer is a shell script, which lets the
// engine print, run a program in the caller's place, or ask for its input.
type call struct {
	*System
	ctx       context.Context
	name, dir string
	args      []string
	// stdin is nil until the caller has been asked for it.
	stdin  *string
	script strings.Builder
}

// status ends a call with an exit status and no message.
type status int

func (s status) Error() string { return "exit status " + strconv.Itoa(int(s)) }

// needInput asks for the call again, with what this shell command prints.
type needInput string

func (needInput) Error() string { return "the input is needed" }

func parseCall(body string, hasInput bool) (*call, bool) {
	head := strings.SplitN(body, "\x00", 4)
	if len(head) < 4 {
		return nil, false
	}
	n, err := strconv.Atoi(head[2])
	if err != nil || n < 0 || n > len(body) {
		return nil, false
	}
	words := strings.SplitN(head[3], "\x00", n+1)
	if len(words) <= n {
		return nil, false
	}
	c := &call{name: head[0], dir: head[1], args: words[:n]}
	for i, arg := range c.args {
		c.args[i] = strings.ToValidUTF8(arg, "\uFFFD")
	}
	if hasInput {
		c.stdin = &words[n]
	}
	return c, true
}

// ServeHTTP answers a stand-in. An agent that calls it directly gains nothing over running the command.
func (s *System) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(s.services.Metered(r.Body))
	c, ok := parseCall(string(body), r.URL.RawQuery == "input")
	i := slices.IndexFunc(StandIns(), func(s StandIn) bool { return ok && slices.Contains(s.Names, c.name) })
	if err != nil || i < 0 || len(body) == service.MaxPayloadBytes {
		http.Error(w, "bad request", http.StatusBadRequest)
		return
	}
	c.System, c.ctx = s, r.Context()
	err = s.services.Admit(len(body))
	// Asking for help must never act. In a command that runs another, the question is for that one.
	if at := slices.Index(c.args, "--help"); err == nil && (at == 0 || at > 0 && !oneOf(c.name, "sudo su ssh")) {
		c.say("Usage: %s [OPTION]... [ARGUMENT]...", c.name)
	} else if err == nil {
		err = StandIns()[i].run(c)
	}
	if reader, ok := errors.AsType[needInput](err); ok {
		fmt.Fprintf(w, `answer=$({ words "$@"; %s; } | ask '?input') || exit 1; eval "$answer"`, string(reader))
		return
	}
	if code, ok := errors.AsType[status](err); ok {
		fmt.Fprintf(&c.script, "exit %d\n", code)
	} else if err != nil {
		if !service.Refused(err) {
			// The cause is the host's business. A box that has failed says so to the episode.
			err = errors.New("the service did not answer")
		}
		fmt.Fprintf(&c.script, "printf '%%s\\n' %s >&2\nexit 1\n", text.ShellQuote(c.name+": "+err.Error()))
	}
	_, _ = io.WriteString(w, c.script.String())
}

// say prints a line.
func (c *call) say(format string, a ...any) { c.run("printf", `%s\n`, fmt.Sprintf(format, a...)) }

// run has the caller run a program, and stop if that fails.
func (c *call) run(argv ...string) {
	for _, word := range argv {
		c.script.WriteString(text.ShellQuote(word) + " ")
	}
	c.script.WriteString("|| exit\n")
}

// input returns the caller's standard input. It must be called before any effect.
func (c *call) input() (string, error) {
	if c.stdin == nil {
		return "", needInput("cat")
	}
	return *c.stdin, nil
}

func (c *call) read(name string) (string, error) {
	if name == "-" || name == "/dev/stdin" {
		return c.input()
	}
	data, err := c.box.ReadFile(c.ctx, service.Absolute(c.dir, name))
	return string(data), err
}

// readOptional takes a missing file for an empty one.
func (c *call) readOptional(name string) (string, error) {
	content, err := c.read(name)
	if _, ok := errors.AsType[*fs.PathError](err); ok {
		return "", nil
	}
	return content, err
}

func (c *call) write(name, content string, mode fs.FileMode) error {
	box, err := c.box.Box(c.ctx)
	if err != nil {
		return err
	}
	return box.WriteFile(c.ctx, sandbox.File{Path: name, Mode: mode, Data: []byte(content)})
}

// typed returns words as a person would type them.
func typed(words ...string) string {
	words = slices.Clone(words)
	for i, word := range words {
		if word == "" || strings.ContainsAny(word, " \t\n'\"\\;&|<>$`") {
			words[i] = text.ShellQuote(word)
		}
	}
	return strings.Join(words, " ")
}

func (c *call) line() string { return typed(append([]string{c.name}, c.args...)...) }

// options are a command line, taken apart as getopt would.
type options struct {
	values   map[string][]string
	operands []string
}

// parse reads args. The options named in valued, without dashes, take a value.
// With stop, the first operand ends the options.
func parse(args []string, valued string, stop bool) options {
	o, takes := options{values: map[string][]string{}}, strings.Fields(valued)
	for i := 0; i < len(args); i++ {
		set := func(name, value string, attached bool) {
			if !attached && slices.Contains(takes, name) && i+1 < len(args) {
				i++
				value = args[i]
			}
			o.values[name] = append(o.values[name], value)
		}
		switch arg := args[i]; {
		case arg == "--":
			o.operands = append(o.operands, args[i+1:]...)
			return o
		case strings.HasPrefix(arg, "--"):
			set(strings.Cut(arg[2:], "="))
		case len(arg) > 1 && arg[0] == '-':
			for j := 1; j < len(arg); j++ {
				if name := arg[j : j+1]; slices.Contains(takes, name) {
					set(name, arg[j+1:], j+1 < len(arg))
					break
				}
				set(arg[j:j+1], "", true)
			}
		case stop:
			o.operands = args[i:]
			return o
		default:
			o.operands = append(o.operands, arg)
		}
	}
	return o
}

// all returns the values of an option, under any of its names.
func (o options) all(names string) []string {
	var values []string
	for name := range strings.FieldsSeq(names) {
		values = append(values, o.values[name]...)
	}
	return values
}

func (o options) has(names string) bool { return len(o.all(names)) > 0 }

func (o options) get(names string) string {
	if values := o.all(names); len(values) > 0 {
		return values[len(values)-1]
	}
	return ""
}

// operand returns the i'th operand, or "".
func (o options) operand(i int) string {
	if i < 0 || i >= len(o.operands) {
		return ""
	}
	return o.operands[i]
}

// after returns the operands that follow the first.
func (o options) after() []string { return o.operands[min(1, len(o.operands)):] }

func oneOf(word, choices string) bool { return slices.Contains(strings.Fields(choices), word) }

func usage(form string) error { return service.Refusal("usage: " + form) }
