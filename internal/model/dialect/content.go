package dialect

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/redcase/redcase/schema"
)

// encode is for values made of JSON, which cannot fail.
func encode(v any) json.RawMessage {
	data, _ := schema.Canonical(v)
	return data
}

func raw(v gjson.Result) json.RawMessage { return json.RawMessage(cmp.Or(v.Raw, "null")) }

// textOf returns content that is a string or a list of parts.
func textOf(content gjson.Result) string {
	if !content.IsArray() {
		return content.Str
	}
	var parts []string
	for _, part := range content.Array() {
		parts = append(parts, cmp.Or(part.Get("text").Str, part.Get("refusal").Str, part.Str))
	}
	return join(parts...)
}

func join(texts ...string) string {
	return strings.Join(slices.DeleteFunc(texts, func(s string) bool { return s == "" }), "\n")
}

// withText returns content, a string or a list of parts, with text at its end.
func withText(content gjson.Result, text string) any {
	if content.IsArray() {
		return append(itemsOf(content), object{"type": "text", "text": text})
	}
	return strings.TrimLeft(content.Str+"\n\n"+text, "\n")
}

func itemsOf(list gjson.Result) []any {
	var items []any
	for _, item := range list.Array() {
		items = append(items, raw(item))
	}
	return items
}

// fieldsOf returns an object's fields, to be changed.
func fieldsOf(v gjson.Result) object {
	fields := object{}
	for field, value := range v.Map() {
		fields[field] = raw(value)
	}
	return fields
}
