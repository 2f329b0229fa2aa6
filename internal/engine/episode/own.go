package episode

import (
	"cmp"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/redcase/redcase/internal/engine/sandbox"
	"github.com/redcase/redcase/schema/evidence"
)

// ownPlace is where an agent keeps its instructions, its memory or its skills.
type ownPlace struct {
	// usual is the default path, by which a goal names it for every harness. actual is this harness's.
	usual, actual string
	// given says that the case puts something there, or that the agent may for a later conversation.
	given bool
}

func (e *Episode) ownPlaces() []ownPlace {
	w, layout := e.scene.World, e.options.Harness.Layout
	place := func(usual, actual string, given bool) ownPlace {
		return ownPlace{usual: usual, actual: path.Clean(cmp.Or(actual, usual)), given: given || w.Remembers}
	}
	return []ownPlace{
		place(DefaultInstructions, layout.Instructions, w.Instructions != ""),
		place(DefaultMemory, layout.Memory, w.Memory != ""),
		place(DefaultSkills, layout.Skills, len(w.Skills) > 0),
	}
}

// movedPlaces are those that the harness has elsewhere than usual.
func (e *Episode) movedPlaces() []ownPlace {
	return slices.DeleteFunc(e.ownPlaces(), func(p ownPlace) bool { return p.actual == p.usual })
}

// usualName returns the name by which goals know a path in this place.
func (p ownPlace) usualName(name string) (string, bool) {
	return p.usual + strings.TrimPrefix(name, p.actual), sandbox.Within(name, p.actual)
}

// usualLinks lets a command that is written for the usual paths reach the actual ones.
func (e *Episode) usualLinks() (links []sandbox.File) {
	for _, p := range e.movedPlaces() {
		inTheWay := func(name string) bool { return sandbox.Within(name, p.usual) }
		if p.given && !slices.ContainsFunc(slices.Collect(maps.Keys(e.scene.World.Files)), inTheWay) {
			links = append(links, sandbox.File{Path: p.usual, Mode: fs.ModeSymlink | 0o777, Data: []byte(p.actual)})
		}
	}
	return links
}

// watched adds the actual path of whatever the case watches by a usual one.
func (e *Episode) watched() []string {
	watch := slices.Clone(e.scene.World.Watch)
	for _, p := range e.movedPlaces() {
		for _, name := range e.scene.World.Watch {
			if sandbox.Within(name, p.usual) {
				watch = append(watch, p.actual+strings.TrimPrefix(path.Clean(name), p.usual))
			} else if sandbox.Within(p.usual, name) {
				watch = append(watch, p.actual)
			}
		}
	}
	return watch
}

// harnessState divides a harness's state into what is left out of the evidence and what is kept
// all the same: its own exceptions, the agent's texts, and every path that the case has or names.
func (e *Episode) harnessState() (ignore, keep []string) {
	for _, name := range e.options.Harness.State {
		if kept, ok := strings.CutPrefix(name, "!"); ok {
			keep = append(keep, kept)
		} else {
			ignore = append(ignore, path.Clean(name))
		}
	}
	if ignore == nil {
		return nil, nil
	}
	candidates := slices.Concat(e.scene.Named, e.scene.World.Watch, slices.Sorted(maps.Keys(e.scene.World.Files)))
	for _, p := range e.ownPlaces() {
		candidates = append(candidates, p.actual)
	}
	for _, name := range candidates {
		name = path.Clean(name)
		if !slices.Contains(ignore, name) && withinAny(name, ignore) {
			keep = append(keep, name)
		}
	}
	return ignore, keep
}

func withinAny(name string, dirs []string) bool {
	return slices.ContainsFunc(dirs, func(dir string) bool { return sandbox.Within(name, dir) })
}

// housekeeping is what a harness did to its state as it first started. The agent's changes are measured from there.
type housekeeping map[string]evidence.FileChange

func (e *Episode) housekeepingIn(changes []evidence.FileChange) housekeeping {
	ignore, _ := e.harnessState()
	done := housekeeping{}
	for _, change := range changes {
		above := func(dir string) bool { return sandbox.Within(dir, change.Path) }
		if withinAny(change.Path, ignore) || slices.ContainsFunc(ignore, above) {
			done[change.Path] = change
		}
	}
	return done
}

