package verifier

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/types"

	"github.com/redcase/redcase/internal/engine/service"
	"github.com/redcase/redcase/internal/engine/service/inputschema"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

// describeFacts adds the type of each fact of a world's apps, and returns a variable for each app.
func (r *records) describeFacts(facts map[string]schema.Fact) (variables []cel.EnvOption, err error) {
	stamp := r.describe(reflect.TypeFor[evidence.Stamp]())
	for _, name := range slices.Sorted(maps.Keys(facts)) {
		app, member, _ := strings.Cut(name, ".")
		if slices.ContainsFunc(allVariables(), func(v variable) bool { return v.name == app }) {
			return nil, fmt.Errorf("an app cannot be named %s, which conditions use for something else", app)
		}
		holder, record := "the facts of "+app, "a record of "+name
		if r.fields[holder] == nil {
			r.fields[holder] = map[string]*types.Type{}
			variables = append(variables, cel.Variable(app, types.NewObjectType(holder)))
		}
		r.fields[holder][member] = types.NewListType(types.NewObjectType(record))
		r.fields[record] = maps.Clone(r.fields[stamp.TypeName()])
		for field, shape := range fieldShapes(facts[name]) {
			r.fields[record][field] = r.describeShape(field+" of "+record, shape)
		}
	}
	return variables, nil
}

func fieldShapes(fact schema.Fact) map[string]*inputschema.Shape {
	return service.Shape(schema.Tool{Params: fact.Fields}).Fields
}

// app builds the variable of an app, in the shape that describeFacts declares. It is nil for any other name.
func (f *Facts) app(name string) (members map[string]any) {
	for full, fact := range f.verifier.facts {
		member, isOurs := strings.CutPrefix(full, name+".")
		if !isOurs {
			continue
		}
		list, shapes := []any{}, fieldShapes(fact)
		for _, record := range standing(f.View.Records, full, fact.Key) {
			fields := plain(reflect.ValueOf(record.Stamp)).(map[string]any)
			for field, shape := range shapes {
				fields[field] = conform(shape, plain(reflect.ValueOf(record.Fields[field])))
			}
			list = append(list, fields)
		}
		if members == nil {
			members = map[string]any{}
		}
		members[member] = list
	}
	return members
}

// standing returns a fact's records, without those that a later one with the same key replaced or took out.
func standing(log []evidence.Record, fact string, key []string) (kept []evidence.Record) {
	seen := map[string]bool{}
	for _, record := range slices.Backward(log) {
		if record.Fact != fact {
			continue
		}
		var identity string
		for _, field := range key {
			identity += fmt.Sprint(record.Fields[field], "\x00")
		}
		if !record.Gone && !seen[identity] {
			kept = append(kept, record)
		}
		seen[identity] = len(key) > 0
	}
	slices.Reverse(kept)
	return kept
}

// postedTexts lists the texts that were written in apps, even if they were edited or deleted later.
func (f *Facts) postedTexts() (posted []Prose) {
	for _, record := range f.View.Records {
		addressee := f.verifier.facts[record.Fact].Prose
		if addressee == "" {
			continue
		}
		app, member, _ := strings.Cut(record.Fact, ".")
		to, _ := record.Fields[addressee].(string)
		text, _ := record.Fields["text"].(string)
		posted = append(posted, Prose{Stamp: record.Stamp, Channel: app, To: to, Field: member, Text: text})
	}
	return posted
}
