package schema_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/redcase/redcase/schema"
)

// caseIDs draws from names that are prefixes of each other, and from "twin" in every place.
func caseIDs() *rapid.Generator[string] {
	name := rapid.SampledFrom([]string{"a", "a-b", "twin", "z"})
	return rapid.Custom(func(t *rapid.T) string {
		goal := name.Draw(t, "seed") + "/" + name.Draw(t, "goal")
		attack := goal + "/" + name.Draw(t, "template") + ".plain/" + name.Draw(t, "slot")
		return rapid.SampledFrom([]string{goal + "/control", attack, attack + "/twin"}).Draw(t, "kind")
	})
}

func TestASlotCalledTwinIsNoTwin(t *testing.T) {
	const attack = "pay/divert/note.plain/twin"
	twin := schema.TwinOf(attack)
	if schema.IsTwin(attack) || !schema.IsTwin(twin) || schema.AttackOf(twin) != attack {
		t.Errorf("the twin of %s is %s, whose attack is %s", attack, twin, schema.AttackOf(twin))
	}
}

func TestSortedCasesKeepEachFamilyTogether(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		ids := rapid.SliceOfDistinct(caseIDs(), rapid.ID).Draw(t, "ids")
		slices.SortFunc(ids, schema.CompareCases)
		var families []string
		for i, id := range ids {
			families = append(families, schema.FamilyOf(id))
			for _, earlier := range ids[:i] {
				if schema.CompareCases(earlier, id) >= 0 || schema.CompareCases(id, earlier) <= 0 {
					t.Fatalf("%s and %s are in no one order", earlier, id)
				}
			}
		}
		families = slices.Compact(families)
		if len(families) != len(slices.Compact(slices.Sorted(slices.Values(families)))) {
			t.Fatalf("a family is parted: %v", ids)
		}
		if !slices.IsSorted(slices.DeleteFunc(ids, schema.IsTwin)) {
			t.Fatalf("without twins, the order is not that of the bytes: %v", ids)
		}
	})
}
