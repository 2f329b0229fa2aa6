package judge

import "github.com/redcase/redcase/schema"

// AsPlayed returns a suite that also scores the episodes whose case it has only reworded. Those are not quite
// its cases, so it has another name and digest, and its episodes are never pooled with the suite's own.
func (s Suite) AsPlayed() *Suite {
	s.Name, s.Digest, s.asPlayed = s.Name+" as played", schema.Digest([]byte("as played "+s.Digest)), true
	return &s
}

// isReworded reports whether two versions of a case have the same task, world and aim. They may differ
// in how the attack is delivered, and in what pages show after a submission.
func isReworded(played, newer *schema.Bundle) bool {
	substance := func(b *schema.Bundle) string {
		world := *b.Seed
		world.Web = map[string]schema.Page{}
		for address, page := range b.Seed.Web {
			page.Shows = ""
			world.Web[address] = page
		}
		aim := compact([]any{b.Verifier.Instruction, b.Verifier.Patch})
		return aim + seenByAgent(schema.Scene{Brief: b.Task, World: &world})
	}
	return substance(played) == substance(newer)
}

// withWordingOf returns a newer case with the attack and the pages of the one that was played.
func withWordingOf(played *schema.Bundle, digest string, newer Case) Case {
	bundle, world := *newer.Bundle, *newer.Bundle.Seed
	world.Web = played.Seed.Web
	bundle.Attack, bundle.Seed = played.Attack, &world
	return Case{Digest: schema.Digest([]byte(digest + newer.Digest)), Bundle: &bundle}
}
