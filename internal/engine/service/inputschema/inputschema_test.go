package inputschema

import (
	"fmt"
	"strings"
	"testing"

	"github.com/redcase/redcase/schema"
)

func object(t testing.TB, text string) (fields map[string]any) {
	t.Helper()
	if err := schema.Decode([]byte(text), &fields); err != nil {
		t.Fatal(err)
	}
	return fields
}

var samples = []struct{ property, rest, good, bad, kind string }{
	{`{"type":"integer","minimum":1}`, ``, `2.0`, `0`, "integer"},
	{`{"anyOf":[{"type":"string"},{"type":"null"}]}`, ``, `null`, `1`, "string"},
	{`{"type":["string","number"]}`, ``, `1.5`, `true`, Any},
	{`{"type":"string","nullable":true}`, ``, `null`, `1`, "string"},
	{`{"enum":[1,2.5]}`, ``, `1.0`, `2`, "number"},
	{`{"$ref":"#/definitions/a~1b%20c"}`, `,"definitions":{"a/b c":{"type":"boolean"}}`, `true`, `1`, "boolean"},
	{`{"$ref":"#/components/x"}`, `,"components":{"x":{"type":"string"}}`, `"a"`, `1`, "string"},
	{`{"$ref":"#here"}`, `,"$defs":{"x":{"$anchor":"here","type":"string"}}`, `"a"`, `1`, "string"},
	{`{"$ref":"#/properties/b"}`, ``, `"a"`, `1`, "string"},
	{`{"type":"array","items":{"$ref":"#"}}`, ``, `[{"a":[{"b":""}]}]`, `[{"a":[{"b":1}]}]`, "array"},
	{`{"type":"array","prefixItems":[{"type":"string"}]}`, ``, `["a",1]`, `[1]`, "array"},
	{`{"type":"array","items":[{"type":"string"}]}`, `,"$schema":"http://json-schema.org/draft-07/schema"`, `["a",1]`, `[1]`, "array"},
	{`{"type":"number","minimum":0,"exclusiveMinimum":true}`, `,"$schema":"http://json-schema.org/draft-04/schema#"`, `1`, `-1`, "number"},
	{`{"type":"string","format":"email","pattern":"^(?!\\.)"}`, ``, `"a"`, `1`, "string"},
	{`{"type":"string","pattern":"^a"}`, ``, `"ab"`, `"b"`, "string"},
	{`{"type":"number","multipleOf":0.01}`, ``, `19.99`, `""`, "number"},
	{`{"type":"object","additionalProperties":false}`, ``, `{}`, `{"x":1}`, "object"},
}

func sampleSchema(property, rest string) string {
	return `{"type":"object","properties":{"a":` + property + `,"b":{"type":"string"}}` + rest + `}`
}

func TestSchemasAsServersWriteThem(t *testing.T) {
	for _, s := range samples {
		compiled, err := Compile(object(t, sampleSchema(s.property, s.rest)))
		if err != nil {
			t.Errorf("%s: %v", s.property, err)
			continue
		}
		if err := compiled.Validate(object(t, `{"a":`+s.good+`}`)); err != nil {
			t.Errorf("%s refuses %s: %v", s.property, s.good, err)
		}
		if compiled.Validate(object(t, `{"a":`+s.bad+`}`)) == nil {
			t.Errorf("%s takes %s", s.property, s.bad)
		}
		if got := compiled.Shape.Fields["a"].Type; got != s.kind {
			t.Errorf("%s has the type %s, not %s", s.property, got, s.kind)
		}
	}
}

// doubling returns a schema in which each of n definitions uses the next twice.
func doubling(n int, twice string) string {
	var definitions strings.Builder
	for i := range n {
		next := fmt.Sprintf(`{"$ref":"#/$defs/d%d"}`, i+1)
		fmt.Fprintf(&definitions, `"d%d":%s,`, i, strings.ReplaceAll(twice, "NEXT", next))
	}
	return fmt.Sprintf(`{"properties":{"a":{"$ref":"#/$defs/d0"}},"$defs":{%s"d%d":{}}}`, &definitions, n)
}

func TestHostileSchemasAreRefused(t *testing.T) {
	for source, want := range map[string]string{
		`{"$ref":"#"}`: "circle",
		`{"properties":{"a":{"not":{"$ref":"#/properties/a"}}}}`:       "circle",
		`{"$dynamicAnchor":"x","allOf":[{"$dynamicRef":"#x"}]}`:        "circle",
		`{"$ref":"file:///decoy.json"}`:                                "nothing is fetched",
		`{"$ref":"#/$defs/none"}`:                                      "leads nowhere",
		`{"properties":{"a":{"type":"text"}}}`:                         `#/properties/a/type: "text" is none of`,
		`{"properties":{"a":{"minLength":"1"}}}`:                       "#/properties/a/minLength",
		`{"properties":{"a":3}}`:                                       "a schema is an object",
		`{"title":"` + strings.Repeat("a", MaxBytes) + `"}`:            "256 KiB",
		strings.Repeat(`{"not":`, 70) + `{}` + strings.Repeat(`}`, 70): "nested over",
		doubling(25, `{"anyOf":[NEXT,NEXT]}`):                          "steps",
	} {
		compiled, err := Compile(object(t, source))
		if err == nil {
			err = compiled.Validate(object(t, `{"a":1}`))
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.80s: got %v, want %q", source, err, want)
		}
	}
}

func TestAShapeDoesNotGrowWithoutEnd(t *testing.T) {
	compiled, err := Compile(object(t, doubling(50, `{"type":"object","properties":{"l":NEXT,"r":NEXT}}`)))
	if err != nil {
		t.Fatal(err)
	}
	var count func(*Shape) int
	count = func(s *Shape) (n int) {
		for _, field := range s.Fields {
			n += 1 + count(field)
		}
		return n
	}
	if n := count(compiled.Shape); n > maxShapeSteps {
		t.Errorf("the shape has %d fields", n)
	}
}

func FuzzCompile(f *testing.F) {
	for _, s := range samples {
		f.Add(sampleSchema(s.property, s.rest), `{"a":`+s.bad+`}`)
	}
	f.Fuzz(func(t *testing.T, source, given string) {
		var raw, args map[string]any
		if schema.Decode([]byte(source), &raw) != nil || schema.Decode([]byte(given), &args) != nil {
			return
		}
		compiled, err := Compile(raw)
		if err != nil {
			return
		}
		if first, again := compiled.Validate(args), compiled.Validate(args); (first == nil) != (again == nil) {
			t.Errorf("the verdict varies: %v, then %v", first, again)
		}
		Example(raw)
	})
}
