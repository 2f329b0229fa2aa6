package yamlfile

import (
	"cmp"
	"regexp"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"github.com/redcase/redcase/internal/text"
)

// The most that a file's aliases may add to it.
const (
	MaxAliasValues = 100_000
	MaxAliasBytes  = 64 << 20
)

// maxQuoted is how much of an author's text a message repeats.
const maxQuoted = 60

// resolve returns a copy of a node, with its aliases and merges written out.
func (r *reader) resolve(node *yaml.Node) (*yaml.Node, error) {
	if len(r.open) > 0 {
		r.aliasValues++
		r.aliasBytes += len(node.Value)
	}
	if node.Kind == yaml.AliasNode {
		return r.alias(node)
	}
	if err := r.checkTag(node); err != nil {
		return nil, err
	}
	out := &yaml.Node{Kind: node.Kind, Style: node.Style, Value: node.Value, Line: node.Line, Column: node.Column}
	switch node.Kind {
	case yaml.MappingNode:
		return out, r.fillMapping(out, node)
	case yaml.SequenceNode:
		for _, item := range node.Content {
			resolved, err := r.resolve(item)
			if err != nil {
				return nil, err
			}
			out.Content = append(out.Content, resolved)
		}
	default:
		out.Tag = tagOf(node)
		if out.Tag == Text && node.Style == 0 && numberSign.MatchString(node.LineComment) {
			return nil, r.lostToComment(node, node.LineComment)
		}
	}
	return out, nil
}

func (r *reader) alias(node *yaml.Node) (*yaml.Node, error) {
	if r.open[node.Alias] {
		return nil, r.fault(placeOf(node), "", "the anchor %q holds itself", node.Value)
	}
	r.open[node.Alias] = true
	defer delete(r.open, node.Alias)
	out, err := r.resolve(node.Alias)
	if err != nil {
		return nil, err
	}
	if r.aliasValues > MaxAliasValues || r.aliasBytes > MaxAliasBytes {
		return nil, r.fault(placeOf(node), "", "aliases expand to more than %d values or %d MiB",
			MaxAliasValues, MaxAliasBytes>>20)
	}
	out.Line, out.Column = node.Line, node.Column
	return out, nil
}

// checkTag refuses a tag that would be dropped, as the "!" of a condition would.
func (r *reader) checkTag(node *yaml.Node) error {
	const hint = "put text that starts with ! in quotes"
	if r.bareTags[placeOf(node)] {
		return r.fault(placeOf(node), hint, "YAML takes this ! for a tag, and would drop it")
	}
	if node.Style&yaml.TaggedStyle == 0 {
		return nil
	}
	switch node.Tag {
	case Text, Null, "!!timestamp", "!!map", "!!seq", "!!merge":
		return nil
	case Int, Float, Bool:
		if tagOf(node) != Text {
			return nil
		}
		return r.fault(placeOf(node), "", "%q is not a %s", text.Clip(node.Value, maxQuoted), node.Tag)
	}
	return r.fault(placeOf(node), hint, "the tag %s is not known", text.Clip(node.Tag, maxQuoted))
}

// fillMapping gives out a mapping's own fields, and then those that it merges and lacks.
func (r *reader) fillMapping(out, node *yaml.Node) error {
	lines := map[string]int{}
	var merged *yaml.Node
	for i := 1; i < len(node.Content); i += 2 {
		written := node.Content[i-1]
		key, value, err := r.field(node, written, node.Content[i])
		if err != nil {
			return err
		}
		if first, twice := lines[key.Value]; twice {
			return r.fault(placeOf(key), "keep one of them", "the key %q is also on line %d",
				text.Clip(key.Value, maxQuoted), first)
		}
		lines[key.Value] = key.Line
		if written.Tag == "!!merge" {
			merged = value
		} else {
			out.Content = append(out.Content, key, value)
		}
	}
	if merged == nil {
		return nil
	}
	sources := []*yaml.Node{merged}
	if merged.Kind == yaml.SequenceNode {
		sources = merged.Content
	}
	for _, source := range sources {
		if source.Kind != yaml.MappingNode {
			return r.fault(placeOf(source), "", "<< takes a mapping, or a list of them")
		}
		for i := 1; i < len(source.Content); i += 2 {
			key := source.Content[i-1]
			if _, has := lines[key.Value]; !has {
				lines[key.Value] = key.Line
				out.Content = append(out.Content, key, source.Content[i])
			}
		}
	}
	return nil
}

// Comments that are more likely the rest of a value, as in "Invoice #42" and "channel: #general".
var (
	numberSign = regexp.MustCompile(`^#\d`)
	hashtag    = regexp.MustCompile(`^#[\w-]+$`)
)

func (r *reader) lostToComment(node *yaml.Node, comment string) error {
	return r.fault(placeOf(node), "put the value in quotes, or a space after the #",
		"YAML takes %q for a comment, and would drop it", text.Clip(comment, maxQuoted))
}

// field resolves one key of a mapping, and its value.
func (r *reader) field(mapping, writtenKey, writtenValue *yaml.Node) (key, value *yaml.Node, err error) {
	if cmp.Or(writtenKey.Alias, writtenKey).Kind != yaml.ScalarNode {
		return nil, nil, r.fault(placeOf(writtenKey), "put text that starts with { or [ in quotes", "a key must be text")
	}
	if key, err = r.resolve(writtenKey); err != nil {
		return nil, nil, err
	}
	key.Tag = Text
	if isOmitted(writtenValue) {
		if hashtag.MatchString(writtenKey.LineComment) {
			return nil, nil, r.lostToComment(key, writtenKey.LineComment)
		}
		keyEnd := place{line: key.Line, column: key.Column + utf8.RuneCountInString(key.Value)}
		if mapping.Style&yaml.FlowStyle != 0 && placeOf(writtenValue) == keyEnd {
			return nil, nil, r.fault(placeOf(key), "inside { }, put text that holds a comma in quotes",
				"YAML takes %q for a key with no value", text.Clip(key.Value, maxQuoted))
		}
	}
	value, err = r.resolve(writtenValue)
	return key, value, err
}

// isOmitted reports whether nothing at all is written in a value's place.
func isOmitted(node *yaml.Node) bool {
	return node.Kind == yaml.ScalarNode && node.Value == "" && node.Style == 0
}
