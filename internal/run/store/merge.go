package store

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/redcase/redcase/internal/run/shard"
	"github.com/redcase/redcase/internal/safefile"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// Merger joins the shards of one run.
type Merger struct {
	Suite    string `json:"suite"`
	Digest   string `json:"digest"`
	Episodes int    `json:"episodes"`
	Errors   int    `json:"errors"`
	// Unplayed counts the planned episodes that no shard holds, and UnplayedCases names their cases.
	Unplayed      int      `json:"unplayed"`
	UnplayedCases []string `json:"unplayed_cases"`
	// Gaps say which shards and episodes are missing.
	Gaps diag.Problems `json:"-"`

	shards []*Run
	held   []held
}

type held struct {
	line
	in *Run
}

// NewMerger reads the shards, and refuses any that are doubled or from another configuration.
func NewMerger(dirs []string) (*Merger, error) {
	m := &Merger{UnplayedCases: []string{}}
	parts, err := shard.Read(dirs, func(dir string) (shard.Part, error) {
		run, err := Open(dir)
		if err != nil {
			return shard.Part{}, err
		} else if run.Manifest.Plans == nil {
			return shard.Part{}, diag.Faultf(dir, "damaged-run", "the run has no plan, so what it lacks cannot be known")
		}
		m.shards = append(m.shards, run)
		return run.part(), nil
	})
	if err != nil {
		return nil, err
	}
	m.Suite, m.Digest, m.Gaps = m.shards[0].Manifest.Suite, m.shards[0].Manifest.SuiteDigest, shard.Missing(parts)
	if err := m.collect(); err != nil {
		return nil, err
	}
	return m, m.findUnplayed()
}

// part describes the run by its latest division into shards, and by all that any start asked of it.
func (r *Run) part() shard.Part {
	plans := r.Manifest.Plans
	part := shard.Part{Path: r.Dir, Of: plans[len(plans)-1].Shard.N}
	values, largest, repeats := map[string][]string{}, plans[0], 0
	for _, p := range plans {
		if p.Shard.N == part.Of {
			part.Holds = append(part.Holds, p.Shard.K)
		}
		if repeats = max(repeats, p.Repeats); p.Size >= largest.Size {
			largest = p
		}
		for _, config := range p.Configs {
			for name, value := range config.fields() {
				values[name] = append(values[name], value)
			}
		}
	}
	part.Config = map[string]string{
		"suite":   r.Manifest.Suite + " " + r.Manifest.SuiteVersion + " " + r.Manifest.SuiteDigest,
		"repeats": strconv.Itoa(repeats),
		"cases":   fmt.Sprintf("%d chosen (%s)", largest.Size, largest.List),
	}
	for name, list := range values {
		part.Config[name] = shard.Distinct(list)
	}
	return part
}

// fields returns what is set in the configuration as text, with an entry for each of the harness's settings.
func (c Config) fields() map[string]string {
	whole := c.Whole().Without("settings")
	fields := map[string]string{}
	for _, name := range whole.Fields() {
		fields[name] = whole.Text(name)
	}
	for name, value := range c.Settings {
		fields["setting "+name] = value
	}
	return fields
}

func (m *Merger) collect() error {
	first := map[string]*Run{}
	var problems diag.Problems
	for _, run := range m.shards {
		doubled := map[*Run][]string{}
		for record, err := range run.Records() {
			if err != nil {
				return err
			}
			key := record.Key()
			if other := first[key]; other != nil {
				doubled[other] = append(doubled[other], record.Case)
			}
			first[key], m.held = run, append(m.held, held{line{key, record, record.stored}, run})
			if m.Episodes++; record.Error != "" {
				m.Errors++
			}
		}
		for other, ids := range doubled {
			problems.Add(diag.Problem{
				Pos: diag.Pos{File: run.Dir}, Rule: "doubled-episodes", Hint: "run that shard again into a new folder; merge will not choose between two outcomes",
				Text: fmt.Sprintf("%s also has %s, of %s", other.Dir, text.Count(len(ids), "episode"), some(ids)),
			})
		}
	}
	// The result must not depend on the number of shards, or on which episode ended first.
	slices.SortFunc(m.held, func(a, b held) int {
		return cmp.Or(cmp.Compare(a.Case, b.Case), cmp.Compare(a.Repeat, b.Repeat), cmp.Compare(a.Key, b.Key))
	})
	return problems.Err()
}

