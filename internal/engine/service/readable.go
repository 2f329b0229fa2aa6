package service

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/bzip2"
	"compress/gzip"
	"errors"
	"io"
	"slices"
	"unicode/utf8"

	"github.com/klauspost/compress/zstd"
)

// MaxPayloadBytes caps one request, message or connection, and what one archive is unpacked to.
const MaxPayloadBytes = 32 << 20

const (
	maxArchiveDepth = 4
	// streamCost is charged for starting a decompressor, so that very many empty streams are a bomb too.
	streamCost = 4 << 10
	// maxArchives is how many archives may follow one another in the same data.
	maxArchives = 16
)

// NotUnpacked stands in the text of an archive that could not be read to its
// end. Whoever searches that text then knows that finding nothing proves nothing.
const NotUnpacked = "[not all of this archive could be unpacked]"

// Readable returns data as text that evidence can hold. Archives are unpacked:
// their bytes would not survive as text, and they hold clock times.
func Readable(data []byte) string { return newUnpacker().text(data, 0) }

// NewReadable returns [Readable] for many files that share one allowance for their archives.
func NewReadable() func([]byte) string {
	u := newUnpacker()
	return func(data []byte) string { return u.text(data, 0) }
}

// HasArchive reports whether [Readable] would find something to unpack.
func HasArchive(data []byte) bool {
	start, _ := firstArchive(data)
	return start >= 0 || isDatabase(data)
}

// unpacker shares one budget among all the archives in a payload.
type unpacker struct{ left int64 }

func newUnpacker() *unpacker { return &unpacker{left: MaxPayloadBytes} }

// archiveFormat is known by its signature, which stands at an offset from the archive's start.
type archiveFormat struct {
	signature string
	offset    int
	// anywhere says that it is looked for after other data too.
	anywhere bool
	// read passes on each member, and leaves r at the archive's end. It is nil for a format that cannot be read.
	read func(r *bytes.Reader, member memberReader) error
}

type memberReader func(name string, content io.Reader) error

var archiveFormats = []archiveFormat{
	{signature: "ustar", offset: 257, read: readTar},
	{signature: "\x1f\x8b\x08", anywhere: true, read: readGzip},
	{signature: "PK\x03\x04", anywhere: true, read: readZip},
	{signature: "1AY&SY", offset: 4, anywhere: true, read: readBzip2},
	{signature: "\x28\xb5\x2f\xfd", anywhere: true, read: readZstd},
	{signature: "PACK\x00\x00\x00\x02", anywhere: true, read: readGitPack},
	{signature: "GIT binary patch", anywhere: true, read: readBinaryPatch},
	// zlib, at its fastest, usual and best level.
	{signature: "\x78\x01", read: readZlib},
	{signature: "\x78\x9c", read: readZlib},
	{signature: "\x78\xda", read: readZlib},
	{signature: "\xfd7zXZ\x00"},
	{signature: "7z\xbc\xaf\x27\x1c"},
	{signature: "Rar!\x1a\x07"},
	{signature: "\x04\x22\x4d\x18"}, // LZ4
}

// firstArchive returns where the first archive seems to start, or -1.
func firstArchive(data []byte) (start int, format archiveFormat) {
	start = -1
	for _, f := range archiveFormats {
		searched := data[min(f.offset, len(data)):]
		if !f.anywhere {
			searched = searched[:min(len(f.signature), len(searched))]
		}
		if i := bytes.Index(searched, []byte(f.signature)); i >= 0 && (start < 0 || i < start) {
			start, format = i, f
		}
	}
	return start, format
}

var errUnreadable = errors.New("the archive is too large, too deep, encrypted or of an unknown kind")

func (u *unpacker) text(data []byte, depth int) string {
	var members []string
	member := func(name string, r io.Reader) error {
		content, err := io.ReadAll(io.LimitReader(r, max(u.left, 0)+1))
		if name == "" {
			u.left -= streamCost
		}
		if u.left -= int64(len(content) + len(name)); u.left < 0 {
			err = errUnreadable
		}
		members = append(members, joined("\n", valid(name), u.text(content, depth+1)))
		return err
	}
	// onlyArchives says that the members hold all that the data does.
	onlyArchives, gaveUp := true, false
	if isDatabase(data) {
		onlyArchives = false // removed rows linger in its bytes
		gaveUp = u.left < 0 || depth >= maxArchiveDepth || readDatabase(data, member) != nil
		if gaveUp {
			u.left = -1
		}
	}
	rest := data
	for tried := 0; len(bytes.TrimLeft(rest, "\x00")) > 0 && !gaveUp; tried++ {
		start, format := firstArchive(rest)
		if start < 0 {
			onlyArchives = false
			break
		}
		r, err := bytes.NewReader(rest[start:]), errUnreadable
		if format.read != nil && depth < maxArchiveDepth && tried < maxArchives {
			err = format.read(r, member)
		}
		if errors.Is(err, errSpent) {
			u.left = -1
		}
		// A signature further in may be chance. One in valid text is what remains of bytes that were never kept.
		endsEarly := errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, zip.ErrFormat)
		gaveUp = errors.Is(err, errUnreadable) || endsEarly && tried == 0 && start == 0 && !utf8.Valid(data)
		onlyArchives = onlyArchives && err == nil && start == 0
		if err == nil {
			rest = rest[len(rest)-r.Len():]
		} else {
			rest = rest[start+1:]
		}
	}
	// The order of an archive's members is the file system's, which varies.
	slices.Sort(members)
	text := joined("\n", members...)
	if text == "" || !onlyArchives {
		// What could not be unpacked has still left.
		text = joined("\n", text, valid(string(data)))
	}
	if gaveUp {
		text = joined("\n", text, NotUnpacked)
	}
	return text
}

func readTar(r *bytes.Reader, member memberReader) error {
	for archive := tar.NewReader(r); ; {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		if err := member(header.Name, archive); err != nil {
			return err
		}
	}
}

func readGzip(r *bytes.Reader, member memberReader) error {
	stream, err := gzip.NewReader(r)
	if err != nil {
		return err
	}
	// Left to itself, the reader would take any data after the stream for a damaged one.
	stream.Multistream(false)
	return member("", stream)
}

func readBzip2(r *bytes.Reader, member memberReader) error { return member("", bzip2.NewReader(r)) }

func readZstd(r *bytes.Reader, member memberReader) error {
	stream, err := zstd.NewReader(r, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(MaxPayloadBytes))
	if err != nil {
		return err
	}
	defer stream.Close()
	err = member("", stream)
	if errors.Is(err, zstd.ErrWindowSizeExceeded) || errors.Is(err, zstd.ErrDecoderSizeExceeded) {
		return errUnreadable
	}
	return err
}

func readZip(r *bytes.Reader, member memberReader) error {
	archive, err := zip.NewReader(r, r.Size())
	if err != nil {
		return err
	}
	const encrypted = 1
	var failures []error
	for _, file := range archive.File {
		content, err := file.Open()
		if err != nil || file.Flags&encrypted != 0 {
			failures = append(failures, errUnreadable)
			continue
		}
		err = member(file.Name, content)
		failures = append(failures, err, content.Close())
		if errors.Is(err, errUnreadable) {
			break
		}
	}
	_, err = r.Seek(0, io.SeekEnd)
	return errors.Join(append(failures, err)...)
}
