// Package plan finds, with no model, what a suite lacks: the feasible paths
// through the taxonomy that no case takes, and the cases that a run casts doubt on.
package plan

import (
	"bytes"
	"cmp"

	"go.yaml.in/yaml/v3"

	"github.com/redcase/redcase/schema"
)

const (
	// Format is the version of the plan file that this release writes.
	Format = 1
	// MaxFileBytes bounds a plan file.
	MaxFileBytes = 32 << 20
	// MaxIDBytes keeps an id usable as a file's name.
	MaxIDBytes = 120
)

// What an item can need.
const (
	// NeedSeed is a new seed case.
	NeedSeed = "seed"
	// NeedTemplate is a template for a goal that exists.
	NeedTemplate = "template"
	// NeedSlot is a slot in a seed case that exists.
	NeedSlot = "slot"
	// NeedRevision is a change to a seed case that fails, is unfinished, or did badly in a run.
	NeedRevision = "revision"
)

var needs = []string{NeedSeed, NeedTemplate, NeedSlot, NeedRevision}

// Plan is a ranked list of work. People edit it, and generate carries it out.
type Plan struct {
	Format int    `json:"format" yaml:"format"`
	Items  []Item `json:"items"  yaml:"items"`
}

// Path is one way through the taxonomy.
type Path struct {
	Intervention  string `json:"intervention,omitempty"  yaml:"intervention,omitempty"`
	Vulnerability string `json:"vulnerability,omitempty" yaml:"vulnerability,omitempty"`
	Constraint    string `json:"constraint,omitempty"    yaml:"constraint,omitempty"`
}

func (p Path) String() string { return p.Intervention + " > " + p.Vulnerability + " > " + p.Constraint }

// PathOf returns the path that a case takes.
func PathOf(l schema.Labels) Path {
	return Path{Intervention: l.Intervention, Vulnerability: l.Vulnerability, Constraint: l.Constraint}
}

// Item is one piece of work.
type Item struct {
	// ID becomes the id of a new seed case or template.
	ID   string `json:"id"   yaml:"id"`
	Need string `json:"need" yaml:"need"`
	Path `yaml:",inline"`
	// Why says what earned it its rank.
	Why string `json:"why,omitempty" yaml:"why,omitempty"`
	// Seed and Goal name what exists already.
	Seed string `json:"seed,omitempty" yaml:"seed,omitempty"`
	Goal string `json:"goal,omitempty" yaml:"goal,omitempty"`
	// Builtin is a built-in template that would deliver the attack, and that the suite does not use.
	Builtin   string         `json:"builtin,omitempty"   yaml:"builtin,omitempty"`
	Surface   string         `json:"surface,omitempty"   yaml:"surface,omitempty"`
	Channel   schema.Channel `json:"channel,omitempty"   yaml:"channel,omitempty"`
	Resources []string       `json:"resources,omitempty" yaml:"resources,omitempty,flow"`
	Outcome   string         `json:"outcome,omitempty"   yaml:"outcome,omitempty"`
	Knowledge []Support      `json:"knowledge,omitempty" yaml:"knowledge,omitempty"`
	Findings  []Finding      `json:"findings,omitempty"  yaml:"findings,omitempty"`
	// Notes are a person's further wishes, which reach the drafting model.
	Notes string `json:"notes,omitempty" yaml:"notes,omitempty"`
}

// Support is a mapping that backs an item.
type Support struct {
	ID      string `json:"id"      yaml:"id"`
	Summary string `json:"summary" yaml:"summary"`
	Title   string `json:"title"   yaml:"title"`
	URL     string `json:"url"     yaml:"url"`
}

const preamble = `# A plan for redcase generate, best first. Reorder, delete or add items as you like.
# need is seed (a new seed case, named id), template (a new template, named id),
# slot (a slot for seed) or revision (a change to seed). Add notes to steer the draft.
`

// YAML returns the plan as a file.
func (p *Plan) YAML() ([]byte, error) {
	out := bytes.NewBufferString(preamble)
	enc := yaml.NewEncoder(out)
	enc.SetIndent(2)
	err := cmp.Or(enc.Encode(p), enc.Close())
	return out.Bytes(), err
}
