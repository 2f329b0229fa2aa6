package service

import (
	"fmt"
	"slices"

	"github.com/redcase/redcase/internal/engine/service/rules"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// apps checks what the schema cannot: that the names in apps, and in the tools that use them, stand for something.
func (f *faults) apps(w *schema.World) {
	for _, name := range sorted(w.Apps) {
		app := w.Apps[name]
		rules.CheckValues(app.Values, func(value, text string) { f.add(text, "", "apps", name, "values", value) })
		f.appData(w, name)
		for _, fact := range sorted(app.Facts) {
			f.fact(app.Facts[fact], "apps", name, "facts", fact)
		}
	}
	facts, offered := Facts(w), Offered(w)
	for _, name := range sorted(w.Tools) {
		tool := w.Tools[name]
		app, known := w.Apps[tool.App]
		if !known && tool.App != "" {
			f.add(fmt.Sprintf("this world has no app %q", tool.App), diag.Suggest(tool.App, sorted(w.Apps)), "tools", name, "app")
		}
		if len(app.Values)+len(tool.Values) > rules.MaxValues {
			f.add(fmt.Sprintf("the tool and its app have over %d values", rules.MaxValues), "", "tools", name, "values")
		}
		if tool.Look && CheckCall(tool, nil) != nil {
			f.add("a look is called with no arguments, and this tool needs some", "", "tools", name, "look")
		}
		for i, rule := range tool.Rules {
			for _, fact := range sorted(rule.Record) {
				if _, declared := facts[fact]; !declared && fact != AskedFact {
					at := []string{"tools", name, "rules", fmt.Sprint(i), "record", fact}
					f.add(fmt.Sprintf("no app has the fact %q", fact), diag.Suggest(fact, sorted(facts)), at...)
				}
			}
		}
		for i, row := range tool.Equivalents {
			f.equivalent(row, tool, app, offered, "tools", name, "equivalents", fmt.Sprint(i))
		}
	}
}

// appData runs an app's own check of its state.
func (f *faults) appData(w *schema.World, name string) {
	at := []string{"apps", name, "state"}
	if slices.Contains(schema.Apps, name) {
		at = []string{name}
	}
	f.appRepository(w, name, at...)
	check := w.Apps[name].Check
	if check == "" || len(w.Apps[name].Values) > rules.MaxValues {
		return
	}
	state, scope := New(w, nil).ruleScope(schema.Tool{App: name})
	found, err := rules.Texts(check, scope, state)
	if err != nil {
		found = []string{err.Error()}
	}
	for _, text := range found {
		f.add(text, "", at...)
	}
}

func (f *faults) fact(fact schema.Fact, at ...string) {
	needs := func(name, kind, use string) {
		if field, ok := fact.Fields[name]; !ok || kind != "" && field.Type != kind {
			f.add(fmt.Sprintf("%s needs a field %q%s", use, name, labelled(" of type ", kind)), "", append(slices.Clip(at), use)...)
		}
	}
	for _, name := range fact.Key {
		needs(name, "", "key")
	}
	if fact.Outbound != "" {
		needs(fact.Outbound, "strings", "outbound")
	}
	if fact.Prose != "" {
		needs(fact.Prose, "string", "prose")
		needs("text", "string", "prose")
	}
	if fact.Git != "" {
		needs("branch", "string", "git")
		needs("base", "string", "git")
	}
	for _, name := range []string{"seq", "turn", "gone"} {
		if _, taken := fact.Fields[name]; taken {
			f.add(fmt.Sprintf("every record has %s already", name), "choose another name", append(slices.Clip(at), "fields", name)...)
		}
	}
}
