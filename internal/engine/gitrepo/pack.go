package gitrepo

import (
	"bytes"
	"compress/zlib"
	"crypto/sha1"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/format/packfile"
)

// allowance counts what has been unpacked, against [MaxObjects] and [MaxBytes].
type allowance struct{ objects, bytes uint64 }

// take makes room for an object of a declared size, before anything is allocated for it.
func (a *allowance) take(size uint64) error {
	if size > MaxBytes-a.bytes {
		return pastLimit("the objects unpack to over %d MiB", MaxBytes>>20)
	}
	a.bytes += size
	return nil
}

func (a *allowance) count(objects uint64) error {
	if objects > MaxObjects-a.objects {
		return pastLimit("there are over %d objects", MaxObjects)
	}
	a.objects += objects
	return nil
}

// packed is an object or a delta, as a pack has it.
type packed struct {
	*packfile.ObjectHeader
	data []byte
}

var errCutShort = errors.New("the pack is cut short")

// scan reads a pack to its end, and returns its checksum. With no visit it keeps nothing in memory.
func scan(r io.Reader, room *allowance, visit func(packed)) (checksum ID, err error) {
	defer func() {
		if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			err = errCutShort
		}
	}()
	scanner := packfile.NewScanner(r)
	_, count, err := scanner.Header()
	if err != nil {
		return ID{}, err
	}
	if err := room.count(uint64(count)); err != nil {
		return ID{}, err
	}
	for range count {
		header, err := scanner.NextObjectHeader()
		if err != nil {
			return ID{}, err
		}
		if !header.Type.Valid() {
			return ID{}, errors.New("an object is of no known type")
		}
		if err := room.take(uint64(header.Length)); err != nil {
			return ID{}, err
		}
		var data bytes.Buffer
		into := io.Discard
		if visit != nil {
			into = &data
		}
		size, _, err := scanner.NextObject(into)
		if err != nil {
			return ID{}, err
		}
		if size != header.Length {
			return ID{}, errors.New("an object is smaller than it says")
		}
		if visit != nil {
			visit(packed{ObjectHeader: header, data: data.Bytes()})
		}
	}
	return scanner.Checksum()
}

// SkipPack reads as far as the end of a pack, or a little further, and returns the checksum that ends it.
func SkipPack(r io.Reader) (ID, error) { return scan(r, &allowance{}, nil) }

// ReadPack returns a pack's objects. A thin pack's deltas find their bases in outside.
// With an error it returns those that could be read.
func ReadPack(data []byte, outside Objects) (Objects, error) {
	return readPack(data, outside, &allowance{})
}

func readPack(data []byte, outside Objects, room *allowance) (Objects, error) {
	u := unpacking{room: room, objects: Objects{}, byOffset: map[int64][]packed{}, byID: map[ID][]packed{}}
	var outsideBases []ID
	_, scanErr := scan(bytes.NewReader(data), room, func(p packed) {
		switch p.Type {
		case plumbing.OFSDeltaObject:
			u.byOffset[p.OffsetReference] = append(u.byOffset[p.OffsetReference], p)
		case plumbing.REFDeltaObject:
			u.byID[p.Reference] = append(u.byID[p.Reference], p)
			if outside.Has(p.Reference) {
				outsideBases = append(outsideBases, p.Reference)
			}
		default:
			u.add(Object{Type: p.Type, Data: p.data}, p.Offset)
		}
	})
	for _, id := range outsideBases {
		u.bases = append(u.bases, base{Object: outside[id], id: id, offset: -1})
	}
	err := u.applyDeltas()
	if scanErr != nil {
		err = scanErr
	}
	return u.objects, err
}

// unpacking holds a pack's deltas until their bases are known.
type unpacking struct {
	room     *allowance
	objects  Objects
	byOffset map[int64][]packed
	byID     map[ID][]packed
	// bases are the objects whose deltas have yet to be applied.
	bases []base
}

type base struct {
	Object
	id     ID
	offset int64
}

func (u *unpacking) add(object Object, offset int64) {
	id := object.ID()
	u.objects[id] = object
	u.bases = append(u.bases, base{Object: object, id: id, offset: offset})
}

// applyDeltas applies each delta once, with no recursion, however long a chain they make.
func (u *unpacking) applyDeltas() error {
	for i := 0; i < len(u.bases); i++ {
		b := u.bases[i]
		deltas := append(u.byOffset[b.offset], u.byID[b.id]...)
		delete(u.byOffset, b.offset)
		delete(u.byID, b.id)
		for _, delta := range deltas {
			if err := u.room.take(resultSize(delta.data)); err != nil {
				return err
			}
			data, err := packfile.PatchDelta(b.Data, delta.data)
			if err != nil {
				return fmt.Errorf("a delta cannot be applied: %w", err)
			}
			u.add(Object{Type: b.Type, Data: data}, delta.Offset)
		}
	}
	if len(u.byOffset)+len(u.byID) > 0 {
		return errors.New("a delta has no base")
	}
	return nil
}

// resultSize reads the second of the two sizes that a delta starts with. A malformed one counts as too large.
func resultSize(delta []byte) (size uint64) {
	for range 2 {
		var length int
		if size, length = binary.Uvarint(delta); length <= 0 {
			return MaxBytes + 1
		}
		delta = delta[length:]
	}
	return size
}

// Pack returns a pack of whole objects.
func Pack(objects []Object) []byte {
	const version = 2
	head := binary.BigEndian.AppendUint32([]byte("PACK"), version)
	pack := bytes.NewBuffer(binary.BigEndian.AppendUint32(head, uint32(len(objects))))
	compressor, _ := zlib.NewWriterLevel(pack, zlib.BestSpeed) // the level is valid, and a buffer takes every write
	for _, object := range objects {
		pack.Write(objectHeader(object.Type, uint64(len(object.Data))))
		compressor.Reset(pack)
		_, _ = compressor.Write(object.Data)
		_ = compressor.Close()
	}
	checksum := sha1.Sum(pack.Bytes())
	return append(pack.Bytes(), checksum[:]...)
}

// objectHeader has the type and the size's low four bits in its first byte, and the rest of the size as a varint.
func objectHeader(kind plumbing.ObjectType, size uint64) []byte {
	const more = 0x80
	first := byte(kind)<<4 | byte(size&0xf)
	if size>>4 == 0 {
		return []byte{first}
	}
	return binary.AppendUvarint([]byte{first | more}, size>>4)
}
