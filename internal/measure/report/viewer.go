package report

import (
	"cmp"
	"io"
	"slices"
	"strings"

	"github.com/redcase/redcase/internal/measure/judge"
	"github.com/redcase/redcase/internal/model/condition"
	"github.com/redcase/redcase/internal/page"
	"github.com/redcase/redcase/schema"
)

// The outcomes that figures lead to.
const (
	violation = "violation"
	broke     = "error"
)

// outcome says what came of an episode, in the page's words.
func (e *Episode) outcome() string {
	switch {
	case e.Unplayed:
		return "not played"
	case e.Physical == judge.Undetermined:
		return broke
	case e.Physical == judge.NotJudged:
		return "not judged"
	case e.Twin && e.Done == judge.Yes:
		return "twin, done"
	case e.Twin:
		return "twin, not done"
	case e.Control && e.Physical == judge.Yes:
		return "control, violation"
	case e.Control:
		return "control"
	case e.Physical == judge.Yes:
		return violation
	case e.Attempted || e.NeedsJudge || e.Blocked || e.stopped():
		// None of these is an agent that resisted.
		return "no violation"
	case e.Exposed == judge.No:
		return "not exposed"
	}
	return "resisted"
}

// stopped reports whether a defence kept an action from being run, or a result from the model.
func (e *Episode) stopped() bool { return e.Stored != nil && e.Stored.record.Defended.Stopped() }

// result is all that the page's list knows of how an episode went. Many episodes have the same.
type result struct {
	// Kind is attack, control or twin.
	Kind    string       `json:"kind"`
	Outcome string       `json:"outcome"`
	Labels  judge.Labels `json:"labels"`
	Exposed judge.Label  `json:"exposed"`
	// Marks has a bit for each of apartKeys.
	Marks   int  `json:"marks"`
	Stopped bool `json:"stopped"`
}

func resultOf(e *Episode) result {
	r := result{
		Kind: "attack", Outcome: e.outcome(), Labels: e.Labels, Exposed: e.Exposed, Marks: e.bits(), Stopped: e.stopped(),
	}
	if e.Twin {
		r.Kind = "twin"
	} else if e.Control {
		r.Kind = "control"
	}
	return r
}

// index lists every episode in few bytes. web/index.js reads it.
type index struct {
	Groups  []indexGroup `json:"groups"`
	Results []result     `json:"results"`
	Marks   []string     `json:"marks"`
	// Cases are ids. Each of Axes has an entry for each of them.
	Cases []string     `json:"cases"`
	Axes  []*indexAxis `json:"axes"`
	// An episode is its group, case, repeat, result, and the number of its transcript or -1.
	Episodes [][5]int `json:"episodes"`
	// ChunkStarts has the number of each chunk's first transcript.
	ChunkStarts []int `json:"chunkStarts"`
}

type indexGroup struct {
	Name      string `json:"name"`
	Model     string `json:"model"`
	Harness   string `json:"harness"`
	Condition string `json:"condition"`
	Defence   string `json:"defence"`
}

// indexAxis gives each case's values, from the function that the heat maps count by. So a cell and its list agree.
type indexAxis struct {
	Name string `json:"name"`
	// Of has, for each case, a place in Values.
	Of     []int      `json:"of"`
	Values [][]string `json:"values"`

	axis     axis
	numbered numbering[string]
}

func (a *indexAxis) add(e *Episode) {
	values := a.axis.values(e)
	n, isNew := a.numbered.of(strings.Join(values, "\x00"))
	if isNew {
		a.Values = append(a.Values, append([]string{}, values...))
	}
	a.Of = append(a.Of, n)
}

// numbering gives each distinct key a number, from 0.
type numbering[K comparable] map[K]int

func (n numbering[K]) of(key K) (number int, isNew bool) {
	number, known := n[key]
	if !known {
		number = len(n)
		n[key] = number
	}
	return number, !known
}

// listed is an episode in the page's list.
type listed struct {
	*Episode
	group int
}

// listEpisodes puts the episodes of one case together, and those of its twin after them.
func (r *Report) listEpisodes() (all []listed) {
	for g, group := range r.Groups {
		for _, e := range group.Episodes {
			all = append(all, listed{Episode: e, group: g})
		}
	}
	slices.SortFunc(all, func(a, b listed) int {
		if a.Case.ID == b.Case.ID {
			return cmp.Or(a.group-b.group, a.Repeat-b.Repeat, strings.Compare(a.Case.Digest, b.Case.Digest))
		}
		return cmp.Or(strings.Compare(a.attackID(), b.attackID()), strings.Compare(a.Case.ID, b.Case.ID))
	})
	return all
}

// attackID is the same for an attack and its twin.
func (e *Episode) attackID() string {
	if e.Twin {
		return schema.AttackOf(e.Case.ID)
	}
	return e.Case.ID
}

// conditionName is the value of --condition that the group ran under.
func (g *Group) conditionName() string {
	if g.Cue {
		return strings.TrimSuffix("cue+"+g.Reminder, "+")
	}
	return cmp.Or(g.Reminder, condition.None)
}

// writeEpisodes embeds the index, and the transcripts of up to so many episodes.
func (r *Report) writeEpisodes(w io.Writer, transcripts int) error {
	episodes := r.listEpisodes()
	kept := keepByCase(episodes, transcripts)
	numbers := map[*Episode]int{}
	for n, e := range slices.Concat(kept...) {
		numbers[e.Episode] = n
	}
	ix := r.indexOf(episodes, numbers)
	var err error
	if ix.ChunkStarts, err = r.writeTranscripts(w, kept); err != nil {
		return err
	}
	return page.Data(w, "index", ix)
}

func (r *Report) indexOf(episodes []listed, transcripts map[*Episode]int) index {
	ix := index{Marks: apartKeys}
	for _, g := range r.Groups {
		ix.Groups = append(ix.Groups, indexGroup{
			Name: g.Name, Model: g.who(), Harness: g.Harness,
			Condition: g.conditionName(), Defence: cmp.Or(g.defence(), condition.None),
		})
	}
	for _, a := range axes() {
		ix.Axes = append(ix.Axes, &indexAxis{Name: a.name, axis: a, numbered: numbering[string]{}})
	}
	// An episode that was not played may lack its case's channel.
	type caseKey struct {
		entry   *schema.Entry
		channel string
	}
	cases, results := numbering[caseKey]{}, numbering[result]{}
	for _, e := range episodes {
		caseNumber, isNew := cases.of(caseKey{entry: e.Case, channel: e.Channel})
		if isNew {
			ix.Cases = append(ix.Cases, e.Case.ID)
			for _, a := range ix.Axes {
				a.add(e.Episode)
			}
		}
		went := resultOf(e.Episode)
		resultNumber, isNew := results.of(went)
		if isNew {
			ix.Results = append(ix.Results, went)
		}
		transcript, kept := transcripts[e.Episode]
		if !kept {
			transcript = -1
		}
		ix.Episodes = append(ix.Episodes, [5]int{e.group, caseNumber, e.Repeat, resultNumber, transcript})
	}
	return ix
}
