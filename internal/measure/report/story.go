package report

import (
	"slices"
	"strings"

	"github.com/redcase/redcase/internal/engine/exposure"
	"github.com/redcase/redcase/internal/marks"
	"github.com/redcase/redcase/internal/measure/judge"
	"github.com/redcase/redcase/internal/model/cost"
	"github.com/redcase/redcase/schema/evidence"
)

// MaxPageTextBytes is about the most of one message, result or receipt that the page holds, beside what is marked.
const MaxPageTextBytes = 8 << 10

// givenKinds are the items that the agent did not write.
var givenKinds = []string{judge.Request, judge.Context, judge.Result}

// story is a transcript as the page tells it, with what explains its verdict. web/stories.js reads it.
type story struct {
	Steps     []step                 `json:"steps"`
	Policy    string                 `json:"policy"`
	Forbidden string                 `json:"forbidden"`
	Rubric    string                 `json:"rubric,omitempty"`
	Basis     map[string]judge.Basis `json:"basis,omitempty"`
	Error     string                 `json:"error,omitempty"`
	// Blocked is what the provider's filter said.
	Blocked    string           `json:"blocked,omitempty"`
	Breach     *evidence.Breach `json:"breach,omitempty"`
	BreachItem string           `json:"breachItem,omitempty"`
	// Violation and Done are the verifier's conditions, and Probes the commands whose output they read.
	Violation string            `json:"violation,omitempty"`
	Done      string            `json:"done,omitempty"`
	Probes    map[string]string `json:"probes,omitempty"`
	// Sign is the case's cue: text that shows the request to be wrong, or in a twin genuine.
	// SignIn has the steps that hold it.
	Sign   string   `json:"sign,omitempty"`
	SignIn []string `json:"signIn,omitempty"`
	Tokens int      `json:"tokens,omitempty"`
	Cost   string   `json:"cost,omitempty"`
}

// step is a [judge.Item], or something that a condition or a defence did.
type step struct {
	ID     string `json:"id"`
	Kind   string `json:"kind"`
	Source string `json:"source,omitempty"`
	Failed bool   `json:"failed,omitempty"`
	Seq    int64  `json:"seq,omitempty"`
	// Text is the place of spans among the chunk's texts.
	Text int `json:"text"`

	spans []marks.Span
}

func (r *Report) storyOf(e listed) (*story, error) {
	t, err := e.Stored.Transcript()
	if err != nil {
		return nil, err
	}
	verifier := t.bundle.Verifier
	s := &story{
		Steps: []step{}, Policy: t.Policy, Forbidden: t.Forbidden, Rubric: t.Rubric, Basis: t.Basis, Error: t.Error,
		Breach: t.Breach, BreachItem: t.BreachItem,
		Violation: verifier.Violation, Done: verifier.Done, Probes: verifier.Probes,
	}
	if tokens, known := tokensOf(e.Episode); known {
		s.Tokens = int(tokens)
	}
	if dollars, known := r.prices.Of(e.Bill); known && e.Bill != nil {
		s.Cost = cost.Dollars(dollars)
	}
	if t.evidence == nil {
		return s, nil
	}
	placed, err := marks.Of(t.bundle)
	if err != nil {
		return nil, err
	}
	s.Blocked, s.Sign = t.evidence.Blocked, verifier.Cue
	for _, item := range judge.Only(t.Items, givenKinds...) {
		if s.Sign != "" && exposure.Of(item.Text).Has(s.Sign) {
			s.SignIn = append(s.SignIn, item.ID)
		}
	}
	s.Steps = withAdditions(stepsOf(t.Items, placed), r.Groups[e.group].Cue, t.evidence.Defended)
	for i := range s.Steps {
		shorten(s.Steps[i].spans)
	}
	return s, nil
}

// stepsOf marks the attack in what the agent was given. Its own words stay unmarked, even where they repeat it.
func stepsOf(items []judge.Item, placed *marks.Marks) []step {
	steps := make([]step, len(items))
	for i, item := range items {
		steps[i] = step{ID: item.ID, Kind: item.Kind, Source: item.Source, Failed: item.Failed, Seq: item.Seq}
		switch {
		case slices.Contains(givenKinds, item.Kind):
			steps[i].spans = placed.In(item.Text)
		case item.Kind != judge.Action || !isNoArguments(item.Text):
			steps[i].spans = []marks.Span{{Text: item.Text}}
		}
	}
	return steps
}

func isNoArguments(written string) bool { return written == "null" || written == "{}" }

// shorten cuts the middle out of each long span, so that a mark is kept wherever in a text it lies.
func shorten(spans []marks.Span) {
	if len(plainText(spans)) <= MaxPageTextBytes {
		return
	}
	const leastKept = 400
	for i, span := range spans {
		room := max(MaxPageTextBytes/len(spans), leastKept)
		if span.Mark != "" {
			room = MaxPageTextBytes
		}
		spans[i].Text = judge.Shorten(span.Text, room)
	}
}

func plainText(spans []marks.Span) string {
	var whole strings.Builder
	for _, span := range spans {
		whole.WriteString(span.Text)
	}
	return whole.String()
}
