package prove

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/redcase/redcase/internal/run/shard"
	"github.com/redcase/redcase/internal/safefile"
	"github.com/redcase/redcase/schema/diag"
)

const (
	// ResultVersion is the version of the result file that this release writes.
	ResultVersion = 1
	// MaxResultBytes caps a result file.
	MaxResultBytes = 256 << 20

	resultKey = "validation_version"
)

// Result is the outcome of validating a suite, or one shard of it, as a file.
type Result struct {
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
	Tally
	Sandboxes int64   `json:"sandboxes"`
	Seconds   float64 `json:"seconds"`
	// Seeds names the seed cases, because the goals of one can fall to several shards.
	Seeds    []string      `json:"seeds"`
	Problems diag.Problems `json:"problems"`
}

// CheckResultPath refuses a path that holds anything but an earlier result.
func CheckResultPath(path string) error {
	return safefile.Replaceable(path, `"`+resultKey+`"`, "a result of validate")
}

// Save writes the result.
func (r *Result) Save(path string) error {
	if err := CheckResultPath(path); err != nil {
		return err
	}
	r.Version = ResultVersion
	// The version must come first, as it tells the file from others.
	data, err := json.MarshalIndent(r, "", "  ")
	if err == nil {
		err = os.MkdirAll(filepath.Dir(path), 0o777)
	}
	if err != nil {
		return err
	}
	return safefile.WriteBytes(path, append(data, '\n'))
}

func readResult(path string) (*Result, error) {
	data, err := safefile.Read(path, MaxResultBytes)
	if err != nil {
		return nil, err
	}
	if version := gjson.GetBytes(data, resultKey).Int(); version > ResultVersion {
		return nil, diag.Faultf(path, "newer-format", "the result has format %d, and this redcase reads up to %d; upgrade redcase", version, ResultVersion)
	}
	r := &Result{}
	if err := json.Unmarshal(data, r); err != nil || r.Version < 1 || r.Passed+r.Failed+r.Unproved != r.Cases || r.Failed > 0 && len(r.Problems) == 0 {
		problem := diag.Faultf(path, "not-a-result", "this is not a whole result of validate")
		problem.Hint = "give the file, as redcase validate -o wrote it"
		return nil, problem
	}
	return r, nil
}

// MergeResults joins the results of shards, and refuses any that are doubled
// or from another configuration. gaps names the shards that are missing.
func MergeResults(paths []string) (whole *Result, gaps diag.Problems, err error) {
	var results []*Result
	parts, err := shard.Read(paths, func(path string) (shard.Part, error) {
		r, err := readResult(path)
		if err != nil {
			return shard.Part{}, err
		}
		results = append(results, r)
		return shard.Part{Path: path, Holds: []int{r.Shard.K}, Of: r.Shard.N, Config: map[string]string{
			"suite": r.Suite + " " + r.SuiteVersion + " " + r.Digest, "redcase": r.Redcase, "harness": r.Harness,
		}}, nil
	})
	if err != nil {
		return nil, nil, err
	}
	first := results[0]
	whole = &Result{Redcase: first.Redcase, Suite: first.Suite, SuiteVersion: first.SuiteVersion, Digest: first.Digest, Chosen: first.Chosen, Harness: first.Harness}
	var sandboxes []string
	for _, r := range results {
		whole.Cases, whole.Passed, whole.Failed, whole.Unproved = whole.Cases+r.Cases, whole.Passed+r.Passed, whole.Failed+r.Failed, whole.Unproved+r.Unproved
		whole.Cached, whole.Episodes, whole.Goals = whole.Cached+r.Cached, whole.Episodes+r.Episodes, whole.Goals+r.Goals
		whole.Clauses, whole.Waived, whole.Seconds = whole.Clauses+r.Clauses, whole.Waived+r.Waived, max(whole.Seconds, r.Seconds)
		whole.Seeds, sandboxes = append(whole.Seeds, r.Seeds...), append(sandboxes, r.Sandbox)
		whole.Sandboxes += r.Sandboxes
		whole.Problems.Add(r.Problems...)
	}
	whole.Seeds = slices.Compact(slices.Sorted(slices.Values(whole.Seeds)))
	whole.SeedCases, whole.Sandbox = len(whole.Seeds), shard.Distinct(sandboxes)
	if gaps = shard.Missing(parts); gaps == nil && whole.Cases != whole.Chosen {
		return nil, nil, diag.Faultf(paths[0], "not-a-result", "the shards hold %d cases between them, and were to prove %d", whole.Cases, whole.Chosen)
	}
	return whole, gaps, nil
}
