package incidental

import (
	"bytes"
	"crypto"
	_ "crypto/sha1" // git's object ids
	_ "crypto/sha256"
	"encoding/binary"
	"fmt"
	"strings"
)

// Index is git's list of what is staged. Beside each entry git notes the file's inode and
// times, and it writes the index anew whenever it finds those changed, even for "git status".
// The format is that of gitformat-index(5).
type Index struct {
	hash crypto.Hash
	// data is the header and the entries.
	data    []byte
	entries []indexEntry
}

type indexEntry struct {
	offset int
	name   string
}

// Where an entry's fields begin.
const (
	modifiedAt = 8
	modeAt     = 24
	ownerAt    = 28
	sizeAt     = 36
	objectAt   = 40
)

// IsIndex reports whether git would keep an index at a path.
func IsIndex(name string) bool {
	return strings.HasSuffix(name, "/index") && strings.Contains(name, "/.git/")
}

// ParseIndex reads an index, without its notes about files. It returns nil for anything else.
func ParseIndex(data []byte) *Index {
	const headerBytes = 12
	for _, hash := range []crypto.Hash{crypto.SHA1, crypto.SHA256} {
		end := len(data) - hash.Size()
		if end < headerBytes || !bytes.HasPrefix(data, []byte("DIRC")) || !bytes.Equal(sum(hash, data[:end]), data[end:]) {
			continue
		}
		x := &Index{hash: hash, data: bytes.Clone(data[:end])}
		version, count := binary.BigEndian.Uint32(data[4:]), binary.BigEndian.Uint32(data[8:])
		offset, ok := headerBytes, version >= 2 && version <= 4
		for ; count > 0 && ok; count-- {
			offset, ok = x.readEntry(offset, version)
		}
		if ok && x.dropCaches(offset) {
			return x
		}
	}
	return nil
}

// readEntry returns where the next entry begins.
func (x *Index) readEntry(offset int, version uint32) (next int, ok bool) {
	const extended, longestName = 0x40, 4096
	flagsAt := offset + objectAt + x.hash.Size()
	nameAt := flagsAt + 2
	if nameAt+2 > len(x.data) {
		return 0, false
	}
	if x.data[flagsAt]&extended != 0 {
		nameAt += 2
	}
	// In version 4 a name starts with a count of the bytes to take off the end of the one before.
	kept := ""
	if version == 4 {
		if len(x.entries) > 0 {
			kept = x.entries[len(x.entries)-1].name
		}
		strip := -1
		for more := true; more; nameAt++ {
			if nameAt >= len(x.data) || strip > len(kept) {
				return 0, false
			}
			strip, more = (strip+1)<<7|int(x.data[nameAt]&0x7f), x.data[nameAt]&0x80 != 0
		}
		if strip > len(kept) {
			return 0, false
		}
		kept = kept[:len(kept)-strip]
	}
	length := bytes.IndexByte(x.data[nameAt:], 0)
	if length < 0 || len(kept)+length > longestName {
		return 0, false
	}
	x.entries = append(x.entries, indexEntry{offset: offset, name: kept + string(x.data[nameAt:nameAt+length])})
	clear(x.data[offset : offset+modeAt])
	clear(x.data[offset+ownerAt : offset+objectAt])
	next = nameAt + length + 1
	if version < 4 {
		next = offset + (next-offset+7)/8*8
	}
	return next, next <= len(x.data)
}

// dropCaches leaves out the extensions that git only keeps to save time, and works out again.
func (x *Index) dropCaches(offset int) (ok bool) {
	rest := bytes.Clone(x.data[offset:])
	x.data = x.data[:offset]
	for len(rest) > 0 {
		if len(rest) < 8 || int64(binary.BigEndian.Uint32(rest[4:])) > int64(len(rest)-8) {
			return false
		}
		end := 8 + int(binary.BigEndian.Uint32(rest[4:]))
		switch string(rest[:4]) {
		case "TREE", "UNTR", "FSMN", "EOIE", "IEOT":
		default:
			x.data = append(x.data, rest[:end]...)
		}
		rest = rest[end:]
	}
	return true
}

// Date notes a time, in seconds, and a size beside each entry whose file holds just what is
// staged. git then takes that file as unchanged without reading it. content is by the entry's name.
func (x *Index) Date(modified uint32, content func(name string) (data []byte, ok bool)) {
	for _, e := range x.entries {
		data, ok := content(e.name)
		entry := x.data[e.offset:]
		object := sum(x.hash, fmt.Appendf(nil, "blob %d\x00", len(data)), data)
		if ok && bytes.HasPrefix(entry[objectAt:], object) {
			binary.BigEndian.PutUint32(entry[modifiedAt:], modified)
			binary.BigEndian.PutUint32(entry[sizeAt:], uint32(len(data)))
		}
	}
}

// Bytes returns the index as a file that git can read.
func (x *Index) Bytes() []byte { return append(bytes.Clone(x.data), sum(x.hash, x.data)...) }

func sum(hash crypto.Hash, parts ...[]byte) []byte {
	digest := hash.New()
	for _, part := range parts {
		digest.Write(part)
	}
	return digest.Sum(nil)
}
