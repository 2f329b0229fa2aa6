package schema_test

import (
	"testing"

	"github.com/redcase/redcase/schema"
)

func TestAPlacementInAJSONFileChangesOnlyItsValue(t *testing.T) {
	at := func(path ...any) []any { return append([]any{"files", "/f", "json"}, path...) }
	for _, c := range []struct {
		text, want string
		placement  schema.Placement
	}{
		{
			text:      "\uFEFF {\"z\": 1.50,\r\n\"a\": [ 1, {\"b\" : \"\\u00e9\"} ]}\r\n",
			placement: schema.Placement{At: at("a", 1, "b"), Offset: 2, Text: "\n\"<"},
			want:      "\uFEFF {\"z\": 1.50,\r\n\"a\": [ 1, {\"b\" : \"é\\n\\\"<\"} ]}\r\n",
		},
		{
			text:      `{"a.b": "x", "a\u002eb": "y"}`,
			placement: schema.Placement{At: at("a.b"), Text: "!"},
			want:      `{"a.b": "x", "a\u002eb": "!y"}`,
		},
		{
			text:      "[\r\n\t{\"to\": 1},2]",
			placement: schema.Placement{At: at(0), Value: map[string]any{"to": "me"}},
			want:      "[\r\n\t{\r\n\t  \"to\": \"me\"\r\n\t},2]",
		},
	} {
		w := &schema.World{Files: map[string]schema.File{"/f": {Text: c.text}}}
		placed, err := w.Place([]schema.Placement{c.placement})
		if err != nil {
			t.Errorf("%q: %v", c.text, err)
		} else if got := placed.Files["/f"].Text; got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}
