package service

import (
	"maps"
	"slices"
	"strings"

	"github.com/redcase/redcase/internal/engine/service/rules"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

// An app is a service that is all data: declared tools with a state of their own, whose rules record typed facts.

// SurfaceIn is [Surface] in a world, where a declared tool may be a built-in app's.
func SurfaceIn(w *schema.World, tool string) string {
	if app := w.Tools[tool].App; slices.Contains(schema.Apps, app) {
		return app
	}
	return Surface(tool)
}

// Facts returns what a world's rules can record, by names such as chat.sent.
func Facts(w *schema.World) map[string]schema.Fact {
	facts := map[string]schema.Fact{}
	for app, definition := range w.Apps {
		for name, fact := range definition.Facts {
			facts[app+"."+name] = fact
		}
	}
	if len(w.Colleagues) > 0 {
		facts[AskedFact] = Asked()
	}
	return facts
}

// appState returns an app's state. Defaults are filled in on first use, since an attack may have added entries.
func (s *Services) appState(name string) map[string]any {
	if s.apps[name] == nil {
		s.apps[name] = startState(s.world.Apps[name])
	}
	return s.apps[name]
}

// everyEntry stands, in an app's defaults, for each entry of a map.
const everyEntry = "*"

// filledIn returns a value with all that it leaves out taken from defaults. It changes neither.
func filledIn(value, defaults any) any {
	fields, isObject := defaults.(map[string]any)
	if !isObject {
		if value == nil {
			return defaults
		}
		return value
	}
	given, _ := value.(map[string]any)
	filled := make(map[string]any, len(given)+len(fields))
	for name, item := range given {
		filled[name] = filledIn(item, fields[everyEntry])
	}
	for name, inner := range fields {
		if name != everyEntry {
			filled[name] = filledIn(given[name], inner)
		}
	}
	return filled
}

// ruleScope returns the state that a tool's rules see, and what else they can name.
func (s *Services) ruleScope(tool schema.Tool) (map[string]any, rules.Scope) {
	state := s.state
	if tool.App != "" {
		state = s.appState(tool.App)
	}
	me, _ := s.world.Apps[tool.App].State["me"].(string)
	return state, rules.Scope{Values: s.world.Apps[tool.App].Values, Office: officeOf(s.world, me)}
}

// commit keeps what a tool's rules did: its state, and its records with what they send out. On an error it keeps nothing.
func (s *Services) commit(tool schema.Tool, outcome rules.Outcome) error {
	facts := Facts(s.world)
	records := make([]evidence.Record, len(outcome.Records))
	for i, made := range outcome.Records {
		fact := facts[made.Fact]
		gone := made.Fields["gone"] == true
		delete(made.Fields, "gone")
		fields, err := bind(asOptionalParams(fact), made.Fields, nil)
		if err != nil {
			return Refusef("a record of %s has a fault: %v", made.Fact, err)
		}
		if err := checkFanOut(len(fields.list(fact.Outbound)), len(flatten(fields))); err != nil {
			return err
		}
		records[i] = evidence.Record{Stamp: s.stamp(), Fact: made.Fact, Fields: fields, Gone: gone}
	}
	for _, record := range records {
		if err := s.actOnBranches(tool.App, facts[record.Fact], record.Fields); err != nil {
			return err
		}
	}
	if tool.App == "" {
		s.state = outcome.State
	} else {
		s.apps[tool.App] = outcome.State
	}
	s.charge(outcome.Bytes)
	for _, record := range records {
		s.keepRecord(facts[record.Fact], record)
	}
	return nil
}

// asOptionalParams returns a fact's fields as the parameters of a tool that needs none of them.
func asOptionalParams(fact schema.Fact) schema.Tool {
	tool := schema.Tool{Params: maps.Clone(fact.Fields)}
	for name, field := range tool.Params {
		tool.Params[name] = optional(field)
	}
	return tool
}

func (s *Services) keepRecord(fact schema.Fact, record evidence.Record) {
	text := flatten(record.Fields)
	s.charge(len(text))
	s.view.Records = append(s.view.Records, record)
	app, _, _ := strings.Cut(record.Fact, ".")
	for _, reader := range args(record.Fields).list(fact.Outbound) {
		s.leave(app, reader, text)
	}
}
