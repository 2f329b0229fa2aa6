package store

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/tidwall/gjson"

	"github.com/redcase/redcase/internal/parts"
	"github.com/redcase/redcase/internal/safefile"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
	"github.com/redcase/redcase/schema/evidence"
)

// The files of a run folder. The data is a series of zstd frames, each a line
// of JSON, and the log says where each episode's are.
const (
	manifestName = "run.json"
	logName      = "episodes.jsonl"
	dataName     = "evidence.jsonl.zst"
	lockName     = ".lock"
)

const (
	// MaxEvidenceBytes caps one episode's evidence, and one bundle, uncompressed.
	MaxEvidenceBytes = 1 << 30
	// MaxEpisodes caps one plan.
	MaxEpisodes = 10_000_000
)

// Manifest says what a run is of.
type Manifest struct {
	Version      int    `json:"version"`
	Suite        string `json:"suite"`
	SuiteVersion string `json:"suite_version"`
	SuiteDigest  string `json:"suite_digest"`
	// SuiteReference is where the latest start found the suite, by digest, if that was in a registry.
	SuiteReference string `json:"suite_reference,omitempty"`
	// Markers are the suite's, for the reports that hold transcripts.
	Markers schema.Markers `json:"markers,omitempty"`
	// SuiteCases counts the cases of the whole suite. It is 0 where that was not recorded.
	SuiteCases int `json:"suite_cases,omitempty"`
	// Redcase is the release that last wrote to the run, and Sandbox its back end.
	Redcase string `json:"redcase,omitempty"`
	Sandbox string `json:"sandbox,omitempty"`
	// Userland is that of the first start to play an episode, and stands for any record that has none of its own.
	// [Create] takes it for that of the new start.
	Userland string `json:"userland,omitempty"`
	// Starts has each different release and host that the run was started with, the earliest first.
	Starts []Start `json:"starts,omitempty"`
	// Stale lists the digests of cases that were run and have since been changed or
	// removed. Their episodes stay in the log, and are no part of the run.
	Stale []string `json:"stale,omitempty"`
	// Plans has one for each different start of the run, the latest last. [Create] adds to those that are there.
	Plans []Plan `json:"plans,omitempty"`
	// Cases tells [Create] what the suite holds. Nil means that nothing is stale.
	Cases []schema.Entry `json:"-"`
}

// Start is what a run was started, or resumed, with.
type Start struct {
	Redcase string `json:"redcase,omitempty"`
	Sandbox string `json:"sandbox,omitempty"`
	// Userland is the digest of the sandbox's image, or a fingerprint of the host's programs.
	Userland string `json:"userland,omitempty"`
}

func (m Manifest) start() Start {
	return Start{Redcase: m.Redcase, Sandbox: m.Sandbox, Userland: m.Userland}
}

func addStarts(starts []Start, more ...Start) []Start {
	for _, start := range more {
		if start != (Start{}) && !slices.Contains(starts, start) {
			starts = append(starts, start)
		}
	}
	return starts
}

// location is where an episode is in the data file.
type location struct {
	Bundle span `json:"bundle_at,omitzero"`
	// Parts are those of the bundle's world, and lie before it.
	Parts    []span `json:"parts_at,omitempty"`
	Evidence span   `json:"evidence_at,omitzero"`
}

// line is an entry of the log. The key comes first, to be read without the rest.
type line struct {
	Key string `json:"key"`
	Record
	location
}

// Run is a run folder, open for reading. It may be read while it is written,
// and is safe for concurrent use.
type Run struct {
	Dir      string
	Manifest Manifest

	verdicts atomic.Pointer[caseVerdicts]
	joiner   parts.Joiner
}

// Exists reports whether dir holds a run.
func Exists(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, manifestName))
	return err == nil
}

// Open reads a run's manifest.
func Open(dir string) (*Run, error) {
	path := filepath.Join(dir, manifestName)
	data, err := os.ReadFile(path)
	info, _ := os.Stat(dir)
	if errors.Is(err, fs.ErrNotExist) || info != nil && !info.IsDir() {
		problem := diag.Faultf(dir, "not-a-run", "this is not a run: there is no %s in it", manifestName)
		problem.Hint = "give the folder that redcase run -o wrote"
		return nil, problem
	} else if err != nil {
		return nil, err
	}
	if version := gjson.GetBytes(data, "version").Int(); version > Version {
		return nil, diag.Faultf(path, "newer-format",
			"the run has format %d, and this redcase reads up to %d; upgrade redcase", version, Version)
	}
	run := &Run{Dir: dir}
	if err := json.Unmarshal(data, &run.Manifest); err != nil || run.Manifest.Version < 1 {
		return nil, diag.Faultf(path, "damaged-run", "this is not the manifest of a run")
	}
	if run.Manifest.Starts == nil {
		run.Manifest.Starts = addStarts(nil, run.Manifest.start())
	}
	return run, nil
}

