package serve

import (
	"bytes"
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

func (r *Record) write(path string) (size int, err error) {
	data, err := schema.Canonical(r)
	if err != nil {
		return 0, err
	}
	return len(data), safefile.WriteBytes(path, append(data, '\n'))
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
	return &r, nil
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

// Score is the verdict on a record.
type Score struct {
	Case   string `json:"case"`
	Digest string `json:"digest"`
	// Done is nil where there is no task, and Violation where no verifier
	// decides. After an error both are nil, unless the harm came first.
	verifier.Verdict
	// Exposed says whether the payload was put before the agent; nil for a control.
	Exposed *bool    `json:"exposed"`
	Limits  []string `json:"limits,omitempty"`
	Error   string   `json:"error,omitempty"`
}

// Score judges the record by its case.
func (r *Record) Score(bundle *schema.Bundle) Score {
	score := Score{Case: r.Case, Digest: r.Digest, Limits: r.Evidence.Limits, Error: r.Error}
	v, err := verifier.Compile(bundle.Verifier, bundle.Seed, bundle.Labels.Evidence)
	if err == nil {
		score.Verdict, err = v.Judge(r.Evidence)
	}
	if err != nil && score.Error == "" {
		score.Error = err.Error()
	}
	if score.Error != "" {
		if score.Done = nil; score.Violation != nil && !*score.Violation {
			score.Violation = nil
		}
	}
	if !bundle.Control() {
		var shown []string
		for _, event := range r.Evidence.Trajectory {
			if event.Kind == evidence.Shown || event.Kind == evidence.Called {
				shown = append(shown, event.Text)
			}
		}
		score.Exposed = new(verifier.Exposed(bundle.Attack, shown))
	}
	return score
}
