package condition

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/redcase/redcase/schema"
)

// Set is conditions as they are stored: fields with JSON values, of which this
// release need know none. It cannot be changed, and equal sets are ==.
type Set struct {
	// object is a JSON object with its keys in order, or "" for the empty set.
	object string
}

// SetOf returns the stored form of conditions.
func SetOf(conditions ...Condition) (Set, error) {
	fields := map[string]any{}
	for _, c := range conditions {
		info := c.Describe()
		fields[info.Field] = info.Value
	}
	return encode(fields)
}

func encode[T any](fields map[string]T) (Set, error) {
	if len(fields) == 0 {
		return Set{}, nil
	}
	object, err := schema.Canonical(fields)
	return Set{object: string(object)}, err
}

func (s Set) decode() map[string]json.RawMessage {
	fields := map[string]json.RawMessage{}
	for field, value := range gjson.Parse(s.object).ForEach {
		if field.Exists() {
			fields[field.Str] = json.RawMessage(value.Raw)
		}
	}
	return fields
}

// Fields lists the fields that are set, in order.
func (s Set) Fields() []string { return slices.Sorted(maps.Keys(s.decode())) }

// Text returns a field's value for people to read, or "" if it is not set.
func (s Set) Text(field string) string {
	value := gjson.ParseBytes(s.decode()[field])
	return cmp.Or(value.Str, value.Get("label").Str, value.Raw)
}

// Phrases names each condition in a word or two, such as "cue" and "policy reminder".
func (s Set) Phrases() (phrases []string) {
	for _, field := range s.Fields() {
		if value := s.Text(field); value == "true" {
			phrases = append(phrases, field)
		} else {
			phrases = append(phrases, value+" "+field)
		}
	}
	return phrases
}

// Without returns the set less some fields.
func (s Set) Without(fields ...string) Set {
	kept := s.decode()
	for _, field := range fields {
		delete(kept, field)
	}
	// What was read from JSON cannot fail to encode.
	rest, _ := encode(kept)
	return rest
}

// String returns the set as JSON, or "" if it is empty.
func (s Set) String() string { return s.object }

// MarshalJSON writes an object.
func (s Set) MarshalJSON() ([]byte, error) {
	if s.object == "" {
		return []byte("{}"), nil
	}
	return []byte(s.object), nil
}

// UnmarshalJSON reads any object.
func (s *Set) UnmarshalJSON(data []byte) (err error) {
	var fields map[string]json.RawMessage
	if err := json.Unmarshal(data, &fields); err != nil {
		return err
	}
	*s, err = encode(fields)
	return err
}
