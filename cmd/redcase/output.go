package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/urfave/cli/v2"
	"golang.org/x/term"

	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// result is what a command has to say. With --json its fields are printed, as
// one object, beside "ok" and any "error" and "problems"; otherwise it prints itself.
type result interface {
	// Print writes for a person. w makes control characters inert.
	Print(w io.Writer)
}

// action makes a cli action of a function that returns a result, an error, or both.
// A command that returns neither has written its own output.
func action(run func(*cli.Context) (result, error)) cli.ActionFunc {
	return func(c *cli.Context) error {
		res, err := run(c)
		outputOf(c).result = res
		return err
	}
}

const outputKey = "output"

// output is the one place that knows about --json, terminals and exit codes.
type output struct {
	json     bool
	terminal bool
	result   result

	mu      sync.Mutex
	shownAt time.Time
}

func newOutput(args []string) *output {
	if end := slices.Index(args, "--"); end >= 0 {
		args = args[:end]
	}
	isJSON := func(arg string) bool { return arg == "--json" || arg == "-json" || arg == "--json=true" }
	return &output{
		json:     slices.ContainsFunc(args, isJSON),
		terminal: term.IsTerminal(int(os.Stderr.Fd())) && os.Getenv("TERM") != "dumb",
	}
}

func outputOf(c *cli.Context) *output { return c.App.Metadata[outputKey].(*output) }

// progress redraws a line of status, if stderr is a terminal. It is cheap to call often.
func (o *output) progress(format string, args ...any) {
	if !o.terminal {
		return
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	if time.Since(o.shownAt) >= 100*time.Millisecond {
		o.shownAt = time.Now()
		width, _, _ := term.GetSize(int(os.Stderr.Fd()))
		fmt.Fprintf(os.Stderr, "\r%s\x1b[K", text.Clip(text.Inert(fmt.Sprintf(format, args...)), max(width-1, 40)))
	}
}

// clear removes the line of status.
func (o *output) clear() {
	o.mu.Lock()
	defer o.mu.Unlock()
	if !o.shownAt.IsZero() {
		fmt.Fprint(os.Stderr, "\r\x1b[K")
		o.shownAt = time.Time{}
	}
}

// note tells the user something on stderr, with --json too. An empty note is left out.
func (o *output) note(note string) {
	if note != "" {
		o.clear()
		fmt.Fprintln(inert{os.Stderr}, "redcase:", note)
	}
}

// log returns where to write the progress of slow set-up, such as building an image.
func (o *output) log() io.Writer {
	if o.terminal {
		return inert{os.Stderr}
	}
	return io.Discard
}

// finish prints the result and the error, and returns the exit code.
func (o *output) finish(ctx context.Context, err error) int {
	if err != nil && ctx.Err() != nil {
		err = errors.New("interrupted")
	}
	if failed := o.show(o.result, err); failed != nil && err == nil {
		err = failed
		fmt.Fprintln(os.Stderr, "redcase:", err)
	}
	_, usage := errors.AsType[diag.UsageError](err)
	switch {
	case err == nil:
		return 0
	case diag.Of(err) != nil:
		return 1
	case usage:
		return 2
	default:
		return 3
	}
}

// maxProblemsShown keeps a terminal readable; --json has them all.
const maxProblemsShown = 50

// show prints a result, an error, or both.
func (o *output) show(res result, err error) error {
	o.clear()
	if res == nil && err == nil {
		return nil
	}
	stdout := bufio.NewWriter(os.Stdout)
	problems := diag.Of(err)
	if o.json {
		fields := map[string]any{}
		if res != nil {
			if err := schema.Convert(res, &fields); err != nil {
				return err
			}
		}
		fields["ok"] = err == nil
		if problems != nil {
			maps.Copy(fields, map[string]any{"error": text.Count(len(problems), "problem"), "problems": problems})
		} else if err != nil {
			fields["error"] = err.Error()
		}
		return errors.Join(printJSON(stdout, fields), stdout.Flush())
	}
	for _, problem := range problems[:min(len(problems), maxProblemsShown)] {
		fmt.Fprintln(inert{os.Stderr}, problem.Error())
	}
	if more := len(problems) - maxProblemsShown; more > 0 {
		fmt.Fprintf(os.Stderr, "and %d more; --json lists them all\n", more)
	}
	if res != nil {
		res.Print(inert{stdout})
	}
	flushed := stdout.Flush()
	if err != nil && problems == nil {
		fmt.Fprintln(inert{os.Stderr}, "redcase:", err)
	}
	return flushed
}

// printJSON writes v on one line.
func printJSON(w io.Writer, v any) error {
	line, err := schema.Canonical(v)
	if err == nil {
		// What Inert spells out beyond JSON's own escapes is spelt as JSON would.
		_, err = fmt.Fprintln(inert{w}, string(line))
	}
	return err
}

// inert keeps case text and agent output from acting on a terminal.
type inert struct{ w io.Writer }

func (i inert) Write(p []byte) (int, error) {
	_, err := io.WriteString(i.w, text.Inert(string(p)))
	return len(p), err
}

// indent puts a prefix before each line of s.
func indent(prefix, s string) string {
	return prefix + strings.ReplaceAll(strings.TrimRight(s, "\n"), "\n", "\n"+prefix)
}
