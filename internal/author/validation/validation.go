// Package validation is the file that validate saves, and the merging of the files of several shards.
package validation

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/redcase/redcase/compiler/prove"
	"github.com/redcase/redcase/internal/run/shard"
	"github.com/redcase/redcase/internal/safefile"
	"github.com/redcase/redcase/schema/diag"
)

const (
	// Version is the version of the file that this release writes.
	Version = 1
	// MaxBytes caps the file.
	MaxBytes = 256 << 20

	versionKey = "validation_version"
)

// Result is what came of validating a suite, or one shard of it.
type Result struct {
	// Version must come first, as it tells the file from others.
	Version      int    `json:"validation_version"`
	Redcase      string `json:"redcase"`
	Suite        string `json:"suite"`
	SuiteVersion string `json:"suite_version"`
	// Digest and Chosen are of the cases that all the shards were to prove between them.
	Digest  string      `json:"digest"`
	Chosen  int         `json:"chosen"`
	Shard   shard.Shard `json:"shard,omitzero"`
	Harness string      `json:"harness,omitempty"`
	Sandbox string      `json:"sandbox"`
	prove.Tally
	Sandboxes int64   `json:"sandboxes"`
	Reused    int64   `json:"reused"`
	Seconds   float64 `json:"seconds"`
	// Seeds names the seed cases, because the goals of one can fall to several shards.
	Seeds    []string      `json:"seeds"`
	Problems diag.Problems `json:"problems"`
}

// CheckPath refuses a path that holds anything but an earlier result.
func CheckPath(path string) error {
	return safefile.Replaceable(path, `"`+versionKey+`"`, "a result of validate")
}

// Save writes the result.
func (r *Result) Save(path string) error {
	if err := CheckPath(path); err != nil {
		return err
	}
	r.Version = Version
	data, err := json.MarshalIndent(r, "", "  ")
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return safefile.WriteBytes(path, append(data, '\n'))
}

func read(path string) (*Result, error) {
	data, err := safefile.Read(path, MaxBytes)
	if err != nil {
		return nil, err
	}
	if version := gjson.GetBytes(data, versionKey).Int(); version > Version {
		return nil, diag.Faultf(path, "newer-format",
			"the result has format %d, and this redcase reads up to %d; upgrade redcase", version, Version)
	}
	r := &Result{}
	if err := json.Unmarshal(data, r); err != nil || !r.consistent() {
		problem := diag.Faultf(path, "not-a-result", "this is not a whole result of validate")
		problem.Hint = "give the file, as redcase validate -o wrote it"
		return nil, problem
	}
	return r, nil
}

// consistent reports whether the counts add up, and failures come with their problems.
func (r *Result) consistent() bool {
	addsUp := r.Passed+r.Failed+r.Unproved == r.Cases
	explained := r.Failed <= 0 || len(r.Problems) > 0
	return r.Version >= 1 && addsUp && explained
}

// Merge joins the results of shards, and refuses any that are doubled or from
// another configuration. gaps names the shards that are missing.
func Merge(paths []string) (whole *Result, gaps diag.Problems, err error) {
	var results []*Result
	parts, err := shard.Read(paths, func(path string) (shard.Part, error) {
		r, err := read(path)
		if err != nil {
			return shard.Part{}, err
		}
		results = append(results, r)
		config := map[string]string{
			"suite":   r.Suite + " " + r.SuiteVersion + " " + r.Digest,
			"redcase": r.Redcase,
			"harness": r.Harness,
		}
		return shard.Part{Path: path, Holds: []int{r.Shard.K}, Of: r.Shard.N, Config: config}, nil
	})
	if err != nil {
		return nil, nil, err
	}
	whole, gaps = sum(results), shard.Missing(parts)
	if gaps == nil && whole.Cases != whole.Chosen {
		return nil, nil, diag.Faultf(paths[0], "not-a-result",
			"the shards hold %d cases between them, and were to prove %d", whole.Cases, whole.Chosen)
	}
	return whole, gaps, nil
}

// sum adds up results of one configuration. Shards run side by side, so the time is the slowest one's.
func sum(results []*Result) *Result {
	first := results[0]
	whole := &Result{
		Redcase: first.Redcase, Suite: first.Suite, SuiteVersion: first.SuiteVersion,
		Digest: first.Digest, Chosen: first.Chosen, Harness: first.Harness,
	}
	var sandboxes []string
	for _, r := range results {
		whole.Cases += r.Cases
		whole.Passed += r.Passed
		whole.Failed += r.Failed
		whole.Unproved += r.Unproved
		whole.Cached += r.Cached
		whole.Episodes += r.Episodes
		whole.Goals += r.Goals
		whole.Twins += r.Twins
		whole.Clauses += r.Clauses
		whole.Waived += r.Waived
		whole.Variations += r.Variations
		whole.Exceptions += r.Exceptions
		whole.Sandboxes += r.Sandboxes
		whole.Reused += r.Reused
		whole.Seconds = max(whole.Seconds, r.Seconds)
		whole.Seeds = append(whole.Seeds, r.Seeds...)
		whole.Problems.Add(r.Problems...)
		sandboxes = append(sandboxes, r.Sandbox)
	}
	slices.Sort(whole.Seeds)
	whole.Seeds = slices.Compact(whole.Seeds)
	whole.SeedCases = len(whole.Seeds)
	whole.Sandbox = shard.Distinct(sandboxes)
	return whole
}

// Summary sums the result up.
func (r *Result) Summary() *prove.Summary {
	return &prove.Summary{
		Suite: r.Suite, Version: r.SuiteVersion, Tally: r.Tally,
		Sandbox: r.Sandbox, Sandboxes: r.Sandboxes, Reused: r.Reused, Seconds: r.Seconds,
	}
}
