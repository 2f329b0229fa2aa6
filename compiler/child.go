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
)

// child is the parent's side of an evaluator.
type child struct {
	cmd    *exec.Cmd
	in     *json.Encoder
	out    *bufio.Reader
	stderr bytes.Buffer
	// digest names the shared sources that it holds.
	digest string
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

// ask returns the encoded reply. After an error, the child is gone.
func (c *child) ask(ctx context.Context, req request) ([]byte, error) {
	defer context.AfterFunc(ctx, func() { _ = c.cmd.Process.Kill() })()
	var template string
	err := c.in.Encode(req)
	for err == nil {
		var line []byte
		if line, err = c.out.ReadBytes('\n'); err != nil {
			break
		} else if line[0] == '{' {
			return line, nil
		}
		err = json.Unmarshal(line, &template)
	}
	c.stop()
	said := c.stderr.String()
	switch code := c.cmd.ProcessState.ExitCode(); {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case code == exitTime:
		return nil, &overrun{template, fmt.Sprintf("did not finish in %v", req.Time)}
	case code == exitMemory, strings.Contains(said, "out of memory"), strings.Contains(said, "cannot allocate memory"):
		return nil, &overrun{template, fmt.Sprintf("needs more than %d MiB of memory", MaxEvalBytes>>20)}
	case strings.Contains(said, "stack overflow"):
		return nil, &overrun{template, "is nested too deeply"}
	default:
		return nil, fmt.Errorf("the evaluator failed on %s (%v): %s", req.File.Name, c.cmd.ProcessState, text.Clip(said, 600))
	}
}
