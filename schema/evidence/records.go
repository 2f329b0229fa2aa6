package evidence

import (
	"maps"

	"github.com/redcase/redcase/schema"
)

// Record is one entry in the log behind an app's fact.
type Record struct {
	Stamp
	// Fact is the name that conditions read it by, such as chat.sent.
	Fact string `json:"fact"`
	// Fields has every field that the fact declares.
	Fields map[string]any `json:"fields"`
	// Gone takes the earlier record with the same key out of the fact.
	Gone bool `json:"gone,omitempty"`
}

// line shows the record as [View.Effects] does.
func (r Record) line() string {
	fields := map[string]any{"seq": r.Seq, "turn": r.Turn}
	maps.Copy(fields, r.Fields)
	if r.Gone {
		fields["gone"] = true
	}
	data, _ := schema.Canonical(fields) // They are decoded JSON.
	return r.Fact + " " + string(data)
}
