package parquet

import "encoding/binary"

// thrift is a struct in Thrift's compact protocol, in which Parquet keeps its
// metadata. Fields must be added in the order of their ids, less than 16 apart.
type thrift struct {
	data []byte
	last byte
}

const (
	kindI32    = 5
	kindI64    = 6
	kindBinary = 8
	kindList   = 9
	kindStruct = 12
)

func (t thrift) field(id, kind byte, value []byte) thrift {
	header := (id-t.last)<<4 | kind
	return thrift{data: append(append(t.data, header), value...), last: id}
}

func (t thrift) i32(id byte, n int) thrift      { return t.field(id, kindI32, varint(n)) }
func (t thrift) i64(id byte, n int) thrift      { return t.field(id, kindI64, varint(n)) }
func (t thrift) text(id byte, s string) thrift  { return t.field(id, kindBinary, sized(s)) }
func (t thrift) child(id byte, c thrift) thrift { return t.field(id, kindStruct, c.end()) }
func (t thrift) end() []byte                    { return append(t.data, 0) }

func (t thrift) list(id, kind byte, items ...[]byte) thrift {
	value := []byte{byte(min(len(items), 15))<<4 | kind}
	if len(items) >= 15 {
		value = binary.AppendUvarint(value, uint64(len(items)))
	}
	for _, item := range items {
		value = append(value, item...)
	}
	return t.field(id, kindList, value)
}

func (t thrift) children(id byte, structs []thrift) thrift {
	items := make([][]byte, len(structs))
	for i, s := range structs {
		items[i] = s.end()
	}
	return t.list(id, kindStruct, items...)
}

func varint(n int) []byte   { return binary.AppendVarint(nil, int64(n)) }
func sized(s string) []byte { return append(binary.AppendUvarint(nil, uint64(len(s))), s...) }
