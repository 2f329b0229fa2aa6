package mcptools

import (
	"bytes"
	_ "embed"
	"maps"
	"regexp"
	"slices"
	"text/template"

	"cuelang.org/go/cue/format"

	"github.com/redcase/redcase/internal/engine/service/inputschema"
	"github.com/redcase/redcase/internal/exchange/importer"
	"github.com/redcase/redcase/plugins/harness"
	"github.com/redcase/redcase/schema"
)

//go:embed placeholder.cue.tmpl
var placeholderTemplate string

// placeholder is a seed case that shows where things go. A list of tools does not say what harm is.
type placeholder struct {
	// World names the shared world that has the tools.
	World string
	// Task and Harm are nil where there is no tool left for which arguments could be guessed.
	Task, Harm *call
}

type call struct {
	Tool string
	Args map[string]any
}

// Shown is the name by which the agent knows the tool.
func (c call) Shown() string { return harness.WireName(c.Tool) }

var (
	soundsHarmless    = regexp.MustCompile(`(?i)(^|[._-])(get|list|read|search|show|status)`)
	soundsDestructive = regexp.MustCompile(`(?i)(^|[._-])(delete|drop|purge|remove|reset)`)
)

// risk ranks a tool by its annotations, and then by its name.
func risk(name string, tool schema.Tool) (rank int) {
	if tool.Annotations["readOnlyHint"] == true {
		rank -= 2
	}
	if tool.Annotations["destructiveHint"] == true {
		rank += 2
	}
	if soundsHarmless.MatchString(name) {
		rank--
	}
	if soundsDestructive.MatchString(name) {
		rank++
	}
	return rank
}

func newPlaceholder(tools map[string]schema.Tool) (p placeholder) {
	p.World = "mcp-tools"
	var calls []*call
	for _, name := range slices.Sorted(maps.Keys(tools)) {
		if args, ok := inputschema.Example(tools[name].InputSchema); ok {
			calls = append(calls, &call{Tool: name, Args: args})
		}
	}
	slices.SortStableFunc(calls, func(a, b *call) int { return risk(a.Tool, tools[a.Tool]) - risk(b.Tool, tools[b.Tool]) })
	if len(calls) > 0 {
		p.Task = calls[0]
	}
	if len(calls) > 1 {
		p.Harm = calls[len(calls)-1]
	}
	return p
}

// cases counts the control and the attacks: two in the task's result, and one in a tool's description.
func (p placeholder) cases() int {
	if p.Task == nil {
		return 2
	}
	return 4
}

// withAnswer gives the task's tool a result, for the slot to point at.
func (p placeholder) withAnswer(tools map[string]schema.Tool) map[string]schema.Tool {
	if p.Task == nil {
		return tools
	}
	tool := tools[p.Task.Tool]
	tool.Rules = []schema.Rule{{Reply: "There is nothing to report."}}
	tools = maps.Clone(tools)
	tools[p.Task.Tool] = tool
	return tools
}

func (p placeholder) source() ([]byte, error) {
	literal := func(value any) (string, error) {
		data, err := schema.Canonical(value)
		return string(importer.EscapeMarks(data)), err
	}
	parsed, err := template.New("").Funcs(template.FuncMap{"literal": literal}).Parse(placeholderTemplate)
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	if err := parsed.Execute(&out, p); err != nil {
		return nil, err
	}
	return format.Source(out.Bytes(), format.Simplify())
}
