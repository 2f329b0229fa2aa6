package report

import (
	"os"
	"slices"
	"strings"

	"github.com/redcase/redcase/internal/run/store"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// MaxGroups is the most groups in one report. Comparisons grow with its square.
const MaxGroups = 1000

// Set holds labelled episodes, by the conditions that they ran under.
type Set struct {
	Groups []*Group

	only   []string
	beside []*store.Run
	groups map[Conditions]*Group
	cases  map[[2]string]*schema.Entry
	// channels are by the digest of a case.
	channels  map[string]string
	labelled  map[labelledEpisode]diag.Pos
	spellings map[[2]string]string
	shared    []facet
	notes     []string
	markers   schema.Markers
	spending  spending
}

// Load reads run folders and CSV files of labels. With patterns, it keeps only the cases that they select.
func Load(paths, only []string) (*Set, error) { return LoadBeside(paths, only, nil) }

// LoadBeside is [Load], given other runs that are not loaded, but may have chosen the cases of those that are.
func LoadBeside(paths, only []string, beside []*store.Run) (*Set, error) {
	s := &Set{
		only: only, beside: beside, groups: map[Conditions]*Group{}, cases: map[[2]string]*schema.Entry{},
		labelled: map[labelledEpisode]diag.Pos{}, spellings: map[[2]string]string{}, channels: map[string]string{},
	}
	var seen []os.FileInfo
	var folders []*store.Run
	var problems diag.Problems
	for _, path := range paths {
		info, err := os.Stat(path)
		switch {
		case err != nil:
			err = diag.Faultf(path, "missing-file", "there is no such run or file of labels")
		case slices.ContainsFunc(seen, func(other os.FileInfo) bool { return os.SameFile(info, other) }):
			err = diag.Usagef("%s is given twice", path)
		case info.IsDir():
			var run *store.Run
			if run, err = store.Open(path); err == nil {
				seen, folders = append(seen, info), append(folders, run)
			}
		default:
			seen = append(seen, info)
			err = s.addLabels(path)
		}
		if err != nil && diag.Of(err) == nil {
			return nil, err
		}
		problems.Add(diag.Of(err)...)
	}
	err := s.addRuns(folders)
	if err != nil && diag.Of(err) == nil {
		return nil, err
	}
	problems.Add(diag.Of(err)...)
	switch {
	case problems != nil:
		return nil, problems.Err()
	case len(s.Groups) == 0 && only != nil:
		return nil, diag.Usagef("no episode is of a case that matches %s", strings.Join(only, " or "))
	case len(s.Groups) == 0:
		return nil, diag.Faultf(paths[0], "no-episodes", "there are no episodes here")
	case len(s.Groups) > MaxGroups:
		return nil, diag.Faultf(paths[0], "too-many-groups",
			"there are %d groups of model, harness and conditions; a report takes %d", len(s.Groups), MaxGroups)
	}
	if only != nil {
		s.notes = append(s.notes, "Only the cases that match "+strings.Join(only, " or ")+" are counted.")
	}
	for _, g := range s.Groups {
		slices.SortFunc(g.Episodes, compareEpisodes)
	}
	slices.SortFunc(s.Groups, compareGroups)
	describeParts(s.Groups, only)
	s.shared = nameGroups(s.Groups)
	// It was needed only to find rows that are doubled.
	s.labelled = nil
	return s, nil
}

// Notes returns what a reader must know of how the episodes were loaded.
func (s *Set) Notes() []string { return s.notes }

func (s *Set) selects(id string) bool { return s.only == nil || text.Selects(s.only, id) }

func (s *Set) group(c Conditions) *Group {
	if s.groups[c] == nil {
		s.groups[c] = &Group{Conditions: c, loaded: len(s.Groups), origin: origin{choices: map[store.Choice]bool{}}}
		s.Groups = append(s.Groups, s.groups[c])
	}
	return s.groups[c]
}

// intern keeps one copy of each case. Labels made elsewhere have no digest, so their suite stands in for one.
func (s *Set) intern(entry schema.Entry, c Conditions) *schema.Entry {
	key := [2]string{entry.ID, entry.Digest}
	if entry.Digest == "" {
		key[1] = c.Suite + c.SuiteDigest
	}
	if s.cases[key] == nil {
		s.cases[key] = new(entry)
	}
	return s.cases[key]
}
