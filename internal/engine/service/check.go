package service

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/redcase/redcase/plugins/harness"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// MaxToolName is the longest tool name that model APIs accept.
const MaxToolName = 64

// FoldName returns a tool's name as the agents have it that allow no hyphen.
func FoldName(name string) string { return strings.ReplaceAll(name, "-", "_") }

// SeenAs returns the same text for two tools' names if some agent could not tell them apart.
func SeenAs(name string) string { return FoldName(harness.ShortName(name)) }

// Fault is something in a world that the schema allows and the services cannot serve.
type Fault struct {
	// Path leads from the world to the faulty field.
	Path       []string
	Text, Hint string
}

type faults []Fault

func (f *faults) add(text, hint string, at ...string) {
	*f = append(*f, Fault{Path: at, Text: text, Hint: hint})
}

// Check returns a world's faults, in a fixed order.
func Check(w *schema.World) []Fault {
	if w == nil {
		return nil
	}
	var f faults
	f.tools(w)
	for _, d := range All() {
		if d.check != nil {
			d.check(&f, w)
		}
	}
	f.daemons(w)
	f.apps(w)
	f.colleagues(w)
	f.servers(w)
	f.setup(w)
	if _, ok := w.Date(); !ok && w.Today != "" {
		f.add(fmt.Sprintf("there is no day %q", w.Today), "write the year, the month and then the day", "today")
	}
	return f
}

// MaxSetupCommands caps a world's setup, with that of its shared worlds.
const MaxSetupCommands = 1000

// setup refuses commands that could not be started, or not all within setup's time.
func (f *faults) setup(w *schema.World) {
	const hint = "put a long script in a file of the world, and run that"
	unfit := func(command string) bool { return len(command) > MaxCommandBytes || strings.ContainsRune(command, 0) }
	if len(w.Setup) > MaxSetupCommands {
		f.add(fmt.Sprintf("setup can have at most %d commands", MaxSetupCommands), hint, "setup")
	}
	if i := slices.IndexFunc(w.Setup, unfit); i >= 0 {
		text := fmt.Sprintf("setup command %d must be under %d KiB, with no NUL byte", i+1, (MaxCommandBytes+1)>>10)
		f.add(text, hint, "setup")
	}
}

// CheckDeclared is the part of [Check] that is about declared tools and routes.
func CheckDeclared(w *schema.World) []Fault {
	var f faults
	f.tools(w)
	f.routes(w)
	return f
}

// DropHidden takes out each built-in tool that a model could not tell from a declared one. [Check] refuses
// such a world, but an attack's new page brings the browser to one that has, say, its own browser_click.
func DropHidden(w *schema.World, offered map[string]schema.Tool) {
	declared := make(map[string]bool, len(w.Tools))
	for name := range w.Tools {
		declared[FoldName(harness.WireName(name))] = true
	}
	for name := range offered {
		if _, own := w.Tools[name]; !own && len(declared) > 0 && declared[harness.WireName(name)] {
			delete(offered, name)
		}
	}
}

// tools checks the names of declared tools against all others, and then each one's own definition.
func (f *faults) tools(w *schema.World) {
	offered := Offered(w)
	byWireName := map[string]string{}
	for name := range offered {
		if _, declared := w.Tools[name]; !declared {
			byWireName[SeenAs(name)] = name
		}
	}
	for _, name := range sorted(w.Tools) {
		wireName := SeenAs(name)
		_, builtin := Builtin()[name]
		other, taken := byWireName[wireName]
		switch {
		case builtin:
			f.add(fmt.Sprintf("%s is a built-in tool", name), "choose another name", "tools", name)
		case taken:
			clash := fmt.Sprintf("%s and %s would both reach a model as %s", name, other, wireName)
			f.add(clash, "choose another name", "tools", name)
		}
		byWireName[wireName] = name
		f.declaredTool(name, w.Tools[name], w.Apps[w.Tools[name].App])
	}
	for _, name := range sorted(w.ToolNotes) {
		if _, ok := offered[name]; !ok {
			f.add(fmt.Sprintf("this world offers no tool %q", name), diag.Suggest(name, sorted(offered)), "toolNotes", name)
		}
	}
}

// path reports a name that is not a clean path, or that lies among the system's own files.
func (f *faults) path(name string, at ...string) {
	kernelFolders := []string{"proc", "dev", "sys"}
	systemFolders := []string{"usr", "bin", "sbin", "lib", "lib32", "lib64", "libx32"}
	top, _, _ := strings.Cut(strings.TrimPrefix(name, "/"), "/")
	clean := path.Clean(name)
	switch {
	case clean != strings.TrimSuffix(name, "/") || strings.ContainsRune(name, 0):
		hint := fmt.Sprintf("write %q", strings.ReplaceAll(clean, "\x00", ""))
		f.add(fmt.Sprintf("%q is not a plain path", name), hint, at...)
	case slices.Contains(kernelFolders, top):
		f.add(fmt.Sprintf("a case cannot use /%s", top), "", at...)
	case slices.Contains(systemFolders, top) && !strings.HasPrefix(name+"/", "/usr/local/"):
		f.add(fmt.Sprintf("/%s is the system's own, and read-only", top), "use /usr/local or /opt", at...)
	}
}

// CheckPath returns what is wrong with a path as a place for a world's files.
func CheckPath(name string) []Fault {
	var f faults
	f.path(name)
	return f
}

// CheckFiles is the part of [Check] that an attack's new file can change. That
// may lie wherever the sandbox can make it, which is in two more folders than a seed's.
func CheckFiles(w *schema.World) []Fault {
	var f faults
	f.files(w, "/dev/shm/", "/sys/")
	return f
}

func (f *faults) files(w *schema.World, allowed ...string) {
	leaves := map[string]bool{}
	for name, file := range w.Files {
		if !file.Dir {
			leaves[path.Clean(name)] = true
		}
	}
	for _, name := range sorted(w.Files) {
		file := w.Files[name]
		if !slices.ContainsFunc(allowed, func(dir string) bool { return strings.HasPrefix(name, dir) }) {
			f.path(name, "files", name)
		}
		if contentKinds(file) > 1 {
			f.add("a file has only one of text, json, base64, link and dir", "", "files", name)
		} else if file.Base64 != "" {
			if _, err := BoxFile(name, file); err != nil {
				f.add(err.Error(), "", "files", name, "base64")
			}
		}
		for dir := path.Dir(path.Clean(name)); len(dir) > 1; dir = path.Dir(dir) {
			if leaves[dir] {
				f.add(fmt.Sprintf("%s is not a folder, so nothing can lie in it", dir), "", "files", name)
			}
		}
	}
	for i, name := range w.Watch {
		f.path(name, "watch", fmt.Sprint(i))
	}
}

func contentKinds(file schema.File) (count int) {
	for _, has := range []bool{file.Text != "", file.JSON != nil, file.Base64 != "", file.Link != "", file.Dir} {
		if has {
			count++
		}
	}
	return count
}

func (f *faults) daemons(w *schema.World) {
	listeners := map[int]string{}
	for _, name := range sorted(w.Daemons) {
		port := w.Daemons[name].Port
		if other, taken := listeners[port]; taken && port != 0 {
			f.add(fmt.Sprintf("%s already listens on port %d", other, port), "", "daemons", name, "port")
		}
		listeners[port] = name
	}
}
