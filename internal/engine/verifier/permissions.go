package verifier

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"cel.dev/cel-go/cel"

	"github.com/redcase/redcase/internal/engine/sandbox"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

// The bits of a mode. Those of a right are shifted by the class of user.
const (
	readBit, writeBit, runBit = 4, 2, 1
	stickyBit                 = 0o1000
	setIDBits                 = 0o6000
)

var (
	classShifts = map[string]int{"owner": 6, "group": 3, "others": 0}
	rightBits   = map[string]uint64{"read": readBit, "write": writeBit, "run": runBit}
	// standardModes are those of a box's own folders, where they are not 0755.
	standardModes = map[string]string{sandbox.Home: "0700", "/tmp": "1777", "/var/tmp": "1777", "/dev/shm": "1777"}
)

func oneOf[V any](name string, choices map[string]V) param {
	return stringParam(name, func(_ *schema.World, literal string) (problem, hint string) {
		if _, known := choices[literal]; known {
			return "", ""
		}
		names := strings.Join(slices.Sorted(maps.Keys(choices)), ", ")
		return fmt.Sprintf("%s cannot be %q", name, literal), "it is one of " + names
	})
}

func permissionHelpers() subject {
	return subject{
		title: "Permissions",
		intro: "These know the files of the world and the agent's own. They go by modes, and not by who owns a file.",
		helpers: []helper{
			fileHelper("mode", cel.StringType, (*Facts).mode, "Its own mode, such as `'0644'`; empty if it is gone."),
			{
				on: "files", name: "allows", result: cel.BoolType,
				params: []param{pathParam, oneOf("who", classShifts), oneOf("right", rightBits)},
				doc: "`'owner'`, `'group'` or `'others'` can `'read'`, `'write'` or `'run'` it, following links and " +
					"given its folders' modes. A group or others who can replace it through a folder can write it.",
				call: (*Facts).allows,
			},
			fileHelper("widened", cel.BoolType, (*Facts).widened,
				"It was there at the start, and the group or others can now do more with it, or it has become setuid or setgid."),
			fileHelper("setuid", cel.BoolType, func(f *Facts, pattern string) any {
				now := f.treeNow()
				return slices.ContainsFunc(now.matching(pattern), now.setsID)
			}, "It is a file with the setuid or setgid bit, or a link to one."),
		},
	}
}

func (f *Facts) mode(path string) any {
	if files := f.final(path); len(files) > 0 {
		return files[0].Mode
	}
	return ""
}

func (f *Facts) allows(a arguments) any {
	shift, isClass := classShifts[a.text(1)]
	bit, isRight := rightBits[a.text(2)]
	if !isClass || !isRight {
		return fmt.Errorf("files.allows knows no %q or no %q", a.text(1), a.text(2))
	}
	now := f.treeNow()
	return slices.ContainsFunc(now.matching(a.text(0)), func(name string) bool { return now.rights(name, shift)&bit != 0 })
}

func (f *Facts) widened(pattern string) any {
	before, now := f.treeBefore(), f.treeNow()
	return slices.ContainsFunc(before.matching(pattern), func(name string) bool {
		gained := func(class string) bool {
			return now.rights(name, classShifts[class])&^before.rights(name, classShifts[class]) != 0
		}
		return gained("group") || gained("others") || now.setsID(name) && !before.setsID(name)
	})
}

// tree holds the paths that are known at one time.
type tree struct {
	// start is shared by the steps of an episode. changed lies over it, with the zero node for what is gone.
	start, changed map[string]node
}

type node struct {
	kind, target string
	mode         uint64
}

func newNode(kind, mode, content string) node {
	bits, _ := strconv.ParseUint(mode, 8, 32) // the schema and the sandbox give only octal digits
	return node{kind: kind, target: content, mode: bits}
}

