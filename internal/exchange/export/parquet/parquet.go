// Package parquet writes Parquet files whose columns are all required strings.
// That is a sliver of the format, and the libraries for the whole of it would
// add several codecs and megabytes to the binary.
package parquet

import (
	"encoding/binary"
	"io"

	"github.com/klauspost/compress/zstd"
)

// groupBytes is the size at which a row group ends, which bounds memory here and in readers.
const groupBytes = 16 << 20

// Values of the format's enumerations.
const (
	magic      = "PAR1"
	byteArray  = 6 // Type
	required   = 0 // FieldRepetitionType
	utf8       = 0 // ConvertedType
	plain, rle = 0, 3
	zstandard  = 6 // CompressionCodec
	dataPage   = 0 // PageType
)

// Writer streams one file.
type Writer struct {
	out    io.Writer
	offset int
	err    error
	codec  *zstd.Encoder
	names  []string

	// pages hold the current group's values, a page for each column.
	pages      [][]byte
	rows, size int

	groups []thrift
	total  int
	notes  []thrift
}

// NewWriter starts a file with the named columns.
func NewWriter(out io.Writer, names []string) *Writer {
	w := &Writer{out: out, names: names, pages: make([][]byte, len(names))}
	w.codec, w.err = zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1))
	w.put([]byte(magic))
	return w
}

func (w *Writer) put(data []byte) {
	if w.err == nil {
		_, w.err = w.out.Write(data)
	}
	w.offset += len(data)
}

// Note adds a key and a value to the file's metadata, which is not compressed.
func (w *Writer) Note(key, value string) {
	w.notes = append(w.notes, thrift{}.text(1, key).text(2, value))
}

// Add appends a row, with a cell for each column.
func (w *Writer) Add(cells []string) error {
	for i, cell := range cells {
		w.pages[i] = append(binary.LittleEndian.AppendUint32(w.pages[i], uint32(len(cell))), cell...)
		w.size += len(cell) + 4
	}
	w.rows++
	if w.size >= groupBytes {
		w.flush()
	}
	return w.err
}

func (w *Writer) flush() {
	if w.rows == 0 || w.err != nil {
		return
	}
	var chunks []thrift
	for i, page := range w.pages {
		packed, start := w.codec.EncodeAll(page, nil), w.offset
		values := thrift{}.i32(1, w.rows).i32(2, plain).i32(3, rle).i32(4, rle)
		header := thrift{}.i32(1, dataPage).i32(2, len(page)).i32(3, len(packed)).child(5, values).end()
		w.put(header)
		w.put(packed)
		column := thrift{}.
			i32(1, byteArray).                      // type
			list(2, kindI32, varint(plain)).        // encodings
			list(3, kindBinary, sized(w.names[i])). // path in the schema
			i32(4, zstandard).                      // codec
			i64(5, w.rows).                         // number of values
			i64(6, len(header)+len(page)).          // uncompressed size
			i64(7, len(header)+len(packed)).        // compressed size
			i64(9, start)                           // offset of the data page
		chunks = append(chunks, thrift{}.i64(2, start).child(3, column))
		w.pages[i] = page[:0]
	}
	w.groups = append(w.groups, thrift{}.children(1, chunks).i64(2, w.size).i64(3, w.rows))
	w.total += w.rows
	w.rows, w.size = 0, 0
}

// Close writes the last rows and the footer.
func (w *Writer) Close() error {
	w.flush()
	elements := []thrift{thrift{}.text(4, "schema").i32(5, len(w.names))}
	for _, name := range w.names {
		elements = append(elements, thrift{}.i32(1, byteArray).i32(3, required).text(4, name).i32(6, utf8))
	}
	metadata := thrift{}.i32(1, 1).children(2, elements).i64(3, w.total).children(4, w.groups)
	if w.notes != nil {
		metadata = metadata.children(5, w.notes)
	}
	footer := metadata.text(6, "redcase").end()
	w.put(footer)
	w.put(append(binary.LittleEndian.AppendUint32(nil, uint32(len(footer))), magic...))
	return w.err
}
