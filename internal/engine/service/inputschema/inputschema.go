// Package inputschema checks a call's arguments against a JSON Schema, and says what types they have.
// A schema is untrusted: it can refer only to itself, and the work that it causes is bounded.
package inputschema

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema"
)

// Limits on one schema, and on checking one call.
const (
	MaxBytes   = 256 << 10
	MaxNesting = 64
	// MaxSteps counts each pair of a subschema and a value that it may be applied to, and more for large ones.
	MaxSteps = 200_000
)

// maxCached is how many compiled schemas are kept. The cases of a world come together.
const maxCached = 1024

// Schema is a compiled schema. It is safe for concurrent use.
type Schema struct {
	// Shape has the arguments as its fields.
	Shape *Shape

	root     *node
	resolved *jsonschema.Resolved
}

var cache struct {
	sync.Mutex
	entries map[string]func() (*Schema, error)
}

// Compile prepares a schema of arguments, which it does not change.
func Compile(source map[string]any) (*Schema, error) {
	data, err := schema.Canonical(source)
	if err != nil {
		return nil, err
	}
	if len(data) > MaxBytes {
		return nil, fmt.Errorf("it is over %d KiB", MaxBytes>>10)
	}
	cache.Lock()
	entry, ok := cache.entries[string(data)]
	if !ok {
		if cache.entries == nil || len(cache.entries) >= maxCached {
			cache.entries = map[string]func() (*Schema, error){}
		}
		entry = sync.OnceValues(func() (*Schema, error) { return build(source) })
		cache.entries[string(data)] = entry
	}
	cache.Unlock()
	return entry()
}

func build(source map[string]any) (*Schema, error) {
	if kind, given := source["type"]; given && kind != "object" {
		return nil, errors.New(`its type must be "object", since arguments have names`)
	}
	if _, err := measure(source, 0); err != nil {
		return nil, err
	}
	doc := newDocument(source)
	root, plain, err := doc.translateRoot()
	if err != nil {
		return nil, err
	}
	var parsed jsonschema.Schema
	if err := schema.Convert(plain, &parsed); err != nil {
		return nil, err
	}
	resolved, err := parsed.Resolve(nil)
	if err != nil {
		return nil, err
	}
	return &Schema{Shape: doc.argumentShape(), root: root, resolved: resolved}, nil
}

// Validate returns what is wrong with a call's arguments, in words for the caller.
func (s *Schema) Validate(args map[string]any) error {
	measured, err := measure(args, 0)
	if err != nil {
		return fmt.Errorf("the arguments cannot be checked: %w", err)
	}
	if budget := MaxSteps; !s.root.spend(measured, &budget) {
		return fmt.Errorf("the arguments cannot be checked: that would take over %d steps", MaxSteps)
	}
	if err := s.resolved.Validate(withGoNumbers(args)); err != nil {
		const maxLength = 400
		problem := strings.TrimPrefix(err.Error(), "validating root: ")
		problem = strings.NewReplacer("validating /", "at /", "<invalid reflect.Value>", "null").Replace(problem)
		return errors.New("the arguments do not fit the schema: " + text.Clip(problem, maxLength))
	}
	return nil
}

// withGoNumbers replaces each [json.Number], which the validator would take for a string.
func withGoNumbers(value any) any {
	switch v := value.(type) {
	case json.Number:
		if whole, err := v.Int64(); err == nil {
			return whole
		}
		fraction, _ := v.Float64()
		return fraction
	case []any:
		items := make([]any, len(v))
		for i, item := range v {
			items[i] = withGoNumbers(item)
		}
		return items
	case map[string]any:
		fields := make(map[string]any, len(v))
		for name, field := range v {
			fields[name] = withGoNumbers(field)
		}
		return fields
	default:
		return value
	}
}
