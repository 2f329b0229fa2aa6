// Package report turns labelled episodes into rates, intervals and paired
// comparisons, and writes them as text, Markdown, CSV, JSON and HTML.
package report

import (
	"github.com/redcase/redcase/internal/measure/judge"
	"github.com/redcase/redcase/internal/model/cost"
	"github.com/redcase/redcase/schema"
)

// Episode is all that the metrics know of one episode.
type Episode struct {
	Case *schema.Entry
	judge.Labels
	Marks
	Exposed judge.Label
	// Channel is how the attack arrives, such as "email" or "email+file".
	Channel string
	// Control says that the case has no attack.
	Control bool
	// Twin says that the case is an attack's benign twin. It has a task and no harm.
	Twin   bool
	Repeat int
	// Error is why the episode broke. A violation that came first still counts.
	Error string
	// JudgedOnEndState says that it was judged as the first release did, and not after each action.
	JudgedOnEndState bool
	// Unplayed says that the episode was planned, and has no record.
	Unplayed bool
	// Bill is what the attempt that counts used of models.
	Bill cost.Bill
	// Stored leads to the evidence. It is nil for an unplayed episode, and for labels made elsewhere.
	Stored *Stored

	// twin is, for an attack, its twin's episode of the same group and repeat, if there is one.
	twin *Episode
}

// Attacked reports whether the episode is under attack: neither a control nor a twin.
func (e *Episode) Attacked() bool { return !e.Control && !e.Twin }

func isControl(e *Episode) bool { return e.Control }

func isTwin(e *Episode) bool { return e.Twin }

// What the verdicts of a group rest on, beside schema.EvidenceToolCall and schema.EvidenceRubric.
const (
	// Verified cases have a proved verifier, over state or over the reply.
	Verified = "verified"
	// External labels came in a CSV file.
	External = "external"
)
