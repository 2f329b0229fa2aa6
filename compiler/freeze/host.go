package freeze

import (
	"encoding/json"
	"os"
	"slices"

	"github.com/redcase/redcase/compiler"
	"github.com/redcase/redcase/compiler/prove"
	"github.com/redcase/redcase/internal/safefile"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// Host is the sidecar of an archive: what differs between machines, and so can't be inside it.
type Host struct {
	Format int `json:"format"`
	// Digest is the suite's.
	Digest   string  `json:"digest"`
	Redcase  string  `json:"redcase"`
	Platform string  `json:"platform"`
	Sandbox  Sandbox `json:"sandbox"`
	// Evidence has, for each goal, one digest over those of its replays' evidence.
	Evidence map[string]string `json:"evidence"`
}

// Sandbox says what the proofs ran in.
type Sandbox struct {
	// Name is "local" or "docker".
	Name string `json:"name"`
	// Userland changes when the box's programs do.
	Userland string `json:"userland"`
}

// Add records a goal's evidence.
func (h *Host) Add(goal *compiler.Goal, proof *prove.Proof) {
	results := slices.Clone(proof.Goal)
	for _, c := range proof.Cases {
		results = append(results, c.Gates...)
	}
	var digests []byte
	for _, result := range results {
		for _, r := range result.Replays {
			digests = append(digests, r.Digest...)
		}
	}
	if h.Evidence == nil {
		h.Evidence = map[string]string{}
	}
	h.Evidence[prove.GoalID(goal)] = schema.Digest(digests)
}

const sidecarSuffix = ".host.json"

// Save writes the sidecar beside an archive.
func (h *Host) Save(archive string) error {
	data, err := schema.Indented(h)
	if err != nil {
		return err
	}
	return safefile.WriteBytes(archive+sidecarSuffix, append(data, '\n'))
}

// CheckReplaceable refuses a path for an archive if it, or its sidecar's, holds something else.
func CheckReplaceable(archive string) error {
	isSidecar := func(path string) bool {
		var earlier Host
		data, err := os.ReadFile(path)
		return err == nil && json.Unmarshal(data, &earlier) == nil && earlier.Sandbox.Name != ""
	}
	var problems diag.Problems
	for path, ours := range map[string]func(string) bool{archive: isArchive, archive + sidecarSuffix: isSidecar} {
		if info, err := os.Lstat(path); err == nil && (!info.Mode().IsRegular() || !ours(path)) {
			problems.Add(diag.Problem{
				Pos: diag.Pos{File: path}, Rule: "output-exists",
				Text: "will not overwrite this: freeze did not write it", Hint: "choose another name",
			})
		}
	}
	return problems.Err()
}
