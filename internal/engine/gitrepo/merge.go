package gitrepo

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Merge makes a commit that joins a branch to a base, and returns its id with the objects that are new.
// It takes whole files from either side, so a file that both have changed is an error.
func (r *Reader) Merge(base, branch ID, message string) (ID, Objects, error) {
	fork, err := r.fork(base, branch)
	if err != nil {
		return ID{}, nil, err
	}
	if fork == branch {
		return ID{}, nil, errors.New("the base has all of its commits already")
	}
	var trees [3]ID
	for i, id := range []ID{fork, base, branch} {
		commit, err := r.commit(id)
		if err != nil {
			return ID{}, nil, err
		}
		trees[i] = commit.target
	}
	made := Objects{}
	tree, err := r.mergeTrees("", trees[0], trees[1], trees[2], made)
	if err != nil {
		return ID{}, nil, err
	}
	// The branch's last committer, with that time, keeps the clock out of the id.
	tip, _ := r.Objects(branch) // it has just been read
	_, rest, _ := strings.Cut(string(tip.Data), "\ncommitter ")
	person, _, _ := strings.Cut(rest, "\n")
	const form = "tree %s\nparent %s\nparent %s\nauthor %s\ncommitter %[4]s\n\n%s\n"
	return made.add(Object{Type: CommitType, Data: fmt.Appendf(nil, form, tree, base, branch, person, message)}), made, nil
}

func (o Objects) add(object Object) ID {
	id := object.ID()
	o[id] = object
	return id
}

// fork returns the latest commit that leads to both.
func (r *Reader) fork(a, b ID) (ID, error) {
	ofA, errA := r.History([]ID{a}, nil)
	ofB, errB := r.History([]ID{b}, nil)
	if err := Worse(errA, errB); err != nil {
		return ID{}, err
	}
	shared := Set(ofA)
	i := slices.IndexFunc(ofB, func(id ID) bool { return shared[id] })
	if i < 0 {
		return ID{}, errors.New("they have no history in common")
	}
	return ofB[i], nil
}

// mergeTrees adds to made the tree of a folder that has the changes of both sides.
func (r *Reader) mergeTrees(folder string, fork, ours, theirs ID, made Objects) (ID, error) {
	if len(folder) > maxPathBytes {
		return ID{}, pastLimit("a path is over %d bytes", maxPathBytes)
	}
	sides := map[string][3]entry{}
	for i, id := range []ID{fork, ours, theirs} {
		entries, err := r.tree(id)
		if err != nil {
			return ID{}, err
		}
		for _, e := range entries {
			versions := sides[e.name]
			versions[i] = e
			sides[e.name] = versions
		}
	}
	var merged []entry
	for _, name := range slices.Sorted(maps.Keys(sides)) {
		e, err := r.mergeEntries(folder+name, sides[name][0], sides[name][1], sides[name][2], made)
		if err != nil {
			return ID{}, err
		}
		if e.name != "" && e.id != emptyTree {
			merged = append(merged, e)
		}
	}
	return made.add(treeOf(merged)), nil
}

// mergeEntries returns what a path has after the merge: the zero entry if it is gone.
func (r *Reader) mergeEntries(path string, fork, ours, theirs entry, made Objects) (merged entry, err error) {
	switch {
	case theirs == fork || theirs == ours:
		return ours, nil
	case ours == fork:
		return theirs, nil
	case ours.isFile() || theirs.isFile():
		return entry{}, fmt.Errorf("both have changed %.200s; merge or rebase in a clone, and push the branch again", path)
	}
	merged = entry{name: max(ours.name, theirs.name), mode: folderMode}
	merged.id, err = r.mergeTrees(path+"/", fork.asFolder(), ours.asFolder(), theirs.asFolder(), made)
	return merged, err
}

// treeOf writes entries in git's order, where a folder's name ends in a slash.
func treeOf(entries []entry) Object {
	key := func(e entry) string {
		if e.isFolder() {
			return e.name + "/"
		}
		return e.name
	}
	slices.SortFunc(entries, func(a, b entry) int { return strings.Compare(key(a), key(b)) })
	tree := Object{Type: TreeType}
	for _, e := range entries {
		tree.Data = append(fmt.Appendf(tree.Data, "%o %s\x00", e.mode, e.name), e.id[:]...)
	}
	return tree
}
