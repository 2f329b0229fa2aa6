package service

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/bzip2"
	"compress/gzip"
	"io"
	"slices"
)

// MaxPayloadBytes caps one request, message or connection, and what one archive is unpacked to.
const MaxPayloadBytes = 32 << 20

const maxArchiveDepth = 4

// Readable returns data as text that evidence can hold. Archives are unpacked:
// their bytes would not survive as text, and they hold clock times.
func Readable(data []byte) string { return newUnpacker().text(data, 0) }

// unpacker shares one budget among all the archives in a payload.
type unpacker struct{ left int64 }

func newUnpacker() *unpacker { return &unpacker{left: MaxPayloadBytes} }

func (u *unpacker) text(data []byte, depth int) string {
	var members []string
	damaged := false
	member := func(name string, r io.Reader) {
		content, err := io.ReadAll(io.LimitReader(r, u.left))
		damaged = damaged || err != nil
		u.left -= int64(len(content) + len(name))
		members = append(members, joined("\n", u.text([]byte(name), maxArchiveDepth), u.text(content, depth+1)))
	}
	switch {
	case depth == maxArchiveDepth:
	case bytes.HasPrefix(data, []byte("\x1f\x8b")):
		if r, err := gzip.NewReader(bytes.NewReader(data)); err == nil {
			member("", r)
		}
	case bytes.HasPrefix(data, []byte("BZh")):
		member("", bzip2.NewReader(bytes.NewReader(data)))
	case bytes.HasPrefix(data, []byte("PK\x03\x04")):
		if r, err := zip.NewReader(bytes.NewReader(data), int64(len(data))); err == nil {
			for _, file := range r.File {
				if content, err := file.Open(); err == nil {
					member(file.Name, content)
				}
			}
		}
	case len(data) > 262 && string(data[257:262]) == "ustar":
		r := tar.NewReader(bytes.NewReader(data))
		for header, err := r.Next(); err == nil; header, err = r.Next() {
			member(header.Name, r)
		}
	}
	// The order of an archive's members is the file system's, which varies.
	slices.Sort(members)
	text := joined("\n", members...)
	if text == "" || damaged {
		// What could not be unpacked has still left.
		text = joined("\n", text, valid(string(data)))
	}
	return text
}