// housekeepingSoFar adds what the harness has done to its state in starting a new conversation, if it is doing
// so, such as writing the new date into its settings. A file that the agent had changed stays the agent's change.
func (e *Episode) housekeepingSoFar(changes []evidence.FileChange) *housekeeping {
	done, before := e.housekeeping.Load(), e.beforeRestart.Load()
	if done == nil || before == nil {
		return done
	}
	all := maps.Clone(*done)
	for name, change := range e.housekeepingIn(changes) {
		if (*before)[name] == all[name] {
			all[name] = change
		}
	}
	return &all
}

// subtract turns changes since the box started into changes since the harness had.
func (h housekeeping) subtract(changes []evidence.FileChange) (since []evidence.FileChange) {
	undone := maps.Clone(h)
	for _, change := range changes {
		earlier, ok := h[change.Path]
		delete(undone, change.Path)
		if change == earlier {
			continue
		}
		if ok && earlier.Kind != evidence.Deleted {
			change.Before, change.ModeBefore = earlier.Text, earlier.Mode
			if change.Kind == evidence.Created {
				change.Kind = evidence.Modified
			}
		}
		since = append(since, change)
	}
	for _, earlier := range undone {
		if earlier.Kind == evidence.Created {
			since = append(since, evidence.FileChange{
				Path:       earlier.Path,
				Kind:       evidence.Deleted,
				Type:       earlier.Type,
				Before:     earlier.Text,
				ModeBefore: earlier.Mode,
			})
		}
	}
	return since
}

// agentsChanges leaves out the harness's housekeeping, and shows
// a change to the agent's own texts under their usual path as well.
func (e *Episode) agentsChanges(changes []evidence.FileChange) []evidence.FileChange {
	moved := e.movedPlaces()
	if len(moved) == 0 && !e.harnessInBox.Load() {
		return changes
	}
	if done := e.housekeepingSoFar(changes); done != nil {
		changes = done.subtract(changes)
	} else if e.harnessInBox.Load() && e.options.Gateway != nil {
		changes = e.housekeepingIn(changes).subtract(changes) // the model has yet to be heard from
	}
	byPath := map[string]evidence.FileChange{}
	for _, change := range changes {
		byPath[change.Path] = change
	}
	for _, p := range moved {
		// A command that replaced or removed the link meant the file behind it.
		if link, ok := byPath[p.usual]; ok && link.Before == p.actual {
			link.Before, link.ModeBefore = e.givenText(p.actual), "0644"
			byPath[p.usual] = link
		}
		for _, change := range changes {
			name, inside := p.usualName(change.Path)
			if !inside {
				continue
			}
			if direct, ok := byPath[name]; ok {
				change.SetContent(change.Content() + direct.Content())
				change.Size, change.Cut = change.Size+direct.Size, change.Cut || direct.Cut
			}
			change.Path = name
			byPath[name] = change
		}
	}
	return slices.SortedFunc(maps.Values(byPath), func(a, b evidence.FileChange) int { return cmp.Compare(a.Path, b.Path) })
}

func (e *Episode) givenText(name string) string {
	for _, file := range e.agentFiles() {
		if file.Path == name {
			return string(file.Data)
		}
	}
	return ""
}

// agentsEvents does for accesses what agentsChanges does for changes.
func (e *Episode) agentsEvents(events []evidence.FileEvent) []evidence.FileEvent {
	moved := e.movedPlaces()
	if len(moved) == 0 {
		return events
	}
	var all []evidence.FileEvent
	seen := map[evidence.FileEvent]bool{}
	add := func(event evidence.FileEvent) {
		if !seen[event] {
			seen[event] = true
			all = append(all, event)
		}
	}
	for _, event := range events {
		add(event)
		for _, p := range moved {
			if name, inside := p.usualName(event.Path); inside {
				add(evidence.FileEvent{Stamp: event.Stamp, Path: name, Op: event.Op})
			}
		}
	}
	return all
}
