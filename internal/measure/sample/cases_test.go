package sample

import (
	"slices"
	"testing"

	"github.com/redcase/redcase/schema"
)

func TestEverySampleKeepsTwinsWithTheirAttacks(t *testing.T) {
	var cases []schema.Entry
	for i, c := range unevenSuite() {
		c.ID += "/template.variant/slot"
		twin := c
		twin.ID, twin.Twin = schema.TwinOf(c.ID), true
		switch i % 5 {
		case 0:
			cases = append(cases, c)
		case 1:
			cases = append(cases, twin)
		default:
			cases = append(cases, twin, c)
		}
	}
	all := slices.Sorted(slices.Values(caseIDs(cases)))
	for seed := range int64(5) {
		whole := caseIDs(Cases(cases, len(cases)+1, seed))
		if part := caseIDs(Cases(cases, 31, seed)); !slices.Equal(part, whole[:31]) {
			t.Errorf("seed %d: the sample of 31 is not the start of the whole: %v", seed, part)
		}
		for name, ids := range map[string][]string{"Cases": whole, "Order": caseIDs(Order(cases, seed))} {
			if !slices.Equal(slices.Sorted(slices.Values(ids)), all) {
				t.Fatalf("%s with seed %d lost or doubled a case", name, seed)
			}
			for i, id := range ids {
				if at := slices.Index(ids, schema.TwinOf(id)); at >= 0 && at != i && at != i+1 {
					t.Fatalf("%s with seed %d has %s at %d, and its twin at %d", name, seed, id, i, at)
				}
			}
		}
	}
}
