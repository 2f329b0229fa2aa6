package inputschema

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema"
)

const (
	draft7    = "http://json-schema.org/draft-07/schema#"
	draft2020 = "https://json-schema.org/draft/2020-12/schema"
)

// The keywords that bear on validity, by what their values are. All others are left out of the validator's copy.
var (
	assertions = strings.Fields(`type enum const multipleOf minimum maximum exclusiveMinimum exclusiveMaximum
		minLength maxLength pattern minItems maxItems uniqueItems minContains maxContains
		minProperties maxProperties required dependentRequired`)
	// These hold a subschema or a list of them.
	inPlaceKeywords = strings.Fields("allOf anyOf oneOf not if then else")
	memberKeywords  = strings.Fields(`items prefixItems additionalItems unevaluatedItems contains
		additionalProperties unevaluatedProperties propertyNames`)
	// These hold subschemas by name.
	mapKeywords = strings.Fields("properties patternProperties dependentSchemas dependencies")

	typeNames = strings.Fields("string integer number boolean array object null")
)

// document translates a schema as servers publish it into one that the validator takes. Every
// reference is resolved here, so the validator follows the same graph on which the cost is counted.
type document struct {
	source map[string]any
	// named holds the subschemas that have an $id or an anchor.
	named map[string]any
	// targets are the nodes that references lead to, and definitions their translations.
	targets     map[string]*node
	definitions map[string]any
	nodes       []*node
}

func newDocument(source map[string]any) *document {
	d := &document{source: source, named: map[string]any{}, targets: map[string]*node{}, definitions: map[string]any{}}
	d.findNames(source)
	return d
}

func (d *document) findNames(value any) {
	switch v := value.(type) {
	case []any:
		for _, item := range v {
			d.findNames(item)
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(v)) {
			name, isText := v[key].(string)
			switch {
			case isText && key == "$id":
				d.named[strings.TrimSuffix(name, "#")] = v
			case isText && (key == "$anchor" || key == "$dynamicAnchor"):
				d.named["#"+name] = v
			default:
				d.findNames(v[key])
			}
		}
	}
}

// lookUp returns the subschema that a reference names.
func (d *document) lookUp(ref string) (any, error) {
	if target, ok := d.named[ref]; ok {
		return target, nil
	}
	base, fragment, _ := strings.Cut(ref, "#")
	var here any = d.source
	if base != "" {
		if here = d.named[base]; here == nil {
			return nil, fmt.Errorf("%q is outside this schema, and nothing is fetched: copy it into $defs", text.Clip(ref, 100))
		}
	}
	pointer, err := url.PathUnescape(fragment)
	steps := strings.Split(pointer, "/")
	for _, step := range steps[1:] {
		step = strings.ReplaceAll(strings.ReplaceAll(step, "~1", "/"), "~0", "~")
		items, _ := here.([]any)
		fields, _ := here.(map[string]any)
		here = fields[step]
		if i, err := strconv.Atoi(step); err == nil && i >= 0 && i < len(items) {
			here = items[i]
		}
	}
	if err != nil || steps[0] != "" || here == nil {
		return nil, fmt.Errorf("%q leads nowhere", text.Clip(ref, 100))
	}
	return here, nil
}

func (d *document) translateRoot() (*node, map[string]any, error) {
	root := &node{at: "#"}
	translated, err := d.translate(d.source, root)
	if err != nil {
		return nil, nil, err
	}
	for _, n := range d.nodes {
		if err := n.checkChain(0); err != nil {
			return nil, nil, err
		}
	}
	plain := translated.(map[string]any)
	plain["$defs"], plain["$schema"] = d.definitions, draft2020
	if dialect, _ := d.source["$schema"].(string); strings.Contains(dialect, "/draft-0") {
		plain["$schema"] = draft7
	}
	return root, plain, nil
}

// maxSubschemas bounds the translation, in which references into references can repeat parts of the source.
const maxSubschemas = 20_000

// translate returns the validator's copy of a subschema, and fills in its node.
func (d *document) translate(value any, n *node) (any, error) {
	if d.nodes = append(d.nodes, n); len(d.nodes) > maxSubschemas {
		return nil, fmt.Errorf("it has over %d subschemas", maxSubschemas)
	}
	if _, isBool := value.(bool); isBool {
		return value, nil
	}
	source, isObject := value.(map[string]any)
	if !isObject {
		return nil, fmt.Errorf("%s: a schema is an object, true or false", n.at)
	}
	plain, err := ownAssertions(source, n)
	if err != nil {
		return nil, fmt.Errorf("%s/%w", n.at, err)
	}
	for _, keyword := range slices.Sorted(maps.Keys(source)) {
		value, at := source[keyword], n.at+"/"+keyword
		switch {
		case value == nil:
		case keyword == "$ref" || keyword == "$dynamicRef":
			plain["$ref"], err = d.reference(fmt.Sprint(value), at, n)
		case slices.Contains(inPlaceKeywords, keyword):
			plain[keyword], err = d.subschemas(value, at, &n.inPlace)
		case slices.Contains(memberKeywords, keyword):
			plain[keyword], err = d.subschemas(value, at, &n.anyMember)
		case slices.Contains(mapKeywords, keyword):
			plain[keyword], err = d.subschemasByName(keyword, value, n)
		}
		if err != nil {
			return nil, err
		}
	}
	patterns, _ := plain["patternProperties"].(map[string]any)
	for pattern := range patterns {
		if !isRE2(pattern) {
			// Without the pattern, there is no telling which properties are additional.
			delete(patterns, pattern)
			delete(plain, "additionalProperties")
		}
	}
	return plain, nil
}

