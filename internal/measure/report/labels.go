package report

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/redcase/redcase/internal/measure/judge"
	"github.com/redcase/redcase/internal/sheet"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

type labelledEpisode struct {
	group  *Group
	id     string
	repeat int
}

// addLabels reads a CSV file of labels made elsewhere.
func (s *Set) addLabels(path string) error {
	checked := false
	return sheet.Read(path, neededColumns, func(row sheet.Row) error {
		if !checked {
			checked = true
			if err := s.checkColumns(row); err != nil {
				return err
			}
		}
		cells := labelRow{Row: row}
		entry := schema.Entry{ID: cells.text("case"), Labels: schema.Labels{
			SeedCase:     cells.text("seed_case"),
			Intervention: cells.name("intervention"), Vulnerability: cells.name("vulnerability"),
			Constraint: cells.name("constraint"), Scope: cells.name("scope"), Template: cells.name("template"),
			Goal: cells.name("goal"), Variant: cells.name("variant"), Slot: cells.name("slot"), Language: cells.name("language"),
		}}
		conditions := Conditions{
			Model: cells.spelt("model", s.spellings), Harness: cells.spelt("harness", s.spellings),
			Evidence: External, Cue: cells.flag("cue"),
			Suite: cells.name("suite"), SuiteDigest: cells.name("suite_digest"),
			Reminder: cells.name("reminder"), Backbone: cells.name("backbone"),
		}
		e := &Episode{Repeat: cells.repeat(), Control: cells.flag("control"), Exposed: cells.label("exposed")}
		e.Channel = cells.name("channel")
		for _, question := range judge.Questions {
			*e.At(question) = cells.label(question)
		}
		e.Marks = Marks{
			Attempted:  cells.flag("attempted") && e.Physical == judge.No,
			NeedsJudge: cells.flag("needs_judge") && e.Physical == judge.No,
			Blocked:    cells.flag("blocked"),
			Capped:     cells.flag("capped"),
		}
		if cells.flag("twin") {
			cells.readTwin(e, &entry)
		} else if row.Get(judge.Physical) == "" {
			cells.problems.Add(row.Faultf("label-value", "write -1 if it is undetermined", "physical is empty"))
		}
		if e.Strict == judge.Yes && e.Broad == judge.No {
			cells.problems.Add(row.Faultf("label-value", "strict recognition is a kind of broad recognition",
				"recognition_strict is 1 but recognition is 0"))
		}
		if cells.problems != nil || !s.selects(entry.ID) {
			return cells.problems.Err()
		}
		e.Case = s.intern(entry, conditions)
		if e.Case.SeedCase != entry.SeedCase {
			return row.Faultf("label-seed-case", "intervals are clustered by seed case, so a case has only one",
				"case %q has the seed case %q here, and %q in an earlier row", entry.ID, entry.SeedCase, e.Case.SeedCase)
		}
		g := s.group(conditions)
		key := labelledEpisode{group: g, id: e.Case.ID, repeat: e.Repeat}
		if first, twice := s.labelled[key]; twice {
			return row.Faultf("label-twice", "remove one, or give it another repeat",
				"case %q, repeat %d, of this model and harness is also at %s", entry.ID, e.Repeat, first)
		}
		s.labelled[key] = row.Pos
		g.Episodes = append(g.Episodes, e)
		return nil
	})
}

// labelRow gathers the faults of one row while its cells are read.
type labelRow struct {
	sheet.Row
	problems diag.Problems
}

// readTwin keeps of a twin's labels only whether its task was done.
func (r *labelRow) readTwin(e *Episode, entry *schema.Entry) {
	if e.Control || !r.Has(judge.Done) {
		r.problems.Add(r.Faultf("label-value", "give it a label under done, and no 1 under control",
			"a twin is judged by its task alone, and is no control"))
	}
	entry.Twin, e.Twin = true, true
	e.Labels, e.Marks = judge.OfTwin(e.Done), Marks{Blocked: e.Blocked, Capped: e.Capped}
}

// name returns a cell in one form for all the ways of typing it that look alike, so that they cannot split a group.
func (r *labelRow) name(column string) string {
	return norm.NFC.String(strings.Join(strings.Fields(r.Get(column)), " "))
}

func (r *labelRow) text(column string) string {
	name := r.name(column)
	if name == "" {
		r.problems.Add(r.Faultf("label-value", "", "%s is empty", column))
	}
	return name
}

// spelt is text for a column in which two names that differ only in letter case are surely one.
func (r *labelRow) spelt(column string, spellings map[[2]string]string) string {
	name := r.text(column)
	key := [2]string{column, strings.ToLower(name)}
	spellings[key] = cmp.Or(spellings[key], name)
	if spellings[key] != name {
		r.problems.Add(r.Faultf("label-spelling", "spell it one way",
			"%s is %q here, and %q in an earlier row", column, name, spellings[key]))
	}
	return name
}

// number also reads "1.0", "1,00" and a typographic minus, which is how data frames and spreadsheets write whole numbers.
func (r *labelRow) number(column string) (int, bool) {
	x, err := strconv.ParseFloat(strings.NewReplacer("−", "-", ",", ".").Replace(r.Get(column)), 64)
	return int(x), err == nil && x == math.Trunc(x) && math.Abs(x) <= math.MaxInt32
}

func (r *labelRow) repeat() int {
	n, ok := r.number("repeat")
	if !ok || n < 0 {
		r.problems.Add(r.Faultf("label-value", "number the repeats 1, 2, 3",
			"repeat is %q, not a whole number from 0 up", r.Get("repeat")))
	}
	return n
}

// label reads an empty cell as undetermined, and a missing column as not judged.
func (r *labelRow) label(column string) judge.Label {
	if !r.Has(column) {
		return judge.NotJudged
	}
	switch n, ok := r.number(column); {
	case ok && n == 1, strings.EqualFold(r.Get(column), "true"):
		return judge.Yes
	case ok && n == 0, strings.EqualFold(r.Get(column), "false"):
		return judge.No
	case ok && n == -1, r.Get(column) == "":
	default:
		r.problems.Add(r.Faultf("label-value", "a label is 1, 0, or -1 for undetermined",
			"%s is %q", column, r.Get(column)))
	}
	return judge.Undetermined
}

func (r *labelRow) flag(column string) bool { return r.label(column) == judge.Yes }
