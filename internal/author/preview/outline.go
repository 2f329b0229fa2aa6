package preview

import (
	"slices"
	"strconv"
	"strings"

	"github.com/redcase/redcase/internal/marks"
	"github.com/redcase/redcase/schema"
)

// outline lays the decoded JSON at a path of the world out as indented keys, with texts unescaped.
func outline(m *marks.Marks, path []string, value any, indent string) (spans []marks.Span) {
	item := func(label, key string, value any) {
		switch value.(type) {
		case map[string]any, []any:
			spans = append(spans, marks.Span{Text: indent + label + ":\n"})
			spans = append(spans, outline(m, below(path, key), value, indent+"  ")...)
		default:
			spans = append(spans, marks.Span{Text: indent + label + ": "})
			for _, span := range leaf(m, below(path, key), value) {
				span.Text = strings.ReplaceAll(span.Text, "\n", "\n"+indent+"  ")
				spans = append(spans, span)
			}
			spans = append(spans, marks.Span{Text: "\n"})
		}
	}
	switch value := value.(type) {
	case map[string]any:
		for _, key := range sortedKeys(value) {
			item(key, key, value[key])
		}
	case []any:
		for i, element := range value {
			item(strconv.Itoa(i+1), strconv.Itoa(i), element)
		}
	}
	return spans
}

// leaf writes a text as it is, and any other value as JSON.
func leaf(m *marks.Marks, path []string, value any) []marks.Span {
	text, isText := value.(string)
	if !isText {
		written, _ := schema.Canonical(value) // Decoded JSON always encodes.
		text = string(written)
	}
	return m.At(path, strings.TrimRight(text, "\n"))
}

func below(path []string, keys ...string) []string { return slices.Concat(path, keys) }

func plain(text string) []marks.Span {
	if text == "" {
		return nil
	}
	return []marks.Span{{Text: text}}
}

// joined returns spans in which no two neighbours are of one kind.
func joined(spans []marks.Span) (out []marks.Span) {
	for start := 0; start < len(spans); {
		kind := spans[start].Mark
		var text strings.Builder
		for ; start < len(spans) && spans[start].Mark == kind; start++ {
			text.WriteString(spans[start].Text)
		}
		out = append(out, marks.Span{Text: text.String(), Mark: kind})
	}
	return out
}
