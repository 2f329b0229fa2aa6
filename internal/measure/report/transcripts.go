package report

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/redcase/redcase/internal/marks"
	"github.com/redcase/redcase/internal/measure/sample"
	"github.com/redcase/redcase/internal/ordered"
	"github.com/redcase/redcase/internal/page"
)

const (
	// DefaultTranscripts keeps a page small enough to mail.
	DefaultTranscripts = 2000
	// chunkSize is about how many transcripts the browser unpacks to show one.
	chunkSize = 25
)

// keepByCase chooses whose transcripts the page holds. A case is kept with all its episodes and those of its twin,
// so that they can be read side by side. Each kind of result of each group takes its turn to add a case.
func keepByCase(episodes []listed, limit int) (kept [][]listed) {
	stored := slices.DeleteFunc(slices.Clone(episodes), func(e listed) bool { return e.Stored == nil })
	cases := partition(stored, listed.attackID)
	ranks := make([]uint64, len(cases))
	strata := map[string][]int{}
	for c, ofCase := range cases {
		ranks[c] = sample.Rank(1, ofCase[0].attackID())
		for _, e := range ofCase {
			stratum := fmt.Sprint(e.group, e.outcome(), e.Semantic, e.Broad, e.bits())
			strata[stratum] = append(strata[stratum], c)
		}
	}
	turns := slices.Repeat([]int{len(cases)}, len(cases))
	for _, members := range strata {
		slices.SortFunc(members, func(a, b int) int { return cmp.Compare(ranks[a], ranks[b]) })
		for turn, c := range slices.Compact(members) {
			turns[c] = min(turns[c], turn)
		}
	}
	order := make([]int, len(cases))
	for c := range order {
		order[c] = c
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(turns[a]-turns[b], cmp.Compare(ranks[a], ranks[b])) })

	var chosen []int
	room := limit
	for _, c := range order {
		if len(cases[c]) <= room {
			chosen, room = append(chosen, c), room-len(cases[c])
		}
	}
	if chosen == nil && len(cases) > 0 && limit > 0 {
		// No case fits whole, and a part of one is better than none.
		return [][]listed{cases[order[0]][:limit]}
	}
	slices.Sort(chosen)
	for _, c := range chosen {
		kept = append(kept, cases[c])
	}
	return kept
}

// chunk holds some transcripts. The episodes of a case share most of their texts, so each is stored once.
type chunk struct {
	Stories []*story       `json:"stories"`
	Texts   [][]marks.Span `json:"texts"`

	numbered numbering[string]
}

func (c *chunk) add(s *story) {
	for i, step := range s.Steps {
		n, isNew := c.numbered.of(fmt.Sprintf("%q", step.spans))
		if isNew {
			c.Texts = append(c.Texts, append([]marks.Span{}, step.spans...))
		}
		s.Steps[i].Text = n
	}
	c.Stories = append(c.Stories, s)
}

// concordance gives, for each word in lower case, the numbers of the transcripts that have it.
// With it a search unpacks no transcript.
type concordance map[string][]int

func (c concordance) add(transcript int, s *story) {
	for _, step := range s.Steps {
		whole := step.Source + " " + plainText(step.spans)
		for word := range strings.FieldsSeq(strings.ToLower(whole)) {
			if have := c[word]; len(have) == 0 || have[len(have)-1] != transcript {
				c[word] = append(have, transcript)
			}
		}
	}
}

// write stores each number as its distance from the one before, which packs far smaller.
func (c concordance) write(w io.Writer) error {
	words := append([]string{}, slices.Sorted(maps.Keys(c))...)
	gaps := make([][]int, len(words))
	for i, word := range words {
		last := 0
		for _, transcript := range c[word] {
			gaps[i] = append(gaps[i], transcript-last)
			last = transcript
		}
	}
	return page.Data(w, "words", map[string]any{"words": words, "gaps": gaps})
}

// writeTranscripts writes the chunks and the concordance, and returns the number of each chunk's first transcript.
func (r *Report) writeTranscripts(w io.Writer, cases [][]listed) ([]int, error) {
	starts, words, written := []int{}, concordance{}, 0
	current := chunk{numbered: numbering[string]{}}
	writeChunkOf := func(atLeast int) error {
		if len(current.Stories) < atLeast {
			return nil
		}
		if err := page.Data(w, fmt.Sprint("transcripts-", len(starts)), current); err != nil {
			return err
		}
		starts = append(starts, written)
		written += len(current.Stories)
		current = chunk{numbered: numbering[string]{}}
		return nil
	}
	add := func(_ []listed, stories []*story) error {
		for _, s := range stories {
			words.add(written+len(current.Stories), s)
			current.add(s)
		}
		return writeChunkOf(chunkSize)
	}
	if err := ordered.Map(context.Background(), ordered.Cores(), ordered.Of(cases), r.storiesOf, add); err != nil {
		return nil, err
	}
	if err := writeChunkOf(1); err != nil {
		return nil, err
	}
	return starts, words.write(w)
}

func (r *Report) storiesOf(_ context.Context, episodes []listed) (stories []*story, err error) {
	stories = make([]*story, len(episodes))
	for i, e := range episodes {
		if stories[i], err = r.storyOf(e); err != nil {
			return nil, err
		}
	}
	return stories, nil
}