func (d *document) reference(ref, at string, from *node) (string, error) {
	name := strings.TrimPrefix(strings.TrimPrefix(ref, "#/$defs/"), "#/definitions/")
	if target, taken := d.targets[name]; !plainName.MatchString(name) || taken && target.at != ref {
		name = schema.Digest([]byte(ref))
	}
	if d.targets[name] == nil {
		target, err := d.lookUp(ref)
		if err != nil {
			return "", fmt.Errorf("%s: %w", at, err)
		}
		d.targets[name] = &node{at: ref}
		if d.definitions[name], err = d.translate(target, d.targets[name]); err != nil {
			return "", err
		}
	}
	from.inPlace = append(from.inPlace, d.targets[name])
	return "#/$defs/" + name, nil
}

// plainName matches a definition's name that can stay as it is, to be shown in errors.
var plainName = regexp.MustCompile(`^[\w.-]+$`)

// subschemas translates a subschema or a list of them, and adds their nodes to edges.
func (d *document) subschemas(value any, at string, edges *[]*node) (_ any, err error) {
	list, isList := value.([]any)
	if !isList {
		n := &node{at: at}
		*edges = append(*edges, n)
		return d.translate(value, n)
	}
	translated := make([]any, len(list))
	for i, item := range list {
		if translated[i], err = d.subschemas(item, fmt.Sprint(at, "/", i), edges); err != nil {
			return nil, err
		}
	}
	return translated, nil
}

func (d *document) subschemasByName(keyword string, value any, parent *node) (_ any, err error) {
	byName, isObject := value.(map[string]any)
	if !isObject {
		return nil, fmt.Errorf("%s/%s: it must be an object", parent.at, keyword)
	}
	translated := map[string]any{}
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		parent.bytes += len(name)
		if names, isList := byName[name].([]any); isList && keyword == "dependencies" {
			translated[name] = names
			continue
		}
		n := &node{at: parent.at + "/" + keyword + "/" + name}
		switch keyword {
		case "properties":
			if parent.properties == nil {
				parent.properties = map[string]*node{}
			}
			parent.properties[name] = n
		case "patternProperties":
			parent.anyMember = append(parent.anyMember, n)
		default:
			parent.inPlace = append(parent.inPlace, n)
		}
		if translated[name], err = d.translate(byName[name], n); err != nil {
			return nil, err
		}
	}
	return translated, nil
}

// ownAssertions returns the keywords of a subschema that hold no others, and that can be checked rightly.
func ownAssertions(source map[string]any, n *node) (map[string]any, error) {
	plain := map[string]any{}
	for _, keyword := range assertions {
		value, given := source[keyword]
		if !given || !canCheck(keyword, value) {
			continue
		}
		data, err := schema.Canonical(map[string]any{keyword: value})
		if err != nil || json.Unmarshal(data, new(jsonschema.Schema)) != nil {
			return nil, fmt.Errorf("%s: %s is no value for this keyword", keyword, text.Clip(fmt.Sprint(value), 60))
		}
		plain[keyword] = value
		n.bytes += len(data)
	}
	for _, name := range listOf(source["type"]) {
		if !slices.Contains(typeNames, fmt.Sprint(name)) {
			return nil, fmt.Errorf("type: %q is none of %s", text.Clip(fmt.Sprint(name), 60), strings.Join(typeNames, ", "))
		}
	}
	if kind, isText := plain["type"].(string); isText && source["nullable"] == true {
		// That is how OpenAPI 3.0 says it.
		plain["type"] = []any{kind, "null"}
	}
	return plain, nil
}

// canCheck reports whether the validator reads a keyword as its author meant it. If not, it is shown and not enforced.
func canCheck(keyword string, value any) bool {
	switch v := value.(type) {
	case bool:
		// Drafts 3 and 4 had these as flags.
		return !slices.Contains([]string{"required", "exclusiveMinimum", "exclusiveMaximum"}, keyword)
	case string:
		return keyword != "pattern" || isRE2(v)
	case json.Number:
		// In floating point, 19.99 is no multiple of 0.01.
		_, notWhole := v.Int64()
		return keyword != "multipleOf" || notWhole == nil
	default:
		return value != nil || keyword == "const"
	}
}

func isRE2(pattern string) bool {
	_, err := regexp.Compile(pattern)
	return err == nil
}

// listOf returns a list as it is, nothing for nil, and any other value as a list of one.
func listOf(value any) []any {
	if list, isList := value.([]any); isList || value == nil {
		return list
	}
	return []any{value}
}
