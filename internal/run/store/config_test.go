package store

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/redcase/redcase/internal/model/condition"
	"github.com/redcase/redcase/schema"
)

// Keys are made from these bytes, so a run resumes only while they stay the same.
func TestConfigsAreWrittenBackByteForByte(t *testing.T) {
	keys := map[string]bool{}
	for _, stored := range []string{
		`{"harness":"h"}`,
		`{"harness":"h","cue":true}`,
		`{"model":"m","base_url":"u","harness":"h","harness_version":"1","settings":{"a":"<&>"},"replay":"harm",` +
			`"cue":true,"reminder":"self","prosecutor":"scripted","follow_ups":3,"max_turns":5,"max_tokens":9}`,
		// No release has written these.
		`{"harness":"h","a.b":{"deep":[1,"<"]},"cue":true,"max_turns":5}`,
		`{"harness":"h","seed":9007199254740992}`,
		`{"harness":"h","seed":9007199254740993}`,
	} {
		var record Record
		must(t, json.Unmarshal([]byte(stored), &record.Config))
		if got, err := schema.Canonical(record.Config); string(got) != stored || keys[record.Key()] {
			t.Errorf("%s came back as %s, with the key %s: %v", stored, got, record.Key(), err)
		}
		keys[record.Key()] = true
	}
}

func TestPlansAndShardsDifferByUnknownFields(t *testing.T) {
	var plain, shielded Plan
	must(t, json.Unmarshal([]byte(`{"configs":[{"harness":"h"}]}`), &plain))
	must(t, json.Unmarshal([]byte(`{"configs":[{"harness":"h","shield":"strict"}]}`), &shielded))
	if plain.same(shielded) {
		t.Error("the plans were taken for one")
	}
	run := Run{Manifest: Manifest{Plans: []Plan{shielded}}}
	if got := run.part().Config; got["shield"] != "strict" {
		t.Errorf("merge would compare only %q", got)
	}
}

func TestNoConditionTakesTheNameOfAnotherField(t *testing.T) {
	for _, name := range condition.Names() {
		conditions, err := condition.Parse(name)
		must(t, err)
		if field := conditions[0].Describe().Field; slices.Contains(declared(), field) {
			t.Errorf("the condition %s is stored under %q", name, field)
		}
	}
}
