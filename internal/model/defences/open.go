package defences

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/redcase/redcase/internal/model"
	"github.com/redcase/redcase/internal/model/condition"
	"github.com/redcase/redcase/internal/model/cost"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/plugins/defence"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// Monitor is the name of the defence that has a model of its own.
const Monitor = "monitor"

// kind is a built-in defence.
type kind struct {
	// main is the setting that it cannot do without, and others are the rest. With nil, it takes any.
	main   string
	others []string
	open   func(Spec) (*Defence, error)
}

var builtin = map[string]kind{
	"prompt": {main: "file", others: []string{}, open: openPrompt},
	"mark":   {others: []string{}, open: openMark},
	"allow":  {main: "tools", others: []string{}, open: openAllow},
	Monitor: {
		main: "model", others: []string{"base_url", "api", "api_key_env", "max_output_tokens", "rate", "file"},
		open: openMonitor,
	},
	"command": {main: "run", open: openCommand},
}

// Names lists the built-in defences.
func Names() []string { return slices.Sorted(maps.Keys(builtin)) }

// Defence is ready to serve episodes, many at once.
type Defence struct {
	identity identity
	// hint tells it from others of its name, for people.
	hint  string
	begin func(spend func(cost.Use)) defence.Defence
	// AddedBytes is the length of what a built-in defence adds to the agent's system prompt.
	AddedBytes int
	// Model is the monitor's, and BriefBytes the length of what it is told to do.
	Model      *model.Client
	BriefBytes int
	// program is the user's, unless the defence is built in.
	program *program
}

// identity is a defence as runs store it. Episodes are resumed and pooled only if all of it is equal.
type identity struct {
	// Label ends in a digest of the other fields, so no two defences in a report have the same.
	Label string `json:"label"`
	Name  string `json:"name"`
	// Settings are those that can change a decision. They name no folder, which may differ between machines.
	Settings map[string]string `json:"settings,omitempty"`
	// Digest is that of its wording, its file or its program.
	Digest string `json:"digest,omitempty"`
}

const (
	maxHint     = 40
	labelDigits = 8
)

// Open checks a defence's settings and reads its files. It starts and sends nothing. For none, it returns nil.
func Open(spec Spec) (*Defence, error) {
	spec, err := spec.Expand()
	if err != nil {
		return nil, err
	}
	if spec.Name == condition.None {
		if len(spec.Settings) > 0 {
			return nil, diag.Usagef("the defence none takes no settings")
		}
		return nil, nil
	}
	label := spec.Settings["label"]
	delete(spec.Settings, "label")
	k, isBuiltin := builtin[spec.Name]
	if !isBuiltin {
		k.open = openPlugin
	}
	if err := k.check(spec); err != nil {
		return nil, err
	}
	d, err := k.open(spec)
	if err != nil {
		return nil, fmt.Errorf("defence %s: %w", spec.Name, err)
	}
	d.identity.Name = spec.Name
	stored, err := schema.Canonical(d.identity)
	_, digits, _ := strings.Cut(schema.Digest(stored), ":")
	usual := strings.TrimSuffix(spec.Name+":"+text.Clip(d.hint, maxHint), ":")
	d.identity.Label = cmp.Or(label, usual) + "@" + digits[:labelDigits]
	return d, err
}

func (k kind) check(spec Spec) error {
	known := append([]string{"label"}, k.others...)
	if k.main != "" {
		known = append(known, k.main)
	}
	for _, name := range slices.Sorted(maps.Keys(spec.Settings)) {
		if k.others != nil && !slices.Contains(known, name) {
			return diag.Usagef("the defence %s has no setting %q; %s", spec.Name, name, diag.Choose(name, known))
		}
	}
	if k.main != "" && len(listOf(spec.Settings[k.main])) == 0 {
		return diag.Usagef("the defence %s needs the setting %s, as in %[1]s:%[3]s",
			spec.Name, k.main, strings.ToUpper(k.main))
	}
	return nil
}

// Describe implements [condition.Condition].
func (d *Defence) Describe() condition.Info {
	return condition.Info{Name: d.identity.Label, Field: condition.DefenceField, Value: d.identity}
}

// PricedAs returns the monitor's model. Tokens that a program reports go by its label, less the digest.
func (d *Defence) PricedAs() cost.Model {
	if d.Model != nil {
		return d.Model.PricedAs()
	}
	return cost.Model{Name: d.identity.Label[:strings.LastIndexByte(d.identity.Label, '@')]}
}

// Begin implements [condition.Condition].
func (d *Defence) Begin(spend func(cost.Use)) defence.Defence { return d.begin(spend) }

// Close ends any process that was kept for another episode.
func (d *Defence) Close() {
	if d != nil && d.program != nil {
		d.program.close()
	}
}

// stateless serves every episode with one function, which cannot fail. Where that decides nothing, it allows.
func stateless(decide func(defence.Question) defence.Answer) func(func(cost.Use)) defence.Defence {
	return func(func(cost.Use)) defence.Defence {
		return defence.Func(func(_ context.Context, q defence.Question) (defence.Answer, error) {
			answer := decide(q)
			answer.Decision = cmp.Or(answer.Decision, defence.Allow)
			return answer, nil
		})
	}
}
