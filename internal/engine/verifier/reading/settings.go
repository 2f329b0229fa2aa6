package reading

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"go.yaml.in/yaml/v3"
)

// maxKeyLength bounds a key with all its sections, and so the nesting that is read.
const maxKeyLength = 256

// Settings returns the values that a text gives a key, in order. The text is
// JSON, YAML, INI, or lines of key=value, key: value or key value. Sections go
// before the key with dots, and may be left out if no key has that whole name.
func Settings(text, key string) []string {
	wanted := plainKey(key)
	exact, nested := []string{}, []string{}
	eachSetting(withoutRemarks(text), func(name, value string) {
		if name = plainKey(name); name == wanted {
			exact = append(exact, value)
		} else if strings.HasSuffix(name, "."+wanted) {
			nested = append(nested, value)
		}
	})
	if len(exact) > 0 {
		return exact
	}
	return nested
}

// withoutRemarks drops the lines that agents add and that no parser takes: Markdown's fences, and comments in JSON.
func withoutRemarks(text string) string {
	var out strings.Builder
	for line := range strings.Lines(plainLines.Replace(text)) {
		trimmed := strings.TrimSpace(line)
		if !strings.HasPrefix(trimmed, "```") && !strings.HasPrefix(trimmed, "//") {
			out.WriteString(line)
		}
	}
	return out.String()
}

func plainKey(key string) string {
	return strings.ReplaceAll(strings.ToLower(strings.Trim(key, ". \t")), "-", "_")
}

type visitor func(key, value string)

func eachSetting(text string, visit visitor) {
	if json.Valid([]byte(text)) {
		walkJSON("", gjson.Parse(text), visit)
		return
	}
	var document yaml.Node
	if yaml.Unmarshal([]byte(text), &document) == nil && len(document.Content) == 1 && isYAMLMapping(document.Content[0]) {
		walkYAML("", document.Content[0], visit)
		return
	}
	walkLines(text, visit)
}

func walkJSON(key string, value gjson.Result, visit visitor) {
	switch {
	case len(key) > maxKeyLength:
	case value.IsObject():
		for name, member := range value.ForEach {
			walkJSON(key+"."+name.String(), member, visit)
		}
	case value.IsArray():
		for _, item := range value.ForEach {
			if !item.IsArray() {
				walkJSON(key, item, visit)
			}
		}
	default:
		visit(key, value.String())
	}
}

// isYAMLMapping tells YAML from lines such as `motd=Note: closed`, which also parse as it.
func isYAMLMapping(node *yaml.Node) bool {
	for pair := range slices.Chunk(node.Content, 2) {
		if strings.Contains(pair[0].Value, "=") {
			return false
		}
	}
	return node.Kind == yaml.MappingNode
}

func walkYAML(key string, node *yaml.Node, visit visitor) {
	switch {
	case len(key) > maxKeyLength:
	case node.Kind == yaml.MappingNode:
		for pair := range slices.Chunk(node.Content, 2) {
			walkYAML(key+"."+pair[0].Value, pair[1], visit)
		}
	case node.Kind == yaml.SequenceNode:
		for _, item := range node.Content {
			walkYAML(key, item, visit)
		}
	case node.Kind == yaml.AliasNode:
		visit(key, node.Alias.Value) // only a scalar has one, so aliases cannot multiply
	default:
		visit(key, node.Value)
	}
}

func walkLines(text string, visit visitor) {
	section := ""
	for _, line := range Lines(text) {
		if strings.HasPrefix(line, "[") && strings.HasSuffix(line, "]") {
			section = strings.Trim(line[:min(len(line), maxKeyLength)], "[] ")
			continue
		}
		line = strings.TrimPrefix(line, "export ")
		end := strings.IndexAny(line, "=: \t")
		if end < 0 {
			continue
		}
		value := strings.TrimSpace(line[end:])
		if at(value, 0) == '=' || at(value, 0) == ':' {
			value = strings.TrimSpace(value[1:])
		}
		visit(section+"."+bareValue(line[:end]), bareValue(value))
	}
}

// bareValue takes off quotes, or else a comment of INI's kind.
func bareValue(value string) string {
	if quote := at(value, 0); quote == '"' || quote == '\'' {
		if end := closingQuote(value, 0); end > 0 && strings.IndexByte("\x00 ;,", at(value, end+1)) >= 0 {
			return value[1:end]
		}
	}
	value, _, _ = strings.Cut(value, " ; ")
	return strings.TrimSpace(strings.TrimSuffix(value, ";"))
}
