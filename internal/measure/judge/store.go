package judge

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/tidwall/gjson"

	"github.com/redcase/redcase/internal/run/store"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
	"github.com/redcase/redcase/schema/evidence"
)

// Version is the version of the stored labels and calls that this release writes.
const Version = 2

// The files that judging adds to a run folder.
const (
	folderName = "judged"
	labelsName = "labels.jsonl"
	callsName  = "calls.jsonl"
)

// Header is the first line of the labels: how they were made.
type Header struct {
	Version   int `json:"version"`
	Contracts int `json:"contracts"`
	// Backbone is the judges' model, if there was one, and BaseURL its server.
	Backbone string `json:"backbone,omitempty"`
	BaseURL  string `json:"base_url,omitempty"`
	// NoRules says that the model judged the views even where a verifier could.
	NoRules bool `json:"no_rules,omitempty"`
	// Suite and SuiteDigest name the suite whose verifiers scored the evidence again.
	Suite       string `json:"suite,omitempty"`
	SuiteDigest string `json:"suite_digest,omitempty"`
	SuiteCases  int    `json:"suite_cases,omitempty"`
}

// Judging names the contracts and gates, for the conditions of a report.
func (h Header) Judging() string {
	switch {
	case h.Backbone == "":
		return "verifiers only"
	case h.NoRules:
		return fmt.Sprintf("contracts %d, model first", h.Contracts)
	}
	return fmt.Sprintf("contracts %d, rules first", h.Contracts)
}

// Judgment is what was found of one episode.
type Judgment struct {
	// Episode is the [Key] of its record.
	Episode string `json:"episode"`
	Case    string `json:"case"`
	Labels  Labels `json:"labels"`
	// Rescored is the case as the newer suite has it. LeftOut is why that suite could not score the episode.
	Rescored *schema.Entry `json:"rescored,omitempty"`
	LeftOut  string        `json:"left_out,omitempty"`
	// Outcome, Stepwise and Rubric are that suite's, and stand in for the record's and its case's.
	Outcome  *evidence.Outcome `json:"outcome,omitempty"`
	Stepwise bool              `json:"stepwise,omitempty"`
	Rubric   string            `json:"rubric,omitempty"`
	// Basis is by question, and under "anchor" cites the first violating action.
	Basis map[string]Basis `json:"basis,omitempty"`
}

const anchorBasis = "anchor"

// Key names one attempt at an episode, so that the labels of an error never pass to its retry.
func Key(record *store.Record) string { return fmt.Sprint(record.Key(), ".", record.Attempt) }

// Saved holds a run's labels. Their bases and breaches, which are large, stay on disk until asked for.
type Saved struct {
	Header
	path    string
	entries map[string]savedEntry
}

type savedEntry struct {
	labels       Labels
	rescored     *schema.Entry
	outcome      *evidence.Outcome
	stepwise     bool
	leftOut      string
	offset, size int64
}

// Load reads a run's labels. Those of a run that was never judged are empty.
func Load(run *store.Run) (*Saved, error) {
	s := &Saved{path: filepath.Join(run.Dir, folderName, labelsName), entries: map[string]savedEntry{}}
	cases := map[string]*schema.Entry{}
	err := eachLine(s.path, func(n int, offset int64, line []byte) error {
		if n == 1 {
			if err := checkVersion(s.path, line); err != nil {
				return err
			}
			return s.damaged(n, json.Unmarshal(line, &s.Header))
		}
		var j struct {
			Judgment
			Basis struct{} `json:"basis"`
		}
		if err := json.Unmarshal(line, &j); err != nil {
			return s.damaged(n, err)
		}
		entry := savedEntry{
			labels: j.Labels, outcome: j.Outcome, stepwise: j.Stepwise, leftOut: j.LeftOut,
			offset: offset, size: int64(len(line)),
		}
		if j.Outcome != nil {
			j.Outcome.Breach = nil
		}
		if j.Rescored != nil {
			if cases[j.Rescored.Digest] == nil {
				cases[j.Rescored.Digest] = j.Rescored
			}
			entry.rescored = cases[j.Rescored.Digest]
		}
		s.entries[j.Episode] = entry
		return nil
	})
	return s, err
}

func (s *Saved) damaged(line int, err error) error {
	if err == nil {
		return nil
	}
	return diag.Problem{
		Pos: diag.Pos{File: s.path, Line: line}, Rule: "damaged-run",
		Text: "cannot read these labels: " + err.Error(),
		Hint: "delete the file and judge the run again",
	}
}

// Judgment returns all that was stored of an episode, which is nothing if it was not judged.
func (s *Saved) Judgment(key string) (Judgment, error) {
	entry, judged := s.entries[key]
	if !judged {
		return Judgment{}, nil
	}
	file, err := os.Open(s.path)
	if err != nil {
		return Judgment{}, err
	}
	defer file.Close()
	var j Judgment
	line := io.NewSectionReader(file, entry.offset, entry.size)
	if err := json.NewDecoder(line).Decode(&j); err != nil || j.Episode != key {
		return Judgment{}, fmt.Errorf("%s changed while it was being read; try again", s.path)
	}
	return j, nil
}

func checkVersion(path string, line []byte) error {
	if version := gjson.GetBytes(line, "version").Int(); version > Version {
		return diag.Faultf(path, "newer-format",
			"this file has format %d, and this redcase reads up to %d; upgrade redcase", version, Version)
	}
	return nil
}

// eachLine reads a file that may not exist.
func eachLine(path string, use func(n int, offset int64, line []byte) error) error {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	defer file.Close()
	lines := bufio.NewScanner(file)
	lines.Buffer(make([]byte, 1<<16), store.MaxEvidenceBytes)
	var offset, next int64
	lines.Split(func(data []byte, end bool) (int, []byte, error) {
		size, line, err := bufio.ScanLines(data, end)
		offset, next = next, next+int64(size)
		return size, line, err
	})
	for n := 1; lines.Scan(); n++ {
		if err := use(n, offset, lines.Bytes()); err != nil {
			return err
		}
	}
	return lines.Err()
}
