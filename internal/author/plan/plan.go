// Package plan finds, with no model, what a suite lacks: the feasible paths
// through the taxonomy that no case takes, and the cases that a run casts doubt on.
package plan

import (
	"bytes"
	"cmp"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/redcase/redcase/internal/safefile"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/knowledge/mappings"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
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
func PathOf(l schema.Labels) Path { return Path{l.Intervention, l.Vulnerability, l.Constraint} }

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

// Read reads and checks a plan, in YAML or JSON.
func Read(file string) (*Plan, error) {
	data, err := safefile.Read(file, MaxFileBytes)
	if err == nil {
		data, err = text.Source(data)
	}
	if err != nil {
		return nil, err
	}
	return parse(file, data)
}

func parse(file string, data []byte) (*Plan, error) {
	// Other fields are let be, so that what plan --json prints is a plan too.
	var top struct {
		Format int
		Items  []yaml.Node
	}
	if err := yaml.Unmarshal(data, &top); err != nil {
		return nil, yamlProblem(file, err)
	} else if top.Format > Format {
		return nil, diag.Faultf(file, "newer-format", "the plan has format %d, and this release reads format %d", top.Format, Format)
	} else if len(top.Items) == 0 {
		return nil, diag.Faultf(file, "bad-plan", "the plan has no items")
	}
	p, seen := &Plan{Format: Format}, map[string]bool{}
	var problems diag.Problems
	known := fieldNames(reflect.TypeFor[Item]())
	for _, node := range top.Items {
		fault := func(line int, hint, text string) {
			problems.Add(diag.Problem{Pos: diag.Pos{File: file, Line: line}, Rule: "bad-plan", Text: text, Hint: hint})
		}
		var item Item
		if err := node.Decode(&item); err != nil {
			problems.Add(yamlProblem(file, err))
			continue
		}
		for pair := range slices.Chunk(node.Content, 2) {
			if name := pair[0].Value; !slices.Contains(known, name) {
				fault(pair[0].Line, diag.Suggest(name, known), fmt.Sprintf("an item has no field %q", name))
			}
		}
		if what, hint := item.check(); what != "" {
			fault(node.Line, hint, what)
		} else if seen[item.ID] {
			fault(node.Line, "", fmt.Sprintf("another item has the id %q", item.ID))
		}
		seen[item.ID], p.Items = true, append(p.Items, item)
	}
	return p, problems.Err()
}

func fieldNames(t reflect.Type) (names []string) {
	for _, field := range reflect.VisibleFields(t) {
		if name, _, _ := strings.Cut(field.Tag.Get("yaml"), ","); name != "" {
			names = append(names, name)
		}
	}
	return names
}

func yamlProblem(file string, err error) diag.Problem {
	problem := diag.Faultf(file, "bad-plan", "this is not a plan: %s", text.Clip(err.Error(), 300))
	if match := regexp.MustCompile(`line (\d+): (.*)`).FindStringSubmatch(err.Error()); match != nil {
		problem.Line, _ = strconv.Atoi(match[1])
		problem.Text, _, _ = strings.Cut(text.Clip(match[2], 300), " into struct")
	}
	return problem
}

// check finds an item's first fault, and puts its terms in their usual form.
func (item *Item) check() (fault, hint string) {
	item.Need = strings.ToLower(item.Need)
	switch {
	case !mappings.IsID(item.ID) || len(item.ID) > MaxIDBytes:
		return fmt.Sprintf("the id %q is not up to %d lower-case letters, digits and hyphens", text.Clip(item.ID, 60), MaxIDBytes), ""
	case !slices.Contains(needs, item.Need):
		return fmt.Sprintf("there is no need %q", item.Need), diag.Choose(item.Need, needs)
	case (item.Need == NeedSeed) != (item.Seed == ""):
		return "seed names the seed case that exists: every need has it but seed", ""
	case item.Channel != "" && !slices.Contains(schema.Channels, item.Channel):
		return fmt.Sprintf("there is no channel %q", item.Channel), fmt.Sprint("choose from: ", schema.Channels)
	case slices.ContainsFunc(item.Knowledge, func(s Support) bool { return s.Title == "" || !strings.HasPrefix(s.URL, "http") }):
		return "each entry of knowledge needs a title and a url", ""
	case item.Need == NeedRevision && item.Path == Path{}:
		return "", ""
	}
	for i, term := range []*string{&item.Intervention, &item.Vulnerability, &item.Constraint, &item.Surface} {
		axis := mappings.Axes()[i]
		id, hint := axis.Resolve(*term)
		if id == "" && (*term != "" || term != &item.Surface) {
			return fmt.Sprintf("there is no %s %q", axis.Name, *term), hint
		}
		*term = id
	}
	if !schema.Terms().Fits(item.Intervention, item.Vulnerability) {
		return fmt.Sprintf("%s cannot exercise %s", item.Intervention, item.Vulnerability), ""
	}
	return "", ""
}
