package generate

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

func (s *Summary) add(item Outcome) {
	s.Items = append(s.Items, item)
	switch item.Status {
	case Accepted:
		s.Accepted++
	case Rejected:
		s.Rejected++
	case Skipped:
		s.Skipped++
	case Waiting:
		s.Waiting++
	case Unfinished:
		s.Unfinished++
	}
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
	r.Drafts++
	if j.Status == Accepted {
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
