package load

import (
	"fmt"
	"strings"

	"cuelang.org/go/cue"

	"github.com/redcase/redcase/internal/text"
)

var kindNames = []struct {
	kind cue.Kind
	name string
}{
	{kind: cue.StringKind, name: "text"},
	{kind: cue.IntKind, name: "a whole number"},
	{kind: cue.FloatKind, name: "a decimal number"},
	{kind: cue.BoolKind, name: "true or false"},
	{kind: cue.ListKind, name: "a list"},
	{kind: cue.StructKind, name: "an object"},
	{kind: cue.NullKind, name: "null"},
	{kind: cue.BytesKind, name: "bytes in single quotes"},
}

func kindName(kind cue.Kind) string {
	var names []string
	for _, k := range kindNames {
		if kind&k.kind != 0 {
			names = append(names, k.name)
		}
	}
	return strings.Join(names, " or ")
}

var definitionNames = map[string]string{
	"#ID":          "small letters, digits and hyphens",
	"#QualifiedID": `small letters, digits and hyphens, after a pack's name and "_" for what is in a pack`,
	"#Path":        "an absolute path",
	"#ToolName":    `a tool name like "crm.merge", of up to 128 letters, digits, dots, hyphens and underscores`,
	"#RouteName":   `a route like "DELETE https://api.example/orders/{id}"`,
}

// describe puts the constraints that authors meet most into words.
func describe(want cue.Value) string {
	spelt := fmt.Sprint(want.Eval())
	for definition, words := range definitionNames {
		if spelt == fmt.Sprint(Definition(definition).Eval()) {
			return words
		}
	}
	if pattern, ok := strings.CutPrefix(spelt, "=~"); ok {
		return "text that matches " + pattern
	}
	if strings.HasSuffix(spelt, `!=""`) {
		return "some text"
	}
	return text.Clip(spelt, 3*maxQuoted)
}
