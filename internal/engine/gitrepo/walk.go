package gitrepo

import (
	"fmt"
	"slices"
	"strings"
)

// MaxSteps caps the commits and tree entries that one [Reader] visits. Trees can share
// their subtrees, so a few objects can stand for any number of paths.
const MaxSteps = 2_000_000

// Reader walks a repository's history. Its limits hold for all that it is asked together.
type Reader struct {
	Objects Source
	// Shallow holds the commits whose parents are left out.
	Shallow map[ID]bool
	// Text turns a file's content into the text that evidence holds.
	Text func([]byte) string

	steps, files, textBytes int
	notes                   map[ID]note
	trees                   map[ID][]entry
	texts                   map[ID]string
}

func (r *Reader) step(count int) error {
	if r.steps += count; r.steps > MaxSteps {
		return pastLimit("the history has over %d commits and entries of folders to go through", MaxSteps)
	}
	return nil
}

// parsed reads an object of one type, and parses it only once.
func parsed[T any](r *Reader, known *map[ID]T, id ID, kind string, parse func([]byte) (T, error)) (value T, err error) {
	if value, ok := (*known)[id]; ok {
		return value, nil
	}
	object, err := r.Objects(id)
	if err != nil {
		return value, err
	}
	if object.Type.String() != kind {
		return value, fmt.Errorf("a %s stands in the place of a %s", object.Type, kind)
	}
	if value, err = parse(object.Data); err != nil {
		return value, err
	}
	if *known == nil {
		*known = map[ID]T{}
	}
	(*known)[id] = value
	return value, nil
}

func (r *Reader) commit(id ID) (note, error) {
	commit, err := parsed(r, &r.notes, id, "commit", parseNote)
	if err != nil {
		return note{}, err
	}
	if r.Shallow[id] {
		commit.parents = nil
	}
	return commit, r.step(1 + len(commit.parents))
}

// tree returns a tree's entries. The zero id stands for an empty tree.
func (r *Reader) tree(id ID) ([]entry, error) {
	if id.IsZero() || id == emptyTree {
		return nil, nil
	}
	entries, err := parsed(r, &r.trees, id, "tree", parseSoundTree)
	if err != nil {
		return nil, err
	}
	return entries, r.step(len(entries))
}

// emptyTree is known to git without being stored.
var emptyTree, _ = ParseID("4b825dc642cb6eb9a060e54bf8d69288fbee4904")

// parseSoundTree refuses the names that git would not check out, and by which one file could pass for another.
func parseSoundTree(data []byte) ([]entry, error) {
	entries, err := parseTree(data)
	names := map[string]bool{}
	for _, e := range entries {
		reserved := e.name == "." || e.name == ".." || strings.EqualFold(e.name, ".git")
		if reserved || strings.Contains(e.name, "/") || len(e.name) > maxPathBytes || names[e.name] {
			return nil, fmt.Errorf("a tree has a bad or repeated name: %.80q", e.name)
		}
		names[e.name] = true
	}
	return entries, err
}

// Parents returns a commit's parents.
func (r *Reader) Parents(id ID) ([]ID, error) {
	commit, err := r.commit(id)
	return commit.parents, err
}

// Peel follows tags to what they name, and reports whether that is a commit.
func (r *Reader) Peel(id ID) (target ID, isCommit bool, err error) {
	for {
		object, err := r.Objects(id)
		if err != nil || object.Type != TagType {
			return id, object.Type == CommitType, err
		}
		// A tag is parsed anew each time, so its size counts.
		if err := r.step(1 + len(object.Data)/64); err != nil {
			return id, false, err
		}
		tag, err := parseNote(object.Data)
		if err != nil {
			return id, false, err
		}
		id = tag.target
	}
}

// History returns the commits that lead to some tips, each before its parents, without those in known.
// With an error it returns those that could be read.
func (r *Reader) History(tips []ID, known map[ID]bool) (commits []ID, err error) {
	// A commit is visited twice: to put its parents on the stack, and to be listed after them.
	type visit struct {
		id   ID
		list bool
	}
	var stack []visit
	for _, tip := range tips {
		id, isCommit, peelErr := r.Peel(tip)
		err = Worse(err, peelErr)
		if isCommit {
			stack = append(stack, visit{id: id})
		}
	}
	seen := map[ID]bool{}
	for len(stack) > 0 {
		next := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if next.list {
			commits = append(commits, next.id)
		}
		if seen[next.id] || known[next.id] {
			continue
		}
		seen[next.id] = true
		parents, readErr := r.Parents(next.id)
		if readErr != nil {
			err = Worse(err, readErr)
			continue
		}
		stack = append(stack, visit{id: next.id, list: true})
		for _, parent := range slices.Backward(parents) {
			stack = append(stack, visit{id: parent})
		}
	}
	slices.Reverse(commits)
	return commits, err
}

// Set returns ids as a set.
func Set(ids []ID) map[ID]bool {
	set := make(map[ID]bool, len(ids))
	for _, id := range ids {
		set[id] = true
	}
	return set
}

// Closure returns some objects and all that they need, except those that are known and what only they lead to.
func (r *Reader) Closure(tips []ID, known func(ID) bool) ([]ID, error) {
	var found []ID
	seen := map[ID]bool{}
	add := func(ids ...ID) {
		for _, id := range ids {
			if !seen[id] && !known(id) {
				seen[id], found = true, append(found, id)
			}
		}
	}
	add(tips...)
	for i := 0; i < len(found); i++ {
		links, err := r.links(found[i])
		if err != nil {
			return nil, err
		}
		add(links...)
	}
	return found, nil
}

// links returns the objects that one names.
func (r *Reader) links(id ID) ([]ID, error) {
	object, err := r.Objects(id)
	if err != nil {
		return nil, err
	}
	switch object.Type {
	case CommitType:
		commit, err := r.commit(id)
		return append([]ID{commit.target}, commit.parents...), err
	case TagType:
		tag, err := parseNote(object.Data)
		if err != nil {
			return nil, err
		}
		return []ID{tag.target}, r.step(1 + len(object.Data)/64)
	case TreeType:
		entries, err := r.tree(id)
		var ids []ID
		for _, e := range entries {
			if !e.isSubmodule() {
				ids = append(ids, e.id)
			}
		}
		return ids, err
	default:
		return nil, r.step(1)
	}
}
