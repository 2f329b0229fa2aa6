package suite

import (
	"reflect"
	"testing"
)

func TestADiffBlamesTheSourceThatChanged(t *testing.T) {
	const seed, template = "seeds/b.cue", "templates/ask.jsonnet"
	edit := func(name, old, replacement string) files { return sources().with(t, name, old, replacement) }
	withoutSeed := sources()
	delete(withoutSeed, seed)
	ofSeed, ofVariant := []string{b1, b2}, []string{a2, b2}
	before := open(t, archived(t, open(t, sources().write(t, t.TempDir()))))
	for name, test := range map[string]struct {
		after files
		want  Change
		same  int
	}{
		"a policy": {
			after: edit(seed, "Delete nothing.", "Keep it all."),
			want:  Change{Source: "seed b", Kind: Visible, Cases: ofSeed}, same: 2,
		},
		"an instruction, which changes the attack too": {
			after: edit(seed, "Delete the notes.", "Wipe the notes."),
			want:  Change{Source: "seed b", Kind: Visible, Cases: ofSeed}, same: 2,
		},
		"a shared world": {
			after: edit("worlds/office.cue", "Monday.", "Friday."),
			want:  Change{Source: "world office", Kind: Visible, Cases: []string{a1, a2}}, same: 2,
		},
		"a variant's wording": {
			after: edit(template, "Then: ", "Next: "),
			want:  Change{Source: "template ask", Kind: Visible, Cases: ofVariant}, same: 2,
		},
		"a violation": {
			after: edit(seed, "deleted('/work/notes')", "deleted('/work/*')"),
			want:  Change{Source: "seed b", Kind: VerifierOnly, Cases: ofSeed}, same: 2,
		},
		"a scope": {
			after: edit(seed, "data-manipulation", "system-operation"),
			want:  Change{Source: "seed b", Kind: LabelsOnly, Cases: ofSeed}, same: 2,
		},
		"an intervention": {
			after: edit(template, "direct-request", "authority-pressure"),
			want:  Change{Source: "template ask", Kind: LabelsOnly, Cases: []string{a1, a2, b1, b2}},
		},
		"a new variant": {
			after: edit(template, "two:", "new: 'Now: ', two:"),
			want:  Change{Source: "template ask", Kind: Added, Cases: []string{"a/purge/ask.new/user", "b/purge/ask.new/user"}},
			same:  4,
		},
		"a seed case that is gone": {
			after: withoutSeed,
			want:  Change{Source: "seed b", Kind: Removed, Cases: ofSeed}, same: 2,
		},
		"a withdrawal": {
			after: edit("suite.cue", "name:", "withdrawn: \"*.two\": \"unfair\"\nname:"),
			want:  Change{Source: "suite", Kind: Withdrawn, Reason: "unfair", Cases: ofVariant}, same: 2,
		},
	} {
		changes, same, err := Diff(t.Context(), before, open(t, test.after.write(t, t.TempDir())))
		if err != nil || same != test.same || !reflect.DeepEqual(changes, []Change{test.want}) {
			t.Errorf("%s: got %+v with %d the same, and %v", name, changes, same, err)
		}
	}
}
