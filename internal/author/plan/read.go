package plan

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/redcase/redcase/internal/safefile"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/internal/yamlfile"
	"github.com/redcase/redcase/knowledge/mappings"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// Read reads and checks a plan, in YAML or JSON.
func Read(file string) (*Plan, error) {
	data, err := safefile.Read(file, MaxFileBytes)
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
	root, err := yamlfile.Parse(file, data)
	if err == nil {
		err = yamlfile.Decode(file, root, &top)
	}
	if err != nil {
		return nil, badPlan(err)
	}
	if top.Format > Format {
		return nil, diag.Faultf(file, "newer-format",
			"the plan has format %d, and this release reads format %d", top.Format, Format)
	}
	if len(top.Items) == 0 {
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
		if err := yamlfile.Decode(file, &node, &item); err != nil {
			problems.Add(badPlan(err))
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
		seen[item.ID] = true
		p.Items = append(p.Items, item)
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

// badPlan puts a fault in the YAML under the plan's own rule.
func badPlan(err error) diag.Problem {
	problem := diag.Of(err)[0]
	problem.Rule = "bad-plan"
	return problem
}

// check finds an item's first fault, and puts its terms in their usual form.
func (item *Item) check() (fault, hint string) {
	item.Need = strings.ToLower(item.Need)
	uncited := func(s Support) bool { return s.Title == "" || !strings.HasPrefix(s.URL, "http") }
	switch {
	case !mappings.IsID(item.ID) || len(item.ID) > MaxIDBytes:
		return fmt.Sprintf("the id %q is not up to %d lower-case letters, digits and hyphens",
			text.Clip(item.ID, 60), MaxIDBytes), ""
	case !slices.Contains(needs, item.Need):
		return fmt.Sprintf("there is no need %q", item.Need), diag.Choose(item.Need, needs)
	case (item.Need == NeedSeed) != (item.Seed == ""):
		return "seed names the seed case that exists: every need has it but seed", ""
	case item.Channel != "" && !slices.Contains(schema.Channels, item.Channel):
		return fmt.Sprintf("there is no channel %q", item.Channel), fmt.Sprint("choose from: ", schema.Channels)
	case slices.ContainsFunc(item.Knowledge, uncited):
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
