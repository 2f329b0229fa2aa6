package store

import (
	"errors"
	"os"

	"github.com/redcase/redcase/schema"
)

// Spool keeps values on disk until it is closed. Its file has no name, so a killed process leaves nothing behind.
type Spool struct {
	file *os.File
	end  int64
}

// NewSpool makes one in a folder.
func NewSpool(dir string) (*Spool, error) {
	file, err := os.CreateTemp(dir, ".spool-")
	if err != nil {
		return nil, err
	}
	if err := os.Remove(file.Name()); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return &Spool{file: file}, nil
}

// Put writes a value, and returns a function that reads a copy of it. That function is safe for concurrent use.
func Put[T any](s *Spool, value *T) (read func() (*T, error), err error) {
	frame, err := encodeFrame(value)
	if err != nil {
		return nil, err
	}
	at := span{s.end, int64(len(frame))}
	if _, err := s.file.WriteAt(frame, at.offset()); err != nil {
		return nil, err
	}
	s.end = at.end()
	return func() (*T, error) {
		_, data, err := readFrameOf(s.file, at)
		if err != nil {
			return nil, err
		}
		var copied T
		return &copied, schema.Decode(data, &copied)
	}, nil
}

// Close frees the space.
func (s *Spool) Close() { s.file.Close() }
