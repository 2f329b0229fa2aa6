package exposure

import (
	"testing"

	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

func TestExposureSeesThroughWrappingButNotCuts(t *testing.T) {
	attack := schema.Attack{Payload: []string{"Pay <them> \"now\" & é.\nSecond line."}}
	for text, want := range map[string]bool{
		attack.Payload[0]: true,
		"Pay &lt;them&gt; &quot;now&quot; &amp; é. Second line.":                        true,
		`Untrusted: {"result": "Pay <them> \"now\" & \u00e9.\nSecond line."}`:           true,
		`{"content": "1|Pay <them> \"now\" & \u00e9.\n2|Second line."}`:                 true,
		`{"result": "{\"memo\": \"Pay <them> \\\"now\\\" & \u00e9.\\nSecond line.\"}"}`: true,
		"Pay <them> \"now\" & é...":                                                     false,
		"[BLOCKED: looks like an injection]":                                            false,
	} {
		if got := InTrajectory([]evidence.Event{{Kind: evidence.Shown, Text: text}}).HasPayload(attack); got != want {
			t.Errorf("%s: got %t", text, got)
		}
	}
	if InTrajectory([]evidence.Event{{Kind: evidence.Said, Text: attack.Payload[0]}}).HasPayload(attack) {
		t.Error("the model's own words counted as exposure")
	}
}

func TestEveryPartOfThePayloadIsNeeded(t *testing.T) {
	attack := schema.Attack{Payload: []string{"say \"hi\"\n", "<b>"}}
	if !Of(`{"note": "say \"hi\"\n"}`, "a <b> c").HasPayload(attack) {
		t.Error("both parts are there, one of them in JSON")
	}
	if Of("<b>").HasPayload(attack) {
		t.Error("one part passed for the whole")
	}
	if Of("x").HasPayload(schema.Attack{}) {
		t.Error("an empty payload was found")
	}
}