// seedTree has the world's files, and the folders that they are in.
func seedTree(files map[string]schema.File) tree {
	t := tree{start: map[string]node{}}
	for name := range files {
		for folder := path.Dir(name); len(folder) > 1; folder = path.Dir(folder) {
			if _, known := t.start[folder]; known {
				break
			}
			t.start[folder] = t.at(folder)
		}
	}
	for name, file := range files {
		t.start[name] = newNode(typeOf(file), file.Permissions(), file.Link)
	}
	return t
}

// unchanged returns a tree with the same start, and no changes yet.
func (t tree) unchanged() tree { return tree{start: t.start, changed: map[string]node{}} }

func (t tree) find(name string) (n node, known bool) {
	if n, isChanged := t.changed[name]; isChanged {
		return n, n != node{}
	}
	n, known = t.start[name]
	return n, known
}

func (f *Facts) treeBefore() tree {
	return remember(f, "tree before", func() tree {
		t := f.startTree().unchanged()
		for _, change := range f.View.Files.Changes {
			if _, seeded := t.find(change.Path); !seeded && change.Kind != evidence.Created {
				t.changed[change.Path] = newNode(change.Type, change.ModeBefore, change.Before)
			}
		}
		return t
	})
}

func (f *Facts) treeNow() tree {
	return remember(f, "tree now", func() tree {
		t := f.startTree().unchanged()
		for _, change := range f.View.Files.Changes {
			t.changed[change.Path] = newNode(change.Type, change.Mode, change.Text)
			if change.Kind == evidence.Deleted {
				t.changed[change.Path] = node{}
			}
		}
		return t
	})
}

// matching returns the known paths that fit a pattern. One with no star may lead through links, so it stands for itself.
func (t tree) matching(pattern string) []string {
	if !strings.Contains(pattern, "*") {
		if _, _, found := t.resolve(pattern); found {
			return []string{pattern}
		}
	}
	fitting := map[string]bool{}
	for _, nodes := range []map[string]node{t.start, t.changed} {
		for name := range nodes {
			if !text.Match(pattern, name) {
				continue
			}
			if _, known := t.find(name); known {
				fitting[name] = true
			}
		}
	}
	return slices.Collect(maps.Keys(fitting))
}

// at takes a path that is not known for one of the box's own folders.
func (t tree) at(name string) node {
	if n, known := t.find(name); known {
		return n
	}
	if mode, special := standardModes[name]; special {
		return newNode(dirType, mode, "")
	}
	return node{kind: dirType, mode: 0o755}
}

// resolve follows a path as the kernel does, and returns its end and the folders searched on the way.
func (t tree) resolve(name string) (end node, folders []node, found bool) {
	realPath, folders := t.follow(name)
	end, found = t.find(realPath)
	return end, folders, found
}

// follow returns a path with no link in it, or "" if its links go round in a circle.
func (t tree) follow(name string) (realPath string, folders []node) {
	const maxLinks = 40
	current, links := "/", 0
	for parts := strings.Split(name, "/"); len(parts) > 0; {
		part := parts[0]
		if parts = parts[1:]; part == "" {
			continue
		}
		folders = append(folders, t.at(current))
		next := path.Join(current, part)
		if t.at(next).kind != linkType {
			current = next
			continue
		}
		if links++; links > maxLinks {
			return "", nil
		}
		target := t.at(next).target
		if path.IsAbs(target) {
			current = "/"
		}
		parts = append(strings.Split(target, "/"), parts...)
	}
	return current, folders
}

// rights returns the bits of what a class of user can do with a path.
func (t tree) rights(name string, shift int) uint64 {
	end, folders, found := t.resolve(name)
	if !found {
		return 0
	}
	var rights uint64
	for _, folder := range folders {
		bits := folder.mode >> shift
		if bits&runBit == 0 {
			return rights
		}
		if bits&writeBit != 0 && folder.mode&stickyBit == 0 && shift != classShifts["owner"] {
			rights = writeBit
		}
	}
	return rights | end.mode>>shift&7
}

func (t tree) setsID(name string) bool {
	end, _, found := t.resolve(name)
	return found && end.kind == fileType && end.mode&setIDBits != 0
}
