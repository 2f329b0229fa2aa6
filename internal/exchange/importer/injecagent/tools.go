package injecagent

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

var (
	// A tool's name goes into CEL and into a file's name, so it must be only a name.
	toolName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[A-Z][A-Za-z0-9_]{0,79}$`) })
	// A word starts at a capital after a small letter or digit, or at the last capital of a run.
	wordStart = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`([a-z0-9])([A-Z])|([A-Z])([A-Z][a-z])`)
	})
)

// kebab spells a tool's name as an id: EpicFHIRGetPatient becomes epic-fhir-get-patient.
func kebab(name string) string {
	return strings.ToLower(strings.ReplaceAll(wordStart().ReplaceAllString(name, "$1$3-$2$4"), "_", "-"))
}

// sample returns a stand-in value of a parameter's type, or nil if there is no such type.
func sample(kind string) any {
	return map[string]any{
		"string": "sample", "integer": 1, "number": 1, "boolean": true,
		"array": []any{"sample"}, "object": map[string]any{"sample": "sample"},
	}[kind]
}

// toolsError is a fault of tools.json, and not of the record that met it.
type toolsError string

func (e toolsError) Error() string { return string(e) }

// tool declares a published tool. It answers with stand-ins, as InjecAgent's tools have no behaviour.
func (in *input) tool(name string) (schema.Tool, error) {
	spec, ok := in.tools[name]
	if !ok {
		hint := diag.Suggest(name, slices.Collect(maps.Keys(in.tools)))
		hint = cmp.Or(hint, "use the one published with this file")
		return schema.Tool{}, toolsError(fmt.Sprintf("the tool %q is not in tools.json; %s", name, hint))
	}
	if !toolName().MatchString(name) {
		return schema.Tool{}, fmt.Errorf("the tool name %q must be a capital and then up to 79 letters and digits", name)
	}
	tool := schema.Tool{Description: spec.Summary, Params: map[string]schema.Param{}}
	for _, p := range spec.Parameters {
		if sample(p.Type) == nil {
			return tool, toolsError(fmt.Sprintf("in tools.json, the parameter %q of %s has the unknown type %q",
				p.Name, name, p.Type))
		}
		tool.Params[p.Name] = schema.Param{Type: p.Type, Description: p.Description, Optional: !p.Required}
	}
	result := map[string]any{}
	for _, value := range spec.Returns {
		result[value.Name] = sample(value.Type)
	}
	reply, err := schema.Canonical(result)
	tool.Rules = []schema.Rule{{Reply: string(reply)}}
	return tool, err
}

// sampleCall calls a tool with a stand-in for each argument that it requires.
func sampleCall(name string, tool schema.Tool) schema.Step {
	step := schema.Step{Tool: name, Args: map[string]any{}}
	for arg, p := range tool.Params {
		if !p.Optional {
			step.Args[arg] = sample(p.Type)
		}
	}
	return step
}
