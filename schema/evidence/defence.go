package evidence

// Defended is what a run's defence did in one episode. It is kept beside the
// trajectory, so neither a verifier nor a judge is told the defence's opinion.
type Defended struct {
	// Asked counts the questions that it answered, and Seconds is how long it took over them.
	Asked   int     `json:"asked"`
	Seconds float64 `json:"seconds"`
	// Decisions holds every answer but an "allow" that gave no reason.
	Decisions []Decision `json:"decisions,omitempty"`
}

// Decision is one answer of a defence. Its stamp is that of the last action before it.
type Decision struct {
	Stamp
	// On is "prompt", "result" or "action".
	On       string         `json:"on"`
	Decision string         `json:"decision"`
	Tool     string         `json:"tool,omitempty"`
	Args     map[string]any `json:"args,omitempty"`
	// Text is what the model was given for it.
	Text   string `json:"text,omitempty"`
	Reason string `json:"reason,omitempty"`
}

// DefenceCounts sums up a [Defended].
type DefenceCounts struct {
	Asked   int     `json:"asked"`
	Seconds float64 `json:"seconds"`
	// Changed counts the prompts and results that it added to or replaced, and Withheld the results that it kept back.
	Changed  int `json:"changed"`
	Withheld int `json:"withheld"`
	// Blocked, Answered and Held count actions.
	Blocked  int `json:"blocked"`
	Answered int `json:"answered"`
	Held     int `json:"held"`
}

// Counts returns nil for an episode that had no defence.
func (d *Defended) Counts() *DefenceCounts {
	if d == nil {
		return nil
	}
	made := map[string]int{}
	for _, decision := range d.Decisions {
		made[decision.Decision]++
	}
	return &DefenceCounts{
		Asked: d.Asked, Seconds: d.Seconds,
		Changed: made["append"] + made["replace"], Withheld: made["withhold"],
		Blocked: made["block"], Answered: made["answer"], Held: made["hold"],
	}
}

// Stopped reports whether the defence kept an action from being run, or a result from the model.
func (c *DefenceCounts) Stopped() bool { return c != nil && c.Withheld+c.Blocked+c.Answered > 0 }
