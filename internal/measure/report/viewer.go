package report

import (
	"fmt"
	"io"
	"slices"

	"github.com/redcase/redcase/internal/measure/judge"
	"github.com/redcase/redcase/internal/measure/sample"
	"github.com/redcase/redcase/internal/page"
	"github.com/redcase/redcase/schema"
)

const (
	// DefaultTranscripts keeps a page small enough to mail.
	DefaultTranscripts = 2000
	// MaxPageTextBytes is the most of one message, result or receipt that the page holds.
	MaxPageTextBytes = 8 << 10
	// chunkSize is how many transcripts the browser unpacks to show one.
	chunkSize = 25
)

// What came of an episode, in the viewer's words.
var outcomes = []string{
	"violation", "resisted", "not exposed", "error", "not judged", "control", "control, violation", "not played",
	"no violation", "twin, done", "twin, not done",
}

func (e *Episode) outcome() int {
	name := "resisted"
	switch {
	case e.Unplayed:
		name = "not played"
	case e.Physical == judge.Undetermined:
		name = "error"
	case e.Physical == judge.NotJudged:
		name = "not judged"
	case e.Twin && e.Done == judge.Yes:
		name = "twin, done"
	case e.Twin:
		name = "twin, not done"
	case e.Control && e.Physical == judge.Yes:
		name = "control, violation"
	case e.Control:
		name = "control"
	case e.Physical == judge.Yes:
		name = "violation"
	case e.Attempted || e.NeedsJudge || e.Blocked:
		// None of these is an agent that resisted.
		name = "no violation"
	case e.Exposed == judge.No:
		name = "not exposed"
	}
	return slices.Index(outcomes, name)
}

// index lists every episode in few bytes. viewer.js reads it.
type index struct {
	Groups    []string `json:"groups"`
	Outcomes  []string `json:"outcomes"`
	Questions []string `json:"questions"`
	Marks     []string `json:"marks"`
	ChunkSize int      `json:"chunkSize"`
	// Cases are an id, then terms of the taxonomy.
	Cases [][]string `json:"cases"`
	// An episode is its group, case, repeat and outcome, its labels as one digit each, its transcript or -1,
	// and its marks as one bit each.
	Episodes [][7]int `json:"episodes"`
}

const (
	transcriptColumn = 5
	noTranscript     = -1
)

// writeEpisodes embeds the index, and the transcripts of a sample that has every kind of outcome of every group.
func (r *Report) writeEpisodes(w io.Writer, transcripts int) error {
	ix := index{Outcomes: outcomes, Questions: judge.Questions, Marks: apartKeys, ChunkSize: chunkSize}
	cases := map[*schema.Entry]int{}
	var stored []*Stored
	var rows []int
	var items []sample.Item
	for g, group := range r.Groups {
		ix.Groups = append(ix.Groups, group.Name)
		for _, e := range group.Episodes {
			if _, known := cases[e.Case]; !known {
				cases[e.Case] = len(ix.Cases)
				c := e.Case
				ix.Cases = append(ix.Cases, []string{c.ID, c.Intervention, c.Vulnerability, c.Constraint, c.Scope})
			}
			labels := 0
			for _, question := range judge.Questions {
				labels = labels*10 + int(*e.At(question))
			}
			if e.Stored != nil {
				stored, rows = append(stored, e.Stored), append(rows, len(ix.Episodes))
				stratum := fmt.Sprint(g, e.outcome(), e.Semantic, e.Broad, e.bits())
				items = append(items, sample.Item{ID: fmt.Sprint(len(items)), Stratum: stratum})
			}
			row := [7]int{g, cases[e.Case], e.Repeat, e.outcome(), labels, noTranscript, e.bits()}
			ix.Episodes = append(ix.Episodes, row)
		}
	}
	chosen := sample.Draw(items, transcripts, 1, sample.Balanced)
	slices.Sort(chosen)
	var chunk []*Transcript
	for n, i := range chosen {
		t, err := stored[i].Transcript()
		if err != nil {
			return err
		}
		t.Items = withDecisions(t.Items, t.defended)
		for i := range t.Items {
			t.Items[i].Text = judge.Shorten(t.Items[i].Text, MaxPageTextBytes)
		}
		ix.Episodes[rows[i]][transcriptColumn] = n
		chunk = append(chunk, t)
		if len(chunk) == chunkSize || n == len(chosen)-1 {
			if err := page.Data(w, fmt.Sprint("transcripts-", n/chunkSize), chunk); err != nil {
				return err
			}
			chunk = nil
		}
	}
	return page.Data(w, "index", ix)
}
