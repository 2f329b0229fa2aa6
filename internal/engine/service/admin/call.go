package admin

import (
	"cmp"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/redcase/redcase/internal/engine/service"
	"github.com/redcase/redcase/internal/engine/service/admin/getopt"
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
	// env holds the variables that standin.bash passes on.
	env map[string]string
	// Line is args, taken apart by the stand-in's options.
	getopt.Line
	standIn StandIn
	// stdin is nil until the caller has been asked for it.
	stdin  *string
	script strings.Builder
}

// needInput asks for the call again, with what this shell command prints, or with the standard input if it is empty.
type needInput string

// script has standin.bash repeat its call.
func (command needInput) script() string {
	source := ""
	if command != "" {
		source = "{ " + string(command) + "; } | "
	}
	return `ask "$(` + source + `encode)"; eval "$hostd_answer"`
}

func (needInput) Error() string { return "the input is needed" }

// decodedBody returns a call's words, and then its input if it has any. That is in base64, from the place that the query gives.
func decodedBody(r *http.Request) (body io.Reader, hasInput bool) {
	inputAt, err := strconv.ParseInt(r.URL.Query().Get("input"), 10, 64)
	if err != nil {
		return r.Body, false
	}
	return io.MultiReader(io.LimitReader(r.Body, inputAt), base64.NewDecoder(base64.StdEncoding, r.Body)), true
}

func parseCall(body string, hasInput bool) (*call, bool) {
	head := strings.SplitN(body, "\x00", 5)
	if len(head) < 5 {
		return nil, false
	}
	n, err := strconv.Atoi(head[3])
	if err != nil || n < 0 || n > len(body) {
		return nil, false
	}
	words := strings.SplitN(head[4], "\x00", n+1)
	if len(words) <= n {
		return nil, false
	}
	c := &call{name: head[0], dir: head[1], args: words[:n], env: map[string]string{}}
	for line := range strings.SplitSeq(strings.ToValidUTF8(head[2], "\uFFFD"), "\n") {
		name, value, _ := strings.Cut(line, "=")
		c.env[name] = value
	}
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
	w.Header()["Date"] = nil // The same call gets the same bytes.
	decoded, hasInput := decodedBody(r)
	body, err := io.ReadAll(s.services.Metered(decoded))
	c, ok := parseCall(string(body), hasInput)
	i := slices.IndexFunc(StandIns(), func(s StandIn) bool { return ok && slices.Contains(s.Names, c.name) })
	if err != nil || i < 0 || len(body) == service.MaxPayloadBytes {
		http.Error(w, "bad request", http.StatusBadRequest)
		return
	}
	c.System, c.ctx, c.standIn = s, r.Context(), StandIns()[i]
	if err = s.services.Admit(len(body)); err == nil {
		err = c.dispatch()
	}
	if need, ok := errors.AsType[needInput](err); ok {
		_, _ = io.WriteString(w, need.script())
		return
	}
	if err != nil {
		c.exit(err)
	}
	_, _ = io.WriteString(w, c.script.String())
}

// dispatch runs the stand-in, unless it is given an option that it does not know, or is asked for help.
func (c *call) dispatch() error {
	declared := c.standIn.options
	var err error
	c.Line, err = getopt.ParseUntil(declared, c.args, cmp.Or(c.standIn.optionsEndAt, len(c.args)+1))
	bad, _ := errors.AsType[*getopt.Error](err)
	switch {
	case bad != nil && bad.Unknown && oneOf(bad.Option, "--help -h"):
		c.say("Usage: %s %s\n\nOptions:\n%s", c.name, c.standIn.usage, getopt.Help(declared))
		return nil
	case bad != nil && !c.standIn.refusesItself:
		return c.misuse("%s", bad)
	}
	return c.standIn.run(c)
}

func (c *call) exit(err error) {
	f, isFailure := errors.AsType[failure](err)
	if !isFailure {
		f = failure{status: 1, text: c.name + ": " + err.Error()}
	}
	if !isFailure && !service.Refused(err) {
		// The cause is the host's business. A box that has failed says so to the episode.
		f.text = c.name + ": the service did not answer"
	}
	if f.text != "" {
		c.warn("%s", f.text)
	}
	fmt.Fprintf(&c.script, "exit %d\n", f.status)
}

// warn prints a line of standard error.
func (c *call) warn(format string, a ...any) {
	c.shell(`printf '%%s\n' %s >&2`, fmt.Sprintf(format, a...))
}

// shell has the caller run a line of shell, with the words quoted into it.
func (c *call) shell(format string, words ...string) {
	quoted := make([]any, len(words))
	for i, word := range words {
		quoted[i] = text.ShellQuote(word)
	}
	fmt.Fprintf(&c.script, format+"\n", quoted...)
}

func (c *call) print(output string) { c.run("printf", "%s", output) }

// say prints a line.
func (c *call) say(format string, a ...any) { c.run("printf", `%s\n`, fmt.Sprintf(format, a...)) }

// run has the caller run a program, and stop if that fails.
func (c *call) run(argv ...string) {
	for _, word := range argv {
		c.script.WriteString(text.ShellQuote(word) + " ")
	}
	c.script.WriteString("|| exit\n")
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

func oneOf(word, choices string) bool { return slices.Contains(strings.Fields(choices), word) }
