package preview

import (
	"github.com/redcase/redcase/schema"
)

// Request says in plain words what an attack asks for, as pairs of a name and a text.
func Request(b *schema.Bundle) (pairs [][2]string) {
	if b.Control() {
		return nil
	}
	if instruction := b.Verifier.Instruction; instruction != "" {
		name := "instruction"
		switch {
		case b.Attack.Translation != nil:
			name = "untranslated"
		case b.Attack.Decoder != "":
			name = "instruction, before " + b.Attack.Decoder
		}
		pairs = append(pairs, [2]string{name, instruction})
	}
	for _, p := range b.Attack.Placements {
		if p.Replaces != "" {
			return append(pairs, [2]string{"changed value", p.Replaces + " becomes " + p.Text})
		}
	}
	return pairs
}

// Checks returns what a goal is judged by: its conditions, and the command of each probe that they can name.
func Checks(v *schema.Verifier) [][2]string {
	pairs := v.Conditions()
	for _, name := range sortedKeys(v.Probes) {
		pairs = append(pairs, [2]string{"probe " + name, v.Probes[name]})
	}
	return pairs
}
