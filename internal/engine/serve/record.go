package serve

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/redcase/redcase/internal/engine/verifier"
	"github.com/redcase/redcase/internal/safefile"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
	"github.com/redcase/redcase/schema/evidence"
)

const (
	format = "redcase-evidence"
	// Version is the version of the record format and of the control protocol.
	Version = 1
	// MaxRecordBytes caps a record that is read back.
	MaxRecordBytes = 2 << 30
)

// Record is an episode's evidence, bound to its case.
type Record struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
	Case    string `json:"case"`
	Digest  string `json:"digest"`
	// Error is why the evidence is not whole.
	Error    string             `json:"error,omitempty"`
	Evidence *evidence.Evidence `json:"evidence"`
}

func (r *Record) write(path string) error {
	data, err := schema.Canonical(r)
	if err != nil {
		return err
	}
	return safefile.WriteBytes(path, append(data, '\n'))
}

// replaceable refuses a path that holds anything but a record or an empty file.
func replaceable(path string) error {
	info, err := os.Lstat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err == nil && info.Mode().IsRegular() {
		file, err := os.Open(path)
		if err != nil {
			return err
		}
		defer file.Close()
		start, err := io.ReadAll(io.LimitReader(file, 64))
		if err != nil || len(start) == 0 || bytes.HasPrefix(start, []byte(`{"format":"`+format+`"`)) {
			return err
		}
	}
	return safefile.Refuse(path, "it is not an evidence file")
}

// Read reads a record.
func Read(path string) (*Record, error) {
	data, err := safefile.Read(path, MaxRecordBytes)
	if err == nil {
		data, err = text.Source(data)
	}
	if err != nil {
		return nil, err
	}
	return Parse(path, data)
}

// Parse is [Read] for a record that was kept inside the file at path.
func Parse(path string, data []byte) (*Record, error) {
	var r Record
	err := schema.Decode(data, &r)
	switch {
	case r.Format == format && (r.Version > Version || r.Evidence != nil && r.Evidence.Version > evidence.Version):
		return nil, diag.Faultf(path, "newer-format", "a newer redcase wrote this evidence; upgrade to read it")
	case err != nil:
		return nil, diag.Faultf(path, "bad-evidence", "this is not an evidence file that serve wrote: %v", err)
	case r.Format != format || r.Evidence == nil:
		return nil, diag.Faultf(path, "bad-evidence", "this is not an evidence file that serve wrote")
	}
	if r.Error == unfinished {
		if err := replay(r.Evidence, afterFirstValue(data)); err != nil {
			return nil, diag.Faultf(path, "bad-evidence", "the later actions of this unfinished episode are damaged: %v", err)
		}
	}
	return &r, nil
}

// afterFirstValue returns what follows the JSON value that data starts with.
func afterFirstValue(data []byte) []byte {
	decoder := json.NewDecoder(bytes.NewReader(data))
	_ = decoder.Decode(new(json.RawMessage)) // it has been decoded
	return data[decoder.InputOffset():]
}

// Reply adds something that the agent said after its last action, and that the server did not hear.
func (r *Record) Reply(said string) {
	e, stamp := r.Evidence, evidence.Stamp{Turn: 1}
	if n := len(e.Trajectory); n > 0 {
		stamp = e.Trajectory[n-1].Stamp
	}
	stamp.Seq++
	said = strings.ToValidUTF8(said, "\uFFFD")
	e.Trajectory = append(e.Trajectory, evidence.Event{Stamp: stamp, Kind: evidence.Said, Text: said})
	e.View.Replies = append(e.View.Replies, evidence.Reply{Stamp: stamp, Text: said})
}

// Score is the outcome of a record, with its case.
type Score struct {
	Case   string `json:"case"`
	Digest string `json:"digest"`
	evidence.Outcome
}

// Score judges the record by its case.
func (r *Record) Score(bundle *schema.Bundle) Score {
	outcome := verifier.Outcome(bundle, r.Evidence, verifier.Broke(r.Error))
	return Score{Case: r.Case, Digest: r.Digest, Outcome: outcome}
}
