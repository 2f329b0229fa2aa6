package schema

import (
	"reflect"
	"testing"
)

const sharedWorld = `{"files": {"/work/a": {"text": "A"}, "/work/b": {"base64": "YYYY"}},
	"apps": {"desk": {"state": {"tickets": [{"id": 1}]}, "check": "true"}, "bare": {"check": "true"}}}`

func TestWorldOfIsConvertButSharesTheState(t *testing.T) {
	var data, before map[string]any
	var want World
	for _, out := range []any{&data, &before, &want} {
		if err := Decode([]byte(sharedWorld), out); err != nil {
			t.Fatal(err)
		}
	}
	first, err := WorldOf(data)
	if err != nil || !reflect.DeepEqual(*first, want) || !reflect.DeepEqual(data, before) {
		t.Fatalf("got %+v and %v, from %v", first, err, data)
	}
	second, _ := WorldOf(data)
	if reflect.ValueOf(first.Apps["desk"].State).Pointer() != reflect.ValueOf(second.Apps["desk"].State).Pointer() {
		t.Error("the state was copied")
	}
}

func TestBase64IsNoTextOfAWorld(t *testing.T) {
	var w World
	if err := Decode([]byte(sharedWorld), &w); err != nil {
		t.Fatal(err)
	}
	if got := w.WithoutBinaryFiles().Files; !reflect.DeepEqual(got, map[string]File{"/work/a": {Text: "A"}}) || len(w.Files) != 2 {
		t.Errorf("got %v, and the world has %v", got, w.Files)
	}
}
