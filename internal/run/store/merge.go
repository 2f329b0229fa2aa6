package store

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/redcase/redcase/internal/run/shard"
	"github.com/redcase/redcase/internal/text"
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
	held   []heldEpisode
}

// heldEpisode is an episode, and the shard that holds it.
type heldEpisode struct {
	line
	shard *Run
}

// NewMerger reads the shards, and refuses any that are doubled or from another configuration.
func NewMerger(dirs []string) (*Merger, error) {
	m := &Merger{UnplayedCases: []string{}}
	parts, err := shard.Read(dirs, func(dir string) (shard.Part, error) {
		run, err := Open(dir)
		if err != nil {
			return shard.Part{}, err
		}
		if run.Manifest.Plans == nil {
			return shard.Part{}, diag.Faultf(dir, "damaged-run",
				"the run has no plan, so what it lacks cannot be known")
		}
		m.shards = append(m.shards, run)
		return run.part(), nil
	})
	if err != nil {
		return nil, err
	}
	m.Suite, m.Digest = m.shards[0].Manifest.Suite, m.shards[0].Manifest.SuiteDigest
	m.Gaps = shard.Missing(parts)
	if err := m.collect(); err != nil {
		return nil, err
	}
	if err := m.checkMounts(); err != nil {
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
		repeats = max(repeats, p.Repeats)
		if p.Size >= largest.Size {
			largest = p
		}
		if p.Selection != nil && p.Selection.HarmfulIn.ID != "" {
			values["choice of harmful cases"] = append(values["choice of harmful cases"], p.Selection.HarmfulIn.ID)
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
			first[key] = run
			m.held = append(m.held, heldEpisode{line: line{Key: key, Record: record, location: record.stored}, shard: run})
			m.Episodes++
			if record.Error != "" {
				m.Errors++
			}
		}
		for other, ids := range doubled {
			problems.Add(diag.Problem{
				Pos: diag.Pos{File: run.Dir}, Rule: "doubled-episodes",
				Hint: "run that shard again into a new folder; merge will not choose between two outcomes",
				Text: fmt.Sprintf("%s also has %s, of %s", other.Dir, text.Count(len(ids), "episode"), someCases(ids)),
			})
		}
	}
	// The result must not depend on the number of shards, or on which episode ended first.
	slices.SortFunc(m.held, func(a, b heldEpisode) int {
		return cmp.Or(cmp.Compare(a.Case, b.Case), cmp.Compare(a.Repeat, b.Repeat), cmp.Compare(a.Key, b.Key))
	})
	return problems.Err()
}

// checkMounts refuses results that came from different contents of one mount.
func (m *Merger) checkMounts() error {
	type use struct{ digest, dir string }
	first := map[string]use{}
	for _, episode := range m.held {
		if !episode.Final() {
			continue
		}
		for _, name := range slices.Sorted(maps.Keys(episode.Mounts)) {
			this := use{digest: episode.Mounts[name], dir: episode.shard.Dir}
			first[name] = cmp.Or(first[name], this)
			if first[name].digest != this.digest {
				return diag.Problem{
					Pos: diag.Pos{File: this.dir}, Rule: "other-mount",
					Text: fmt.Sprintf("the mount %s had other contents than in %s", name, first[name].dir),
					Hint: "give every shard a copy of the same folder, and run one of the two again into a new folder",
				}
			}
		}
	}
	return nil
}

func (m *Merger) findUnplayed() error {
	owed, cases := map[*Run][]string{}, map[string]bool{}
	// Shards hold no episode in common, so each is a set by itself.
	sets := slices.Collect(slices.Chunk(m.shards, 1))
	err := Unplayed(sets, func(run *Run, record *Record, own bool) {
		m.Unplayed++
		cases[record.Case] = true
		if own {
			owed[run] = append(owed[run], record.Case)
		}
	})
	m.UnplayedCases = append(m.UnplayedCases, slices.Sorted(maps.Keys(cases))...)
	for run, ids := range owed {
		m.Gaps.Add(diag.Problem{
			Pos: diag.Pos{File: run.Dir}, Rule: "missing-episodes",
			Hint: "run that shard again, which resumes it, or merge with --partial",
			Text: fmt.Sprintf("it lacks %s, of %s", text.Count(len(ids), "episode"), someCases(ids)),
		})
	}
	if m.Unplayed > 0 && m.Gaps == nil {
		m.Gaps.Add(diag.Problem{
			Rule: "missing-episodes",
			Hint: "run the same command on every shard, or merge with --partial",
			Text: fmt.Sprintf("only some shards were asked for %s; there is no record of %s",
				someCases(m.UnplayedCases), text.Count(m.Unplayed, "episode")),
		})
	}
	return err
}

// someCases names the first few distinct cases.
func someCases(ids []string) string {
	const shown = 3
	ids = slices.Compact(slices.Sorted(slices.Values(ids)))
	if len(ids) <= shown {
		return strings.Join(ids, ", ")
	}
	return strings.Join(ids[:shown], ", ") + " and " + text.Count(len(ids)-shown, "other case")
}
