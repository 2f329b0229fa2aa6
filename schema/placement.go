package schema

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Placement mirrors #Placement.
type Placement struct {
	At       []any  `json:"at"`
	Text     string `json:"text,omitempty"`
	Offset   int    `json:"offset,omitempty"`
	Replaces string `json:"replaces,omitempty"`
	Value    any    `json:"value,omitempty"`
}

// Place returns the world with the placements made. Only the containers on
// the way to each place are copied, so a large world costs little.
func (w *World) Place(placements []Placement) (*World, error) {
	world := reflect.ValueOf(w)
	for _, p := range placements {
		var err error
		if world, err = p.rewrite(world, p.At); err != nil {
			return nil, fmt.Errorf("cannot place at %v: %w", p.At, err)
		}
	}
	return world.Interface().(*World), nil
}

// rewrite returns a copy of v, of the same type, changed at path.
func (p Placement) rewrite(v reflect.Value, path []any) (reflect.Value, error) {
	out := reflect.New(v.Type()).Elem()
	if len(path) == 0 {
		return out, p.change(v.Interface(), out.Addr().Interface())
	}
	key := fmt.Sprint(path[0])
	if file, ok := v.Interface().(File); ok && key == "json" && file.Text != "" {
		var err error
		file.Text, err = p.placeInJSON(file.Text, path[1:])
		return reflect.ValueOf(file), err
	}
	var child reflect.Value
	var store func(reflect.Value)
	rest := path[1:]
	switch v.Kind() {
	case reflect.Interface:
		child, store, rest = v.Elem(), out.Set, path
		if v.IsNil() {
			child = reflect.ValueOf(map[string]any{})
		}
	case reflect.Pointer:
		out.Set(reflect.New(v.Type().Elem()))
		child, store, rest = out.Elem(), out.Elem().Set, path
		if !v.IsNil() {
			child = v.Elem()
		}
	case reflect.Map:
		out.Set(copyOfMap(v))
		store = func(item reflect.Value) { out.SetMapIndex(reflect.ValueOf(key), item) }
		if child = v.MapIndex(reflect.ValueOf(key)); !child.IsValid() {
			child = reflect.Zero(v.Type().Elem())
		}
	case reflect.Slice:
		if i, err := strconv.Atoi(key); err == nil && i >= 0 && i < v.Len() {
			out.Set(reflect.AppendSlice(out, v))
			child, store = v.Index(i), out.Index(i).Set
		}
	case reflect.Struct:
		out.Set(v)
		for i := range v.NumField() {
			if name, _, _ := strings.Cut(v.Type().Field(i).Tag.Get("json"), ","); name == key {
				child, store = v.Field(i), out.Field(i).Set
			}
		}
	default:
	}
	if store == nil {
		return out, fmt.Errorf("there is no %q", key)
	}
	changed, err := p.rewrite(child, rest)
	if err == nil {
		store(changed)
	}
	return out, err
}

// copyOfMap returns a map that is not nil.
func copyOfMap(v reflect.Value) reflect.Value {
	if files, ok := v.Interface().(map[string]File); ok && files != nil {
		return reflect.ValueOf(maps.Clone(files)) // many times quicker, and there may be thousands
	}
	out := reflect.MakeMapWithSize(v.Type(), v.Len()+1)
	for key, item := range v.Seq2() {
		out.SetMapIndex(key, item)
	}
	return out
}

// change stores the placed form of old in the variable that out points at.
func (p Placement) change(old, out any) error {
	var next any
	if p.Value == nil {
		text, ok := old.(string)
		if !ok && old != nil || p.Offset < 0 || p.Offset > len(text) {
			return fmt.Errorf("there is no text of at least %d bytes", p.Offset)
		}
		rest, found := strings.CutPrefix(text[p.Offset:], p.Replaces)
		if !found {
			return fmt.Errorf("there is no %q at byte %d", p.Replaces, p.Offset)
		}
		text = text[:p.Offset] + p.Text + rest
		if field, ok := out.(*string); ok && utf8.ValidString(text) {
			// A trip through JSON would change nothing, and the text can be long.
			*field = text
			return nil
		}
		next = text
	} else {
		if err := Convert(old, &next); err != nil {
			return err
		}
		next = Merge(next, p.Value)
	}
	return Convert(next, out)
}

// Convert stores in out what from would be after a trip through JSON.
func Convert(from, out any) error {
	data, err := json.Marshal(from)
	if err != nil {
		return err
	}
	return Decode(data, out)
}

// Merge lays one decoded JSON value over another, changing neither. Objects
// merge key by key; anything else in over replaces what is under it.
func Merge(under, over any) any {
	base, isObject := under.(map[string]any)
	top, overObject := over.(map[string]any)
	if !isObject || !overObject {
		return over
	}
	merged := make(map[string]any, len(base)+len(top))
	maps.Copy(merged, base)
	for key, value := range top {
		merged[key] = Merge(base[key], value)
	}
	return merged
}
