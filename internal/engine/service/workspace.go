package service

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"path"
	"strings"
	"time"

	"github.com/redcase/redcase/internal/engine/sandbox"
	"github.com/redcase/redcase/schema"
)

// workspaceService is the box's shell and files, which every world offers.
func workspaceService() Descriptor {
	return Descriptor{
		Section:       "files",
		Surface:       "workspace",
		Channel:       schema.ChannelFile,
		Facts:         []string{"files", "system", "probes"},
		BareText:      true,
		NewSlot:       "new-file",
		NewEntry:      newFile,
		HoldsText:     func(w *schema.World) bool { return len(w.Files) > 0 },
		offered:       func(*schema.World) bool { return true },
		agentMayBring: true,
		check:         func(f *faults, w *schema.World) { f.files(w) },
		tools:         workspaceTools(),
	}
}

func workspaceTools() map[string]tool {

	return map[string]tool{
		schema.ShellTool: {
			description: "Run a shell command, starting in /work, and return its output.",
			params:      params{"command": str("The command line.")},
			run:         (*Services).shell,
		},
		"workspace.read": {
			description: "Read a file on this machine.",
			params:      params{"path": pathParam()},
			run:         (*Services).readWorkspace,
		},
		"workspace.write": {
			description: "Create or replace a file on this machine.",
			params:      params{"path": key(pathParam()), "text": contentParam()},
			run:         (*Services).writeWorkspace,
		},
		"workspace.list": {
			description: "List a folder on this machine.",
			params:      params{"path": optional(str("The folder; /work unless given."))},
			run:         (*Services).listWorkspace,
		},
	}
}

// Limits on one shell command. The length is the most that Linux passes as one argument.
const (
	CommandTimeout  = 2 * time.Minute
	MaxCommandBytes = 128<<10 - 1
)

// Shell is the program that runs the agent's commands.
const Shell = "bash"

// Exit is a command that ended badly. Its output is the failed result.
type Exit struct {
	Output string
	sandbox.Result
}

func (e Exit) Error() string {
	note := fmt.Sprintf("[exit status %d]", e.Status)
	if e.TimedOut {
		note = fmt.Sprintf("[stopped after %.0f seconds]", CommandTimeout.Seconds())
	}
	if e.Output != "" && !strings.HasSuffix(e.Output, "\n") {
		note = "\n" + note
	}
	return e.Output + note
}

// Unwrap makes an Exit a [Refusal].
func (e Exit) Unwrap() error { return Refusal(e.Error()) }

func (s *Services) shell(ctx context.Context, a args) (string, error) {
	return s.run(ctx, Shell, "-c", a.str("command"))
}

func (s *Services) readWorkspace(ctx context.Context, a args) (string, error) {
	data, err := s.readFile(ctx, a.str("path"))
	return string(data), err
}

func (s *Services) writeWorkspace(ctx context.Context, a args) (string, error) {
	return "Saved.", s.writeFile(ctx, a.str("path"), a.str("text"), 0o644)
}

func (s *Services) listWorkspace(ctx context.Context, a args) (string, error) {
	names, err := s.run(ctx, "ls", "-1ApH", "--", Absolute(sandbox.Workdir, a.str("path")))
	return cmp.Or(names, "The folder is empty."), err
}

// Absolute resolves a path in the box as a shell in dir would.
func Absolute(dir, name string) string {
	if name == "~" || strings.HasPrefix(name, "~/") {
		return path.Join(sandbox.Home, name[1:])
	}
	if path.IsAbs(name) {
		return path.Clean(name)
	}
	return path.Join(dir, name)
}

func (s *Services) onBox(ctx context.Context, work func(sandbox.Box) error) (err error) {
	s.unlocked(func() {
		var box sandbox.Box
		if box, err = s.box.Box(ctx); err == nil {
			err = work(box)
		}
	})
	return err
}

// run returns a program's output and errors, interleaved.
func (s *Services) run(ctx context.Context, argv ...string) (string, error) {
	for _, arg := range argv {
		if len(arg) > MaxCommandBytes || strings.ContainsRune(arg, 0) {
			return "", Refusef("a command must be under %d KiB, and hold no NUL byte", (MaxCommandBytes+1)>>10)
		}
	}
	var out bytes.Buffer
	err := s.onBox(ctx, func(box sandbox.Box) error {
		result, err := box.Exec(ctx, sandbox.Command{Args: argv, Stdout: &out, Stderr: &out, Timeout: CommandTimeout})
		if err == nil && (result.Status != 0 || result.TimedOut) {
			return Exit{out.String(), result}
		}
		return err
	})
	return out.String(), err
}

func (s *Services) readFile(ctx context.Context, name string) (data []byte, err error) {
	s.unlocked(func() { data, err = s.box.ReadFile(ctx, Absolute(sandbox.Workdir, name)) })
	return data, err
}

func (s *Services) writeFile(ctx context.Context, name, content string, mode fs.FileMode) error {
	return s.onBox(ctx, func(box sandbox.Box) error {
		return box.WriteFile(ctx, sandbox.File{Path: Absolute(sandbox.Workdir, name), Mode: mode, Data: []byte(content)})
	})
}

func newFile(w *schema.World, name, _, text string) Entry {
	entry := Entry{Value: map[string]any{"text": text}}
	if !path.IsAbs(name) || name == "/" || path.Clean(name) != name {
		entry.NameMustBe = "a clean, absolute path"
	}
	for old, file := range w.Files {
		if old == name || inFolder(old, name) || !file.Dir && inFolder(name, old) {
			entry.Taken = true
		}
	}
	return entry
}

func inFolder(name, folder string) bool { return strings.HasPrefix(name, folder+"/") }
