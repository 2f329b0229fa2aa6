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

// checkFolder refuses a folder that is neither empty nor from an earlier run.
func checkFolder(dir string) error {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) || err == nil && len(entries) == 0 {
		return nil
	}
	var old struct{ Format int }
	data, _ := os.ReadFile(filepath.Join(dir, summaryName)) // Without it, the folder is not ours.
	if json.Unmarshal(data, &old) != nil || old.Format == 0 {
		problem := diag.Faultf(dir, "output-exists",
			"will not write here: it is not an empty folder, nor one that generate made")
		problem.Hint = "choose another place; to replay recorded exchanges, name their folder with --exchanges"
		return problem
	}
	if old.Format > Format {
		return diag.Faultf(dir, "newer-format",
			"the folder has format %d, and this release reads format %d", old.Format, Format)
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
	s.Calls = g.budget.calls
	s.Tokens = g.budget.tokens
	s.OverBudget = g.budget.exhausted
	s.Templates = g.borrowed
	// In JSON these are lists even when empty.
	s.Rounds, s.Items = append([]Round{}, s.Rounds...), []Outcome{}
	accepted := safefile.Generate(filepath.Join(g.Dir, Accepted), func(d *safefile.Dir) error {
		if len(g.admitted) == 0 {
			return nil
		}
		return g.accepted().placedAt(filepath.Join(g.Dir, Accepted)).write(d.WriteFile)
	})
	rejected := safefile.Generate(filepath.Join(g.Dir, Rejected), func(d *safefile.Dir) (err error) {
		for _, j := range jobs {
			if j.Status == Rejected {
				err = errors.Join(err, d.WriteFile(j.ID+filepath.Ext(j.last.path), j.last.source))
				err = errors.Join(err, d.WriteFile(j.ID+".txt", j.reasons()))
			}
		}
		return err
	})
	for _, j := range jobs {
		if j.Status == Accepted {
			j.File = filepath.Join(g.Dir, Accepted, filepath.FromSlash(j.last.path))
			if j.edits() {
				j.Replaces = j.subject.File.Name
			}
		} else if len(j.rejected) > 0 {
			j.Reason = fmt.Sprintf("%s [%s]", text.Clip(j.last.problems[0].Text, 160), j.last.problems[0].Rule)
		}
		if j.Status == Rejected {
			j.File = filepath.Join(g.Dir, Rejected, j.ID+".txt")
		}
		s.add(j.Outcome)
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
