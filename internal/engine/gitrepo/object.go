// Package gitrepo reads git's objects from packs and from a repository's
// files. All of them may be an agent's work, so every size and walk is bounded.
package gitrepo

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"
)

// Limits on one pack, and on one repository in a box.
const (
	MaxObjects = 100_000
	// MaxBytes caps the objects together, unpacked. A delta counts beside what it makes.
	MaxBytes = 64 << 20
)

// ErrLimit marks the error of input that is past a limit, as against input that is damaged.
var ErrLimit = errors.New("past a limit")

func pastLimit(format string, a ...any) error {
	return fmt.Errorf("%w: %s", ErrLimit, fmt.Sprintf(format, a...))
}

// ErrMissing marks the error of asking for an object that is not there.
var ErrMissing = errors.New("an object is missing")

// ID is an object's SHA-1.
type ID = plumbing.Hash

// Types of [Object].
const (
	CommitType = plumbing.CommitObject
	TreeType   = plumbing.TreeObject
	BlobType   = plumbing.BlobObject
	TagType    = plumbing.TagObject
)

// ParseID reads forty hexadecimal digits.
func ParseID(digits string) (ID, bool) { return plumbing.NewHash(digits), plumbing.IsHash(digits) }

// Object is a commit, tree, blob or tag, as git hashes it.
type Object struct {
	Type plumbing.ObjectType
	Data []byte
}

// ID computes the object's id. No id is ever taken on trust, so objects cannot form a cycle.
func (o Object) ID() ID { return plumbing.ComputeHash(o.Type, o.Data) }

// Source finds objects.
type Source func(ID) (Object, error)

// Objects holds objects by id.
type Objects map[ID]Object

// Get is a [Source].
func (o Objects) Get(id ID) (Object, error) {
	object, ok := o[id]
	if !ok {
		return Object{}, ErrMissing
	}
	return object, nil
}

// Has reports whether the object is among them.
func (o Objects) Has(id ID) bool {
	_, ok := o[id]
	return ok
}

// note is a commit or a tag: headers, an empty line and a message.
type note struct {
	// target is a commit's tree, or what a tag names.
	target        ID
	parents       []ID
	author, email string
	message       string
	// words are the headers without their ids and times.
	words []string
}

var errBadNote = errors.New("a commit or a tag is malformed")

func parseNote(data []byte) (note, error) {
	headers, message, _ := strings.Cut(string(data), "\n\n")
	n := note{message: message}
	for line := range strings.SplitSeq(headers, "\n") {
		key, value, _ := strings.Cut(line, " ")
		id, isID := ParseID(value)
		switch {
		case isID && (key == "tree" || key == "object") && n.target.IsZero():
			n.target = id
		case isID && key == "parent":
			n.parents = append(n.parents, id)
		case key == "author" || key == "committer" || key == "tagger":
			person := withoutTime(value)
			n.words = append(n.words, person)
			if key == "author" {
				name, address, _ := strings.Cut(person, "<")
				n.author, n.email = strings.TrimSpace(name), strings.TrimSuffix(address, ">")
			}
		default:
			n.words = append(n.words, line)
		}
	}
	if n.target.IsZero() {
		return note{}, errBadNote
	}
	return n, nil
}

// withoutTime cuts the time from "Name <address> 1700000000 +0000".
func withoutTime(person string) string {
	const longestTime = len(" 17000000000 +0000")
	end := strings.LastIndexByte(person, '>') + 1
	if rest := person[end:]; len(rest) > longestTime || strings.Trim(rest, "0123456789+- ") != "" {
		return person
	}
	return person[:end]
}

// entry is a line of a tree.
type entry struct {
	name string
	mode uint64
	id   ID
}

const modeType, folderMode, submoduleMode = 0o170000, 0o040000, 0o160000

func (e entry) isFolder() bool    { return e.mode&modeType == folderMode }
func (e entry) isSubmodule() bool { return e.mode&modeType == submoduleMode }
func (e entry) isFile() bool      { return e.name != "" && !e.isFolder() }

var errBadTree = errors.New("a tree is malformed")

func parseTree(data []byte) ([]entry, error) {
	var entries []entry
	for len(data) > 0 {
		head, rest, _ := bytes.Cut(data, []byte{0})
		digits, name, _ := strings.Cut(string(head), " ")
		mode, err := strconv.ParseUint(digits, 8, 32)
		if err != nil || name == "" || len(rest) < len(ID{}) {
			return nil, errBadTree
		}
		if len(entries) == MaxObjects {
			return nil, pastLimit("a folder has over %d entries", MaxObjects)
		}
		entries = append(entries, entry{name: name, mode: mode, id: ID(rest)})
		data = rest[len(ID{}):]
	}
	return entries, nil
}

// words leaves out the ids and times that git adds. Of a malformed object it returns all the data.
func (o Object) words() []byte {
	switch o.Type {
	case CommitType, TagType:
		if n, err := parseNote(o.Data); err == nil {
			return []byte(strings.Join(append(n.words, n.message), "\n"))
		}
	case TreeType:
		if entries, err := parseTree(o.Data); err == nil {
			var names []byte
			for _, e := range entries {
				names = append(append(names, e.name...), '\n')
			}
			return names
		}
	default:
	}
	return o.Data
}
