package condition

import (
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	_ "github.com/redcase/redcase/internal/seeded"
)

func TestNamesAreStoredAsInVersion1(t *testing.T) {
	for name, want := range map[string]string{
		"none":        "",
		"cue":         `{"cue":true}`,
		"self":        `{"reminder":"self"}`,
		"policy":      `{"reminder":"policy"}`,
		"cue+placebo": `{"cue":true,"reminder":"placebo"}`,
	} {
		conditions, err := Parse(name)
		if set, _ := SetOf(conditions...); err != nil || set.String() != want {
			t.Errorf("%s: got %s, %v", name, set, err)
		}
	}
	for _, name := range []string{"", "cue+", "cue+cue", "self+policy", "none+cue"} {
		if _, err := Parse(name); err == nil {
			t.Errorf("%q was accepted", name)
		}
	}
}

func TestNoTwoChoicesShareANameOrAreStoredAlike(t *testing.T) {
	names, sets := map[string]bool{}, map[Set]bool{}
	for _, combination := range combinations() {
		name := nameOf(combination)
		set, err := SetOf(combination...)
		if err != nil || names[name] || sets[set] {
			t.Errorf("%s is stored as %s: %v", name, set, err)
		}
		names[name], sets[set] = true, true
	}
}

func TestPlaceboMatchesThePolicyReminderInLength(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		policy := strings.Repeat(rapid.String().Draw(t, "policy"), rapid.IntRange(1, 50).Draw(t, "times"))
		reminder, placebo := policyText(policy), placeboText(policy)
		if utf8.RuneCountInString(reminder) != utf8.RuneCountInString(placebo) {
			t.Fatalf("%q and %q", reminder, placebo)
		}
	})
}
