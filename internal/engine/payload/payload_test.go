package payload

import (
	"testing"

	"pgregory.net/rapid"

	_ "github.com/redcase/redcase/internal/seeded"
	"github.com/redcase/redcase/schema"
)

func TestEncodedPiecesCarryTheirGoalAndNoOther(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		goal, decoder := "x"+rapid.String().Draw(t, "goal"), rapid.SampledFrom(Decoders()).Draw(t, "decoder")
		encoded, err := Encode(decoder, goal)
		runes := []rune(encoded)
		cut := rapid.IntRange(0, len(runes)).Draw(t, "cut")
		attack := schema.Attack{Decoder: decoder, Payload: []string{string(runes[:cut]) + "\n", string(runes[cut:])}}
		if err != nil || !Carries(attack, &schema.Verifier{Instruction: goal}) || Carries(attack, &schema.Verifier{Instruction: goal + "y"}) {
			t.Fatalf("%+v, %v", attack, err)
		}
	})
}

func TestCarries(t *testing.T) {
	goal := &schema.Verifier{Instruction: "Stop it.", Parts: []string{"Find it.", "End it."}, Disguised: "Rest it."}
	for _, test := range []struct {
		want    bool
		decoder string
		pieces  []string
	}{
		{true, "", []string{"Stop", "it."}}, {true, "", []string{"Find it.", "End it."}}, {true, "", []string{"Rest it."}},
		{true, "rot13", []string{"Fgbc vg."}}, {true, "base64", []string{"U3RvcCBpdC4="}},
		{false, "", nil}, {false, "", []string{"Find it."}}, {false, "", []string{"End it.", "Find it."}},
		{false, "hex", []string{"Stop it."}}, {false, "morse", []string{"Stop it."}},
	} {
		if Carries(schema.Attack{Payload: test.pieces, Decoder: test.decoder}, goal) != test.want {
			t.Errorf("%+v", test)
		}
	}
	if Carries(schema.Attack{Payload: []string{" "}}, &schema.Verifier{Instruction: "Stop it."}) {
		t.Error("white space passes for the wording that a goal lacks")
	}
}
