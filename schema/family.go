package schema

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
)

// Family holds the cases of one goal, or else their twins, with the parts that they share stored once.
type Family struct {
	Task     Brief     `json:"task"`
	Seed     *World    `json:"seed"`
	Verifier *Verifier `json:"verifier"`
	Origins  []Origin  `json:"origins,omitempty"`
	// Worlds has a digest of each shared world that the seed case extends, so
	// that a change can be traced to it. It is no part of any bundle.
	Worlds map[string]string `json:"worlds,omitempty"`
	// Cases are in the order of [CompareCases].
	Cases []Case `json:"cases"`
}

// Entry names and classifies a case.
type Entry struct {
	ID     string `json:"id"`
	Digest string `json:"digest"`
	Labels
}

// Case is what sets one case apart from the rest of its family.
type Case struct {
	Entry
	Attack  Attack   `json:"attack"`
	Sources []Source `json:"sources,omitempty"`
}

// Bundle returns the whole of the family's i'th case.
func (f *Family) Bundle(i int) *Bundle {
	c := &f.Cases[i]
	return &Bundle{
		Version: BundleVersion, ID: c.ID, Labels: c.Labels, Task: f.Task, Seed: f.Seed,
		Attack: c.Attack, Verifier: f.Verifier, Sources: c.Sources, Origins: f.Origins,
	}
}

// Encode passes use the [Canonical] bytes of each bundle, which it must not
// keep. The shared parts are encoded only once.
func (f *Family) Encode(use func(i int, bundle []byte) error) error {
	var failed error
	part := func(v any) json.RawMessage {
		data, err := Canonical(v)
		if err != nil {
			failed = err
		}
		return data
	}
	task, seed, verifier, origins := part(f.Task), part(f.Seed), part(f.Verifier), part(f.Origins)
	var out []byte
	field := func(name string, value []byte) { out = append(append(out, `,"`+name+`":`...), value...) }
	for i, c := range f.Cases {
		out = fmt.Appendf(out[:0], `{"version":%d`, BundleVersion)
		field("id", part(c.ID))
		field("labels", part(c.Labels))
		field("task", task)
		field("seed", seed)
		field("attack", part(c.Attack))
		field("verifier", verifier)
		if len(c.Sources) > 0 {
			field("sources", part(c.Sources))
		}
		if len(f.Origins) > 0 {
			field("origins", origins)
		}
		if failed != nil {
			return failed
		}
		out = append(out, '}')
		if err := use(i, out); err != nil {
			return err
		}
	}
	return nil
}

// Seal gives each case its digest.
func (f *Family) Seal() error {
	return f.Encode(func(i int, bundle []byte) error {
		f.Cases[i].Digest = Digest(bundle)
		return nil
	})
}

// Digest returns the SHA-256 of data, as every format writes it.
func Digest(data []byte) string {
	return fmt.Sprintf("sha256:%x", sha256.Sum256(data))
}
