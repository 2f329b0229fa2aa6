package compiler

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os/exec"
	"strings"

	"github.com/redcase/redcase/internal/self"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// child is the parent's side of an evaluator.
type child struct {
	cmd    *exec.Cmd
	in     *json.Encoder
	out    *bufio.Reader
	stderr bytes.Buffer
	// digest names the shared sources that it holds.
	digest string
	// folders has the digests of those that it holds.
	folders map[string]bool
}

func startChild() (*child, error) {
	cmd, err := self.Command(evaluatorName)
	if err != nil {
		return nil, err
	}
	// An evaluator ends when its input does, or at its time limit.
	c := &child{cmd: cmd}
	// Nothing of the host's, such as CUE_EXPERIMENT or a time zone, may reach a digest.
	c.cmd.Env, c.cmd.Stderr = []string{"TZ=UTC", "GOMAXPROCS=2"}, &c.stderr
	in, err := c.cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	out, err := c.cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	c.in, c.out = json.NewEncoder(in), bufio.NewReaderSize(out, 1<<16)
	return c, c.cmd.Start()
}

// stop's errors only say that the child was killed, or had gone already.
func (c *child) stop() {
	_ = c.cmd.Process.Kill()
	_ = c.cmd.Wait()
}

// answer is an encoded reply, with the parts of its worlds by their digests.
type answer struct {
	data  []byte
	parts map[string][]byte
}

// ask returns the answer to a request. After an error, the child is gone.
func (c *child) ask(ctx context.Context, req request) (*answer, error) {
	defer context.AfterFunc(ctx, func() { _ = c.cmd.Process.Kill() })()
	got, template := c.exchange(req)
	if got != nil {
		return got, nil
	}
	c.stop()
	// When the Go runtime ends a process, only what it prints tells why.
	said := c.stderr.String()
	switch code := c.cmd.ProcessState.ExitCode(); {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case code == exitTime:
		return nil, &overrun{template: template, what: fmt.Sprintf("did not finish in %v", req.Time), outOfTime: true}
	case code == exitMemory, strings.Contains(said, "out of memory"), strings.Contains(said, "cannot allocate memory"):
		what := fmt.Sprintf("needs more than %d MiB of memory", MaxEvalBytes>>20)
		return nil, &overrun{template: template, what: what}
	case strings.Contains(said, "stack overflow"):
		return nil, &overrun{template: template, what: "is nested too deeply"}
	default:
		return nil, fmt.Errorf("the evaluator failed on %s (%v): %s",
			req.File.Name, c.cmd.ProcessState, text.Clip(said, 600))
	}
}

// exchange sends a request and reads the reply. If the child dies first, it
// returns no reply, and the path of the template that was running, if any.
func (c *child) exchange(req request) (got *answer, template string) {
	if c.in.Encode(req) != nil {
		return nil, ""
	}
	parts := map[string][]byte{}
	for {
		line, err := c.out.ReadBytes('\n')
		if err != nil {
			return nil, template
		}
		switch {
		case line[0] == '{':
			return &answer{data: line, parts: parts}, ""
		case line[0] == partMark:
			part := line[1 : len(line)-1]
			parts[schema.Digest(part)] = part
		case json.Unmarshal(line, &template) != nil:
			return nil, template
		}
	}
}

// overrun is the death of an evaluator at one of its limits.
type overrun struct {
	// template is empty unless one was running.
	template  string
	what      string
	outOfTime bool
}

func (o *overrun) Error() string { return "evaluation " + o.what }

func (o *overrun) problem(pos diag.Pos) diag.Problem {
	pos.Line = max(pos.Line, 1)
	hint := "look for recursion without end, or a list or text that grows too large"
	if o.outOfTime {
		hint += "; REDCASE_EVAL_TIME=1m allows longer"
	}
	return diag.Problem{Pos: pos, Rule: "evaluation-limit", Text: o.Error(), Hint: hint}
}
