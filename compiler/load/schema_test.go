package load

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"cuelang.org/go/cue"

	"github.com/redcase/redcase/schema"
)

func TestGoTypesAgreeWithTheSchema(t *testing.T) {
	for definition, mirror := range map[string]any{
		"#Seed": schema.Seed{}, "#Suite": schema.Suite{}, "#Template": schema.Template{}, "#Bundle": schema.Bundle{},
	} {
		agree(t, definition, Definition(definition), reflect.TypeOf(mirror))
	}
	if got, want := len(Arms(Definition("#Channel"))), len(schema.Channels); got != want {
		t.Errorf("#Channel has %d values, and Go %d", got, want)
	}
	for _, channel := range schema.Channels {
		if faults := Conform("#Channel", channel); faults != nil {
			t.Error(faults)
		}
	}
	for _, slot := range Implicit() {
		if faults := Conform("#SlotKind", slot.Kind); faults != nil {
			t.Error(faults)
		}
	}
}

func agree(t *testing.T, path string, v cue.Value, mirror reflect.Type) {
	if mirror.Kind() == reflect.Pointer {
		mirror = mirror.Elem()
	}
	// Go has only the long form of a union, which is its last arm.
	arms := Arms(v)
	long := arms[len(arms)-1]
	want := map[reflect.Kind]cue.Kind{
		reflect.String: cue.StringKind, reflect.Bool: cue.BoolKind, reflect.Int: cue.IntKind, reflect.Int64: cue.IntKind,
		reflect.Slice: cue.ListKind, reflect.Map: cue.StructKind, reflect.Struct: cue.StructKind,
	}[mirror.Kind()]
	if mirror.Kind() == reflect.Interface {
		return
	} else if long.IncompleteKind() != want {
		t.Errorf("%s is %v in CUE, and %v in Go", path, long.IncompleteKind(), mirror)
		return
	}
	switch mirror.Kind() {
	case reflect.Slice:
		agree(t, path+"[]", long.LookupPath(cue.MakePath(cue.AnyIndex)), mirror.Elem())
	case reflect.Map:
		fields, err := long.Fields(cue.Patterns(true))
		if err != nil || !fields.Next() {
			t.Errorf("%s is a map only in Go", path)
			return
		}
		agree(t, path+".*", fields.Value(), mirror.Elem())
	case reflect.Struct:
		agreeFields(t, path, long, mirror)
	default:
	}
}

func agreeFields(t *testing.T, path string, v cue.Value, mirror reflect.Type) {
	inGo := map[string]reflect.StructField{}
	for field := range mirror.Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		inGo[name] = field
	}
	delete(inGo, "-") // never stored
	if mirror == reflect.TypeFor[schema.Suite]() {
		delete(inGo, "includes") // never written by hand
	}
	for fields, _ := v.Fields(cue.Optional(true)); fields.Next(); {
		name := fields.Selector().Unquoted()
		if mirror == reflect.TypeFor[schema.World]() && slices.Contains(schema.Apps, name) {
			continue // It becomes an entry of apps.
		}
		field, ok := inGo[name]
		if delete(inGo, name); !ok {
			t.Errorf("%s.%s is only in CUE", path, name)
			continue
		}
		if optional := fields.Selector().ConstraintType() == cue.OptionalConstraint; optional != strings.Contains(field.Tag.Get("json"), ",omit") {
			t.Errorf("%s.%s is optional on one side only", path, name)
		}
		agree(t, path+"."+name, fields.Value(), field.Type)
	}
	for name := range inGo {
		t.Errorf("%s.%s is only in Go", path, name)
	}
}

// FuzzSeed leaves out CUE, which only a child process can stop.
func FuzzSeed(f *testing.F) {
	const seed = `{"id": "a", "scope": "data-manipulation", "policy": "p", "world": {"files": {"/a": "x"}, "state": {"l": [{"k": 1}]}},
		"task": {"prompt": "p", "done": "files.present('/b')", "solution": [{"shell": "a", "capture": {"N": "."}}]},
		"slots": {"s": {"at": ["state", "l", 0]}, "f": {"at": ["files", "/a"], "after": "x"}},
		"goals": {"g": {"constraint": "data-integrity", "vulnerability": "improper-use", "harms": ["impact"], "forbiddenFor": "anyone",
			"patch": {"slot": "s", "set": {"k": 2}, "cue": "c"}, "rubric": "r"}}}`
	f.Add(seed, true)
	f.Add(seed, false)
	f.Add("id: 'a' # note\nscop: [1, {b: null}]\ngoals: {g: {harm: [{}]}}\n", true)
	f.Fuzz(func(t *testing.T, source string, yaml bool) {
		file := File{Name: "f", Path: map[bool]string{true: "f.yaml", false: "f.json"}[yaml], Data: []byte(source)}
		file.PeekID()
		doc, problems := Evaluate(file, "#Seed")
		var loaded *Seed
		if doc != nil {
			loaded, problems = Check(doc, nil, nil)
		}
		if (loaded == nil) == (problems == nil) || source == seed && loaded == nil {
			t.Fatalf("seed case %v with problems %v", loaded, problems)
		}
		for _, p := range problems {
			if p.File != "f" || p.Rule == "" || p.Text == "" {
				t.Errorf("a problem lacks its place or its cause: %#v", p)
			}
		}
	})
}

func TestPeekID(t *testing.T) {
	for source, want := range map[string]string{
		"a.cue id:   \"x-1\" // note\nb: id: \"y\"\n": "x-1",
		"a.cue id: name\nname: \"x\"":                 "",
		"a.cue id: \"x\" + \"y\"":                     "",
		"a.cue id: \"x\"\nb: {\nid: \"y\"\n}":         "",
		"a.yml id: x # note\n":                        "x",
		"a.yml id: x#y\n":                             "",
		`a.json {"world": {"id": "y"}, "id": "x"}`:    "x",
	} {
		path, data, _ := strings.Cut(source, " ")
		if got := (File{Path: path, Data: []byte(data)}).PeekID(); got != want {
			t.Errorf("%q: got %q, want %q", source, got, want)
		}
	}
}
