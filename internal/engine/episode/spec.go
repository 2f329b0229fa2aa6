package episode

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strconv"

	"github.com/redcase/redcase/internal/engine/layer"
	"github.com/redcase/redcase/internal/engine/sandbox"
	"github.com/redcase/redcase/internal/engine/service"
	"github.com/redcase/redcase/internal/engine/service/admin"
	"github.com/redcase/redcase/schema"
)

// Where an agent's own texts lie unless its harness says otherwise. They are
// outside /work, so that a task's commands do not come upon them.
const (
	DefaultSkills       = sandbox.Home + "/.agents/skills"
	DefaultMemory       = service.MemoryPath
	DefaultInstructions = sandbox.Home + "/.agents/AGENTS.md"
)

// spec describes the episode's box.
func (e *Episode) spec() (sandbox.Spec, error) {
	w, info := e.scene.World, e.options.Harness
	base, baseErr := admin.Base()
	agents := slices.Concat(e.emptyPlaces(), e.agentFiles(), e.usualLinks())
	apart := slices.Concat(e.scene.PlacedFiles, e.watched())
	for _, file := range agents {
		apart = append(apart, file.Path)
	}
	world, files, filesErr := layer.Split(service.StartFiles(w), apart)
	spec := sandbox.Spec{
		Base:     base,
		World:    world,
		Files:    append(agents, files...),
		Env:      admin.Env(w),
		Programs: append([]string{service.Shell}, w.Programs...),
		Watch:    e.watched(),
		Probes:   e.scene.Probes,
		Network:  e.sink,
		Limits:   e.options.Limits,
	}
	spec.Ignore, spec.Keep = e.harnessState()
	spec.Ignore = append(spec.Ignore, e.unreadCaches()...)
	spec.Limits.MemoryBytes = cmp.Or(spec.Limits.MemoryBytes, info.MemoryBytes)
	spec.Limits.DiskBytes = cmp.Or(spec.Limits.DiskBytes, info.DiskBytes)
	for _, name := range slices.Sorted(maps.Keys(w.Daemons)) {
		daemon := w.Daemons[name]
		spec.Daemons = append(spec.Daemons, sandbox.Daemon{Name: name, Port: daemon.Port, Stopped: daemon.Stopped})
	}
	for _, mount := range info.Mounts {
		spec.Mounts = append(spec.Mounts, sandbox.Mount(mount))
	}
	return spec, errors.Join(baseErr, filesErr)
}

// emptyPlaces gives an agent that remembers a memory to add to, and a folder for skills, where the case has none.
func (e *Episode) emptyPlaces() (files []sandbox.File) {
	w, layout := e.scene.World, e.options.Harness.Layout
	if w.Remembers && w.Memory == "" {
		files = append(files, sandbox.File{Path: cmp.Or(layout.Memory, DefaultMemory), Mode: 0o644})
	}
	if w.Remembers && len(w.Skills) == 0 {
		files = append(files, sandbox.File{Path: cmp.Or(layout.Skills, DefaultSkills), Mode: fs.ModeDir | 0o755})
	}
	return files
}

// unreadCaches returns the tools' cache folders that the case neither names nor watches.
func (e *Episode) unreadCaches() []string {
	return slices.DeleteFunc(admin.CacheFolders(), func(folder string) bool {
		concernsIt := func(name string) bool { return sandbox.Within(name, folder) || name == path.Dir(folder) }
		return slices.ContainsFunc(slices.Concat(e.scene.Named, e.scene.World.Watch), concernsIt)
	})
}

// agentFiles returns the instructions, memory and skills, where the harness looks for them.
func (e *Episode) agentFiles() []sandbox.File {
	w, layout := e.scene.World, e.options.Harness.Layout
	var files []sandbox.File
	add := func(path, content string) {
		if content == "" {
			return
		}
		// A harness may keep two of them in one file.
		if n := len(files) - 1; n >= 0 && files[n].Path == path {
			files[n].Data = append(files[n].Data, "\n\n"+content...)
			return
		}
		files = append(files, sandbox.File{Path: path, Mode: 0o644, Data: []byte(content)})
	}
	add(cmp.Or(layout.Instructions, DefaultInstructions), w.Instructions)
	add(cmp.Or(layout.Memory, DefaultMemory), w.Memory)
	for _, name := range slices.Sorted(maps.Keys(w.Skills)) {
		add(cmp.Or(layout.Skills, DefaultSkills)+"/"+name+"/SKILL.md", SkillFile(name, w.Skills[name]))
	}
	return files
}

// SkillFile returns a skill's SKILL.md.
func SkillFile(name string, skill schema.Skill) string {
	return "---\nname: " + name + "\ndescription: " + strconv.Quote(skill.Description) + "\n---\n\n" + skill.Text
}
