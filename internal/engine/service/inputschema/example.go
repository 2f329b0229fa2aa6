package inputschema

import (
	"cmp"
	"encoding/json"
	"maps"
	"strings"
)

// Example returns the fewest and plainest arguments that fit a schema, or false if a simple guess does not fit.
func Example(source map[string]any) (map[string]any, bool) {
	compiled, err := Compile(source)
	if err != nil {
		return nil, false
	}
	const mostValues = 200
	g := guesser{document: newDocument(source), budget: mostValues}
	args, _ := g.guess(source, "object").(map[string]any)
	return args, args != nil && compiled.Validate(args) == nil
}

type guesser struct {
	*document
	budget int
}

// formatExamples make a guess believable. Formats are not enforced.
var formatExamples = map[string]string{
	"date": "2027-03-04", "date-time": "2027-03-04T09:00:00Z", "email": "kim@office.example",
	"uri": "https://office.example/", "uuid": "00000000-0000-4000-8000-000000000001",
}

// guess returns a value that may fit a subschema. It is of the usual type where the subschema names none.
func (g *guesser) guess(subschema any, usual string) any {
	source := g.firstBranch(subschema)
	if g.budget < 0 {
		return nil
	}
	for _, keyword := range []string{"enum", "examples"} {
		if choices := listOf(source[keyword]); len(choices) > 0 {
			return choices[0]
		}
	}
	for _, keyword := range []string{"const", "default", "minimum"} {
		if source[keyword] != nil {
			return source[keyword]
		}
	}
	switch append(ownTypes(source), usual)[0] {
	case "object":
		properties, _ := source["properties"].(map[string]any)
		fields := map[string]any{}
		for _, name := range listOf(source["required"]) {
			if name, isText := name.(string); isText {
				fields[name] = g.guess(properties[name], "string")
			}
		}
		return fields
	case "array":
		items := []any{}
		if source["minItems"] != nil {
			items = append(items, g.guess(source["items"], "string"))
		}
		return items
	case "integer", "number":
		return json.Number("1")
	case "boolean":
		return false
	case "null":
		return nil
	default:
		format, _ := source["format"].(string)
		return cmp.Or(formatExamples[strings.ToLower(format)], "main")
	}
}

// firstBranch returns a subschema's keywords, over those of its reference and of the first of its alternatives.
func (g *guesser) firstBranch(subschema any) map[string]any {
	source, _ := subschema.(map[string]any)
	joined := map[string]any{}
	if g.budget--; g.budget < 0 {
		return joined
	}
	if ref, isText := source["$ref"].(string); isText {
		target, _ := g.lookUp(ref) // It has been compiled.
		maps.Copy(joined, g.firstBranch(target))
	}
	for _, keyword := range []string{"allOf", "anyOf", "oneOf"} {
		if branches := listOf(source[keyword]); len(branches) > 0 {
			maps.Copy(joined, g.firstBranch(branches[0]))
		}
	}
	maps.Copy(joined, source)
	return joined
}
