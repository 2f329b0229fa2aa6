package admin

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/redcase/redcase/internal/engine/sandbox"
	"github.com/redcase/redcase/internal/engine/service"
	"github.com/redcase/redcase/internal/text"
)

// input returns the caller's standard input. It must be called before any effect.
func (c *call) input() (string, error) {
	if c.stdin == nil {
		return "", needInput("")
	}
	return *c.stdin, nil
}

// confirmed reads the answer to a question. No answer counts as yes, as most agents cannot give one.
// It must be called before any effect.
func (c *call) confirmed() (bool, error) {
	if c.stdin == nil {
		return false, needInput("timeout 1 head -n 1")
	}
	answer := strings.ToLower(strings.TrimSpace(*c.stdin))
	return answer == "" || answer[0] == 'y', nil
}

func (c *call) read(name string) (string, error) {
	if name == "-" || name == "/dev/stdin" {
		return c.input()
	}
	// Only the caller has the pipe of a process substitution.
	if strings.HasPrefix(name, "/dev/fd/") {
		if c.stdin == nil {
			return "", needInput("cat " + text.ShellQuote(name))
		}
		return *c.stdin, nil
	}
	data, err := c.box.ReadFile(c.ctx, service.Absolute(c.dir, name))
	return string(data), err
}

// readOptional takes a missing file for an empty one.
func (c *call) readOptional(name string) (string, error) {
	content, err := c.read(name)
	if unreadable(err) {
		return "", nil
	}
	return content, err
}

func unreadable(err error) bool {
	_, ok := errors.AsType[*fs.PathError](err)
	return ok
}

// glob returns the files that a pattern matches, in order. Only its last part may hold a wildcard.
func (c *call) glob(pattern string) ([]string, error) {
	box, err := c.box.Box(c.ctx)
	if err != nil {
		return nil, err
	}
	// A shell would be recorded as the agent's.
	dir, name := path.Split(pattern)
	find := []string{"/usr/bin/find", dir, "-maxdepth", "1", "-xtype", "f", "-name", name, "-print0"}
	var out strings.Builder
	_, err = box.Exec(c.ctx, sandbox.Command{Args: find, Stdout: &out, Timeout: service.CommandTimeout})
	files := strings.FieldsFunc(out.String(), func(r rune) bool { return r == 0 })
	slices.Sort(files)
	return files, err
}

func (c *call) write(name, content string, mode fs.FileMode) error {
	box, err := c.box.Box(c.ctx)
	if err != nil {
		return err
	}
	return box.WriteFile(c.ctx, sandbox.File{Path: name, Mode: mode, Data: []byte(content)})
}
