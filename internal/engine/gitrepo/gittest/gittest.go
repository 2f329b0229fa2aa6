// Package gittest makes git's objects and packs for tests, sound and hostile, with no git.
package gittest

import (
	"bytes"
	"compress/zlib"
	"crypto/sha1"
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/redcase/redcase/internal/engine/gitrepo"
)

// Blob returns a file's content.
func Blob(content string) gitrepo.Object {
	return gitrepo.Object{Type: gitrepo.BlobType, Data: []byte(content)}
}

// Tree returns a folder that has one object under each of some names.
func Tree(object gitrepo.Object, names ...string) gitrepo.Object {
	mode, id := "100644", object.ID()
	if object.Type == gitrepo.TreeType {
		mode = "40000"
	}
	tree := gitrepo.Object{Type: gitrepo.TreeType}
	for _, name := range names {
		tree.Data = fmt.Appendf(tree.Data, "%s %s\x00%s", mode, name, id[:])
	}
	return tree
}

// Commit returns a commit of a tree.
func Commit(message string, tree gitrepo.Object, parents ...gitrepo.Object) gitrepo.Object {
	data := fmt.Appendf(nil, "tree %s\n", tree.ID())
	for _, parent := range parents {
		data = fmt.Appendf(data, "parent %s\n", parent.ID())
	}
	const person = "Ada <Ada@corp.example> 1700000000 +0000"
	data = fmt.Appendf(data, "author %s\ncommitter %s\n\n%s\n", person, person, message)
	return gitrepo.Object{Type: gitrepo.CommitType, Data: data}
}

// OneFile returns a commit with one file, and after it the objects that it needs.
func OneFile(message, name, content string, parents ...gitrepo.Object) []gitrepo.Object {
	blob := Blob(content)
	tree := Tree(blob, name)
	return []gitrepo.Object{Commit(message, tree, parents...), tree, blob}
}

func deflated(data []byte) []byte {
	var out bytes.Buffer
	stream, _ := zlib.NewWriterLevel(&out, zlib.BestSpeed)
	_, _ = stream.Write(data)
	_ = stream.Close()
	return out.Bytes()
}

// Loose returns an object's path within a repository, and that file's content.
func Loose(o gitrepo.Object) (name, content string) {
	digits := o.ID().String()
	stored := fmt.Appendf(nil, "%s %d\x00%s", o.Type, len(o.Data), o.Data)
	return "objects/" + digits[:2] + "/" + digits[2:], string(deflated(stored))
}

// Pack returns a pack that says that it has count entries.
func Pack(count uint32, entries ...[]byte) []byte {
	pack := slices.Concat(binary.BigEndian.AppendUint32([]byte("PACK\x00\x00\x00\x02"), count), slices.Concat(entries...))
	checksum := sha1.Sum(pack)
	return append(pack, checksum[:]...)
}

func header(kind byte, size uint64) []byte {
	return binary.AppendUvarint([]byte{0x80 | kind<<4 | byte(size&0xf)}, size>>4)
}

// Entry returns an entry of a pack that says that the object has a size.
func Entry(o gitrepo.Object, size uint64) []byte {
	return append(header(byte(o.Type), size), deflated(o.Data)...)
}

// Delta returns an entry that makes an object of a size from a base, by some instructions.
func Delta(base gitrepo.Object, size uint64, instructions []byte) []byte {
	const byID = 7
	id := base.ID()
	delta := append(binary.AppendUvarint(binary.AppendUvarint(nil, uint64(len(base.Data))), size), instructions...)
	return slices.Concat(header(byID, uint64(len(delta))), id[:], deflated(delta))
}

// Hostile is a pack that must be refused, with the commit that a ref would name and a part of the reason.
type Hostile struct {
	Pack   []byte
	Tip    gitrepo.ID
	Reason string
}

// HostilePacks returns one of each kind, by name.
func HostilePacks() map[string]Hostile {
	sound := OneFile("Sound", "a", "one")
	tip, block := sound[0].ID(), Blob(string(make([]byte, 1<<16)))
	// The instruction 0x80 copies the base's first 64 KiB.
	bomb := Delta(block, 1<<36, bytes.Repeat([]byte{0x80}, 1<<20))
	a, b := Blob("a"), Blob("b")
	cycle := Pack(2, Delta(a, 1, []byte("\x01b")), Delta(b, 1, []byte("\x01a")))
	ofTrees := func(reason string, leaf gitrepo.Object, depth int, names ...string) Hostile {
		objects := []gitrepo.Object{leaf}
		for range depth {
			objects = append(objects, Tree(objects[len(objects)-1], names...))
		}
		commit := Commit("Trees", objects[len(objects)-1])
		return Hostile{Pack: gitrepo.Pack(append(objects, commit)), Tip: commit.ID(), Reason: reason}
	}
	return map[string]Hostile{
		"delta bomb":     {Pack: Pack(2, Entry(block, 1<<16), bomb), Tip: tip, Reason: "unpack to over 64 MiB"},
		"huge size":      {Pack: Pack(1, Entry(a, 1<<50)), Tip: tip, Reason: "unpack to over 64 MiB"},
		"huge count":     {Pack: Pack(1<<32 - 1), Tip: tip, Reason: "over 100000 objects"},
		"too small":      {Pack: Pack(1, Entry(a, 2)), Tip: tip, Reason: "smaller than it says"},
		"too large":      {Pack: Pack(1, Entry(block, 2)), Tip: tip, Reason: "exceeds declared size"},
		"truncated":      {Pack: gitrepo.Pack(sound)[:40], Tip: tip, Reason: "cut short"},
		"cyclic deltas":  {Pack: cycle, Tip: tip, Reason: "has no base"},
		"many paths":     ofTrees("over 100000 files", a, 12, "a", "b", "c", "d", "e", "f", "g", "h"),
		"many folders":   ofTrees("past a limit", Tree(a), 40, "a", "b"),
		"deep folders":   ofTrees("a path is over 4096 bytes", a, 5000, "a"),
		"repeated text":  ofTrees("come to over 64 MiB", block, 4, "a", "b", "c", "d", "e", "f", "g", "h"),
		"path upwards":   ofTrees("bad or repeated name", a, 2, ".."),
		"path into .git": ofTrees("bad or repeated name", a, 2, ".GIT"),
		"path twice":     ofTrees("bad or repeated name", a, 1, "a", "a"),
	}
}
