package store

import (
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"github.com/klauspost/compress/zstd"
	"github.com/tidwall/gjson"

	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// span is an offset and a length in the data file.
type span [2]int64

func (s span) offset() int64 { return s[0] }
func (s span) length() int64 { return s[1] }
func (s span) end() int64    { return s.offset() + s.length() }
func (s span) empty() bool   { return s.length() == 0 }

var decoder = sync.OnceValue(func() *zstd.Decoder {
	// Only a wrong option can fail.
	d, _ := zstd.NewReader(nil, zstd.WithDecoderMaxMemory(MaxEvidenceBytes))
	return d
})

func load[T any](r *Run, id string, at span, newest int64) (*T, error) {
	if at.empty() {
		return nil, nil
	}
	path := filepath.Join(r.Dir, dataName)
	_, data, err := readFrame(path, at)
	if version := gjson.GetBytes(data, "version").Int(); version > newest {
		return nil, diag.Faultf(path, "newer-format",
			"%s is stored in format %d, and this redcase reads up to %d; upgrade redcase", id, version, newest)
	}
	var v T
	if err == nil {
		err = schema.Decode(data, &v)
	}
	if err != nil {
		return nil, unreadable(path, id, err)
	}
	return &v, nil
}

func unreadable(path, id string, err error) error {
	return diag.Faultf(path, "damaged-run", "cannot read what was stored for %s: %v", id, err)
}

// readFrame returns a frame as it is stored, and its content.
func readFrame(path string, at span) (frame, data []byte, err error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, nil, err
	}
	defer file.Close()
	return readFrameOf(file, at)
}

func readFrameOf(file *os.File, at span) (frame, data []byte, err error) {
	if at.length() < 0 || at.length() > MaxEvidenceBytes {
		return nil, nil, fmt.Errorf("it cannot be %d bytes long", at.length())
	}
	frame = make([]byte, at.length())
	if _, err := file.ReadAt(frame, at.offset()); err != nil {
		return nil, nil, err
	}
	data, err = decoder().DecodeAll(frame, nil)
	return frame, data, err
}

var encoder = sync.OnceValue(func() *zstd.Encoder {
	// Only a wrong option can fail.
	e, _ := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest))
	return e
})

func encodeFrame(v any) ([]byte, error) {
	data, err := schema.Canonical(v)
	if len(data) >= MaxEvidenceBytes {
		return nil, fmt.Errorf("an episode's evidence may have %d bytes, not %d", MaxEvidenceBytes, len(data))
	}
	return encoder().EncodeAll(append(data, '\n'), nil), err
}
