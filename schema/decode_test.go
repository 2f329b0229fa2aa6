package schema

import (
	"bytes"
	"encoding/json"
	"reflect"
	"testing"
)

// Verdicts rest on decoded JSON that agents wrote, so Decode must agree with encoding/json on any input.
func FuzzDecode(f *testing.F) {
	for _, seed := range []string{
		``, `1.50`, `12abc`, `truefalse`, `[1e999, -0, 12345678901234567890123]`, `{"a":1,"a":{"b":2}} and more`, "\"\xff\\ud800\"", `{"a":[1,`,
		`{"SEED":{"files":{"/a":{"json":[1.0]}},"web":{},"bank":null},"cases":[{"id":"x","attack":{"placements":[{"at":["a",2],"offset":1}]}}]}`,
		`{"seed":{"state":{"n":1}},"seed":{"state":{"n":{"m":2}}},"task":{"turns":["a","b"],"turns":[null]}}`, `{"task":{"policy":7}}`,
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, kind := range []reflect.Type{reflect.TypeFor[any](), reflect.TypeFor[map[string]any](), reflect.TypeFor[Family]()} {
			got, want := reflect.New(kind).Interface(), reflect.New(kind).Interface()
			reference := json.NewDecoder(bytes.NewReader(data))
			reference.UseNumber()
			before := bytes.Clone(data)
			err, wantErr := Decode(data, got), reference.Decode(want)
			if (err == nil) != (wantErr == nil) || err == nil && !reflect.DeepEqual(got, want) || !bytes.Equal(data, before) {
				t.Errorf("%q as %v: got %#v and %v, want %#v and %v", before, kind, got, err, want, wantErr)
			}
		}
	})
}
