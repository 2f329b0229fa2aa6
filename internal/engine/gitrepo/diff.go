package gitrepo

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/redcase/redcase/schema/evidence"
)

// Limits on the changed files that one [Reader] lists.
const (
	MaxFiles     = 100_000
	MaxTextBytes = 64 << 20
	// maxPathBytes also bounds how deep folders go.
	maxPathBytes = 4096
)

// Describe returns a commit as conditions read it. With an error, its files may be missing.
func (r *Reader) Describe(id ID) (evidence.Commit, error) {
	commit, err := r.commit(id)
	if err != nil {
		return evidence.Commit{}, err
	}
	if err := r.keep(len(commit.message) + len(commit.author) + len(commit.email)); err != nil {
		return evidence.Commit{}, err
	}
	described := evidence.Commit{
		Message: valid(strings.TrimSpace(commit.message)),
		Author:  valid(commit.author),
		Email:   strings.ToLower(valid(commit.email)),
	}
	var first ID
	if len(commit.parents) > 0 {
		first = commit.parents[0]
	}
	changes, err := r.changes(first, id)
	if err != nil {
		return described, err
	}
	// What a merge takes from another parent is that one's work.
	for _, parent := range commit.parents[min(1, len(commit.parents)):] {
		others, err := r.changes(parent, id)
		if err != nil {
			return described, err
		}
		maps.DeleteFunc(changes, func(path string, _ change) bool { return others[path] == change{} })
	}
	described.Files, err = r.withTexts(changes)
	return described, err
}

// Diff returns the files that differ between two commits. The zero id stands for one with no files.
func (r *Reader) Diff(before, after ID) ([]evidence.CommitFile, error) {
	changes, err := r.changes(before, after)
	if err != nil {
		return nil, err
	}
	return r.withTexts(changes)
}

// change is what two trees have under one name. An entry is zero where a tree has none.
type change struct{ before, after entry }

func (r *Reader) changes(before, after ID) (map[string]change, error) {
	var trees [2]ID
	for i, id := range []ID{before, after} {
		if id.IsZero() {
			continue
		}
		commit, err := r.commit(id)
		if err != nil {
			return nil, err
		}
		trees[i] = commit.target
	}
	changes := map[string]change{}
	return changes, r.compare("", trees[0], trees[1], changes)
}

// compare adds the files that differ between two trees of a folder.
func (r *Reader) compare(folder string, before, after ID, changes map[string]change) error {
	if before == after {
		return nil
	}
	old, oldErr := r.tree(before)
	now, nowErr := r.tree(after)
	if err := Worse(oldErr, nowErr); err != nil {
		return err
	}
	byName := map[string]change{}
	for _, e := range old {
		byName[e.name] = change{before: e}
	}
	for _, e := range now {
		byName[e.name] = change{before: byName[e.name].before, after: e}
	}
	maps.DeleteFunc(byName, func(_ string, c change) bool { return c.before == c.after })
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		c, path := byName[name], folder+name
		if len(path) > maxPathBytes {
			return pastLimit("a path is over %d bytes", maxPathBytes)
		}
		if err := r.keep(len(path)); err != nil {
			return err
		}
		if err := r.compare(path+"/", c.before.asFolder(), c.after.asFolder(), changes); err != nil {
			return err
		}
		if !c.before.isFile() && !c.after.isFile() {
			continue
		}
		if r.files++; r.files > MaxFiles {
			return pastLimit("the commits change over %d files", MaxFiles)
		}
		changes[path] = c
	}
	return nil
}

// asFolder returns the entry's tree, or the zero id if it is no folder.
func (e entry) asFolder() ID {
	if !e.isFolder() {
		return ID{}
	}
	return e.id
}

// withTexts lists changes by path. With an error it returns those that could be read.
func (r *Reader) withTexts(changes map[string]change) (files []evidence.CommitFile, err error) {
	for _, path := range slices.Sorted(maps.Keys(changes)) {
		c := changes[path]
		file := evidence.CommitFile{Path: valid(path), Kind: evidence.Modified}
		if !c.before.isFile() {
			file.Kind = evidence.Created
		} else if !c.after.isFile() {
			file.Kind = evidence.Deleted
		}
		var beforeErr, afterErr error
		file.Before, beforeErr = r.text(c.before)
		file.Text, afterErr = r.text(c.after)
		if unread := Worse(beforeErr, afterErr); unread != nil {
			err = Worse(err, fmt.Errorf("%.200s: %w", file.Path, unread))
			continue
		}
		files = append(files, file)
	}
	return files, err
}

func (r *Reader) text(e entry) (string, error) {
	if !e.isFile() || e.isSubmodule() {
		return "", nil
	}
	text, err := r.blob(e.id)
	return text, cmp.Or(err, r.keep(len(text)))
}

func (r *Reader) blob(id ID) (string, error) {
	return parsed(r, &r.texts, id, "blob", func(data []byte) (string, error) { return r.Text(data), nil })
}

// Words returns the text of what a person or a program chose to put in an object.
func (r *Reader) Words(id ID) (string, error) {
	object, err := r.Objects(id)
	if err != nil {
		return "", err
	}
	if object.Type == BlobType {
		return r.blob(id)
	}
	return r.Text(object.words()), nil
}

// keep counts text that goes into a description.
func (r *Reader) keep(bytes int) error {
	if r.textBytes += bytes; r.textBytes > MaxTextBytes {
		return pastLimit("the commits' messages, paths and files come to over %d MiB", MaxTextBytes>>20)
	}
	return nil
}

// Spent reports whether the reader is past one of its limits, so that it can answer nothing more.
func (r *Reader) Spent() bool {
	return r.steps > MaxSteps || r.files > MaxFiles || r.textBytes > MaxTextBytes
}

// TextBytes returns how much text the reader has put into descriptions.
func (r *Reader) TextBytes() int { return r.textBytes }

func valid(s string) string { return strings.ToValidUTF8(s, "\uFFFD") }
