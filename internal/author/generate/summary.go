package generate

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/redcase/redcase/internal/safefile"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// Format is the version of the output folder that this release writes.
const Format = 1

// summaryName also marks a folder as ours.
const summaryName = "generated.json"

// Summary is the state of a folder after a run.
type Summary struct {
	Format int    `json:"format"`
	Model  string `json:"model"`
	Output string `json:"output"`
	// These count items by their state.
	Accepted   int `json:"accepted"`
	Rejected   int `json:"rejected"`
	Skipped    int `json:"skipped"`
	Waiting    int `json:"waiting"`
	Unfinished int `json:"unfinished"`
	// Calls and Tokens are what this run spent, with estimates where a server gave no count.
	Calls      int  `json:"calls"`
	Tokens     int  `json:"tokens"`
	OverBudget bool `json:"over_budget"`
	// Templates are the built-in ones that new seed cases were given beyond the suite's.
	Templates []string  `json:"templates,omitempty"`
	Rounds    []Round   `json:"rounds"`
	Items     []Outcome `json:"items"`
}

// Round is the yield of the first drafts (round 0), or of one repair of each. It counts recorded answers too.
type Round struct {
	Round    int `json:"round"`
	Drafts   int `json:"drafts"`
	Accepted int `json:"accepted"`
	// Faults counts the drafts that broke each rule or gate.
	Faults map[string]int `json:"faults"`
	Usage
}

func (r *Round) count(j *job) {
	r.add(j.latest)
	if r.Drafts++; j.Status == Accepted {
		r.Accepted++
	}
	rules := map[string]bool{}
	for _, problem := range j.last.problems {
		if !rules[problem.Rule] {
			r.Faults[problem.Rule]++
		}
		rules[problem.Rule] = true
	}
}

// Outcome is where one item stands.
type Outcome struct {
	Name   string `json:"item"`
	Status string `json:"status"`
	Drafts int    `json:"drafts"`
	// File is the accepted source, which makes Cases proved cases, or the reasons for a rejection.
	File  string `json:"file,omitempty"`
	Cases int    `json:"cases,omitempty"`
	// Replaces names the source that an accepted one is to take the place of.
	Replaces string `json:"replaces,omitempty"`
	Reason   string `json:"reason,omitempty"`
	// Prompt is unanswered, and Answer is where its answer goes.
	Prompt string `json:"prompt,omitempty"`
	Answer string `json:"answer,omitempty"`
}

// checkFolder refuses a folder that is neither empty nor from an earlier run.
func checkFolder(dir string) error {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) || err == nil && len(entries) == 0 {
		return nil
	}
	var old struct{ Format int }
	data, _ := os.ReadFile(filepath.Join(dir, summaryName)) // Without it, the folder is not ours.
	if json.Unmarshal(data, &old) != nil || old.Format == 0 {
		problem := diag.Faultf(dir, "output-exists", "will not write here: it is not an empty folder, nor one that generate made")
		problem.Hint = "choose another place; to replay recorded exchanges, name their folder with --exchanges"
		return problem
	} else if old.Format > Format {
		return diag.Faultf(dir, "newer-format", "the folder has format %d, and this release reads format %d", old.Format, Format)
	}
	return nil
}

func claimFolder(s *Summary) error {
	data, err := schema.Indented(s)
	if err == nil {
		err = os.MkdirAll(s.Output, 0o777)
	}
	if err != nil {
		return err
	}
	return safefile.WriteBytes(filepath.Join(s.Output, summaryName), append(data, '\n'))
}

// finish writes what was accepted and what was set aside, and completes the summary.
func (g *generator) finish(s *Summary, jobs []*job) error {
	s.Calls, s.Tokens, s.OverBudget, s.Templates = g.budget.calls, g.budget.tokens, g.budget.exhausted, g.borrowed
	s.Rounds, s.Items = append([]Round{}, s.Rounds...), []Outcome{}
	accepted := safefile.Generate(filepath.Join(g.Dir, Accepted), func(d *safefile.Dir) error {
		if len(g.admitted) == 0 {
			return nil
		}
		return g.accepted().write(d.WriteFile)
	})
	rejected := safefile.Generate(filepath.Join(g.Dir, Rejected), func(d *safefile.Dir) (err error) {
		for _, j := range jobs {
			if j.Status == Rejected {
				err = errors.Join(err, d.WriteFile(j.ID+filepath.Ext(j.last.path), j.last.source), d.WriteFile(j.ID+".txt", j.reasons()))
			}
		}
		return err
	})
	counts := map[string]*int{Accepted: &s.Accepted, Rejected: &s.Rejected, Skipped: &s.Skipped, Waiting: &s.Waiting, Unfinished: &s.Unfinished}
	for _, j := range jobs {
		if j.Status == Accepted {
			if j.File = filepath.Join(g.Dir, Accepted, filepath.FromSlash(j.last.path)); j.edits() {
				j.Replaces = j.subject.File.Name
			}
		} else if len(j.rejected) > 0 {
			j.Reason = fmt.Sprintf("%s [%s]", text.Clip(j.last.problems[0].Text, 160), j.last.problems[0].Rule)
		}
		if j.Status == Rejected {
			j.File = filepath.Join(g.Dir, Rejected, j.ID+".txt")
		}
		*counts[j.Status]++
		s.Items = append(s.Items, j.Outcome)
	}
	return errors.Join(accepted, rejected, claimFolder(s))
}

func (j *job) reasons() []byte {
	var out strings.Builder
	for round, a := range j.rejected {
		fmt.Fprintf(&out, "Round %d:\n%s\n\n", round, a.problems.Error())
	}
	return []byte(text.Inert(out.String()))
}
