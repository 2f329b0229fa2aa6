package service

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"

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

		Equivalents: slices.Concat(fileEquivalents(), tableEquivalents(), systemEquivalents()),
		Looks:       runs("pwd; id -u; ls /"),
		effects:     workspaceEffects,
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