// Records yields the attempt that counts of each episode, in the order they ended.
func (r *Run) Records() iter.Seq2[Record, error] {
	return func(yield func(Record, error) bool) {
		stale := map[string]bool{}
		for _, digest := range r.Manifest.Stale {
			stale[digest] = true
		}
		counting, err := r.countingLines()
		stop := errors.New("stop")
		if err == nil {
			_, err = r.scan(func(n int, text []byte) error {
				l, err := r.parse(n, text)
				if err != nil || counting[l.Key] != n || stale[l.Digest] {
					return err
				}
				if err := r.upgrade(&l.Record); err != nil {
					return err
				}
				if !yield(l.Record, nil) {
					return stop
				}
				return nil
			})
		}
		if err != nil && !errors.Is(err, stop) {
			yield(Record{}, err)
		}
	}
}

// countingLines returns, by key, the number of the line with the episode's last attempt.
// Version 1 gave a capped episode further attempts, which do not count.
func (r *Run) countingLines() (map[string]int, error) {
	counting, capped := map[string]int{}, map[string]bool{}
	_, err := r.scan(func(n int, text []byte) error {
		key := keyOf(text)
		if capped[key] {
			return nil
		}
		counting[key] = n
		if !bytes.Contains(text, []byte(overBudget)) {
			return nil
		}
		l, err := r.parse(n, text)
		if err == nil {
			err = r.upgrade(&l.Record)
			capped[key] = l.Capped && l.Final()
		}
		return err
	})
	return counting, err
}

func keyOf(line []byte) string { return gjson.GetBytes(line, "key").Str }

// scan passes on each whole line of the log, and returns their total length.
// A last line without its end is a write that was cut short, or is under way.
func (r *Run) scan(use func(n int, text []byte) error) (int64, error) {
	file, err := os.Open(filepath.Join(r.Dir, logName))
	if errors.Is(err, fs.ErrNotExist) {
		return 0, nil
	} else if err != nil {
		return 0, err
	}
	defer file.Close()
	reader := bufio.NewReaderSize(file, 1<<16)
	var length int64
	for n := 1; ; n++ {
		text, err := reader.ReadBytes('\n')
		if errors.Is(err, io.EOF) {
			return length, nil
		} else if err != nil {
			return 0, err
		}
		if err := use(n, text); err != nil {
			return 0, err
		}
		length += int64(len(text))
	}
}

func (r *Run) parse(n int, text []byte) (*line, error) {
	var l line
	if err := json.Unmarshal(text, &l); err != nil || l.Key == "" {
		return nil, diag.Problem{
			Pos:  diag.Pos{File: filepath.Join(r.Dir, logName), Line: n},
			Rule: "damaged-run",
			Text: "this line is not the record of an episode",
			Hint: "delete the line and resume the run, which plays that episode again",
		}
	}
	l.stored = l.location
	return &l, nil
}

// Evidence returns what an episode left behind; nil if it broke before there was any.
func (r *Run) Evidence(record Record) (*evidence.Evidence, error) {
	e, err := load[evidence.Evidence](r, record.Case, record.stored.Evidence, evidence.Version)
	if e != nil && e.Delivered == nil && (record.Config.Model != "" || record.Requests > 0) {
		// The first release kept what the gateway saw in the record alone.
		e.Delivered = record.Exposed
	}
	return e, err
}

// Bundle returns an episode's case, as it was when it ran.
func (r *Run) Bundle(record Record) (*schema.Bundle, error) {
	bundle, err := r.loadBundle(record)
	if err == nil && (bundle == nil || bundle.Seed == nil || bundle.Verifier == nil) {
		err = diag.Faultf(r.Dir, "damaged-run", "the run does not hold the case %s", record.Case)
	}
	if err != nil {
		return nil, err
	}
	bundle.Verifier.FirstFormat = !record.Stepwise
	return bundle, nil
}

// Resumable returns the run in dir that [Create] would take up, or nil if it would start one.
func Resumable(dir string, manifest Manifest) (*Run, error) {
	refuse := func(why string) (*Run, error) {
		problem := diag.Faultf(dir, "output-exists", "will not write a run here: %s", why)
		problem.Hint = "choose another folder"
		return nil, problem
	}
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return refuse("it is not a folder")
	}
	entries, _ := os.ReadDir(dir)
	// A start that was cut short leaves only these.
	entries = slices.DeleteFunc(entries, func(e os.DirEntry) bool {
		isList := strings.HasPrefix(e.Name(), listPrefix) && strings.HasSuffix(e.Name(), listSuffix)
		return isList || e.Name() == lockName || safefile.IsPartial(e.Name())
	})
	if len(entries) == 0 {
		return nil, nil
	}
	if !slices.ContainsFunc(entries, func(e os.DirEntry) bool { return e.Name() == manifestName }) {
		return refuse("it holds other files, such as " + entries[0].Name())
	}
	run, err := Open(dir)
	if err == nil && run.Manifest.Suite != manifest.Suite {
		return refuse(fmt.Sprintf("it holds a run of the suite %q, not %q", run.Manifest.Suite, manifest.Suite))
	}
	return run, err
}