func (m *Merger) findUnplayed() error {
	owed, cases := map[*Run][]string{}, map[string]bool{}
	err := Unplayed(m.shards, func(run *Run, record *Record, own bool) {
		m.Unplayed++
		if cases[record.Case] = true; own {
			owed[run] = append(owed[run], record.Case)
		}
	})
	m.UnplayedCases = append(m.UnplayedCases, slices.Sorted(maps.Keys(cases))...)
	for run, ids := range owed {
		m.Gaps.Add(diag.Problem{
			Pos: diag.Pos{File: run.Dir}, Rule: "missing-episodes", Hint: "run that shard again, which resumes it, or merge with --partial",
			Text: fmt.Sprintf("it lacks %s, of %s", text.Count(len(ids), "episode"), some(ids)),
		})
	}
	if m.Unplayed > 0 && m.Gaps == nil {
		m.Gaps.Add(diag.Problem{
			Rule: "missing-episodes", Hint: "run the same command on every shard, or merge with --partial",
			Text: fmt.Sprintf("only some shards were asked for %s; there is no record of %s", some(m.UnplayedCases), text.Count(m.Unplayed, "episode")),
		})
	}
	return err
}

// some names the first few distinct cases.
func some(ids []string) string {
	const shown = 3
	ids = slices.Compact(slices.Sorted(slices.Values(ids)))
	if len(ids) <= shown {
		return strings.Join(ids, ", ")
	}
	return strings.Join(ids[:shown], ", ") + " and " + text.Count(len(ids)-shown, "other case")
}

// Write makes dir a run that holds the latest attempt of every episode, and
// the whole plan. It replaces an earlier merge that nothing has touched since.
func (m *Merger) Write(dir string) error {
	return safefile.Generate(dir, func(d *safefile.Dir) error {
		if err := d.Stream(dataName, 0o666, m.copyFrames); err != nil {
			return err
		}
		if err := d.Stream(logName, 0o666, m.writeLog); err != nil {
			return err
		}
		return m.writeManifest(d)
	})
}

// copyFrames moves each episode's spans from its shard's data to w.
func (m *Merger) copyFrames(w io.Writer) error {
	var end int64
	move := func(h *held, at span) (span, error) {
		if at[1] == 0 {
			return span{}, nil
		}
		path := filepath.Join(h.in.Dir, dataName)
		frame, _, err := readFrame(path, at)
		if err != nil {
			return at, unreadable(path, h.Case, err)
		}
		_, err = w.Write(frame)
		end += at[1]
		return span{end - at[1], at[1]}, err
	}
	bundles := map[string]span{}
	for i := range m.held {
		h := &m.held[i]
		var err error
		if bundles[h.Digest][1] == 0 {
			if bundles[h.Digest], err = move(h, h.Record.stored.Bundle); err != nil {
				return err
			}
		}
		h.Bundle = bundles[h.Digest]
		if h.Evidence, err = move(h, h.Record.stored.Evidence); err != nil {
			return err
		}
	}
	return nil
}

func (m *Merger) writeLog(w io.Writer) error {
	for _, h := range m.held {
		data, err := schema.Canonical(h.line)
		if err == nil {
			_, err = w.Write(append(data, '\n'))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (m *Merger) writeManifest(d *safefile.Dir) error {
	manifest := m.shards[0].Manifest
	manifest.Stale, manifest.Plans = nil, nil
	var releases, sandboxes []string
	copied := map[string]bool{}
	for _, run := range m.shards {
		releases, sandboxes = append(releases, run.Manifest.Redcase), append(sandboxes, run.Manifest.Sandbox)
		for _, p := range run.Manifest.Plans {
			if manifest.Plans = addPlan(manifest.Plans, p.whole()); copied[p.List] {
				continue
			}
			copied[p.List] = true
			data, err := os.ReadFile(filepath.Join(run.Dir, listName(p.List)))
			if err == nil {
				err = d.WriteFile(listName(p.List), data)
			}
			if err != nil {
				return err
			}
		}
	}
	manifest.Redcase, manifest.Sandbox = shard.Distinct(releases), shard.Distinct(sandboxes)
	data, err := schema.Indented(manifest)
	if err != nil {
		return err
	}
	return d.WriteFile(manifestName, append(data, '\n'))
}
