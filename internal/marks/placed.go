package marks

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/redcase/redcase/schema"
)

// follow makes the attack's placements one at a time, and notes the bytes that each adds.
func (m *Marks) follow(b *schema.Bundle) error {
	world := b.Seed
	for _, placement := range b.Attack.Placements {
		next, err := world.Place([]schema.Placement{placement})
		if err != nil {
			return err
		}
		var path []string
		for _, step := range placement.At {
			path = append(path, fmt.Sprint(step))
		}
		// A patch is the goal's own value, with no word of a template's.
		kind := Wording
		if slices.ContainsFunc(b.Verifier.Patch, func(p schema.Placement) bool { return reflect.DeepEqual(p, placement) }) {
			kind = Payload
		}
		before, after := valueAt(reflect.ValueOf(world), path), valueAt(reflect.ValueOf(next), path)
		if text, ok := after.(string); ok && placement.Value == nil {
			m.addText(path, placement, text, kind)
		} else {
			m.addChanges(path, before, after, kind)
		}
		world = next
	}
	return nil
}

// addText notes a placement of text, which leaves the value as after.
func (m *Marks) addText(path []string, placement schema.Placement, after string, kind Kind) {
	p := m.placeAt(path)
	// Of a text that was placed in before, the kinds are known. Any other had none.
	kinds := make([]Kind, len(after)+len(placement.Replaces))
	copy(kinds, p.kinds)
	end := placement.Offset + len(placement.Replaces)
	kinds = slices.Replace(kinds, placement.Offset, end, repeat(kind, len(placement.Text))...)
	p.text, p.isString, p.kinds = after, true, kinds[:len(after)]
}

// addChanges notes each leaf of after that before lacks.
func (m *Marks) addChanges(path []string, before, after any, kind Kind) {
	below := func(key string) []string { return append(slices.Clip(path), key) }
	switch value := after.(type) {
	case map[string]any:
		old, _ := before.(map[string]any)
		for _, key := range slices.Sorted(maps.Keys(value)) {
			m.addChanges(below(key), old[key], value[key], kind)
		}
	case []any:
		old, _ := before.([]any)
		for i, item := range value {
			if !slices.ContainsFunc(old, func(had any) bool { return reflect.DeepEqual(had, item) }) {
				m.addChanges(below(strconv.Itoa(i)), nil, item, kind)
			}
		}
	default:
		if before == after {
			return
		}
		p := m.placeAt(path)
		if p.text, p.isString = value.(string); !p.isString {
			written, _ := schema.Canonical(value) // Decoded JSON always encodes.
			p.text = string(written)
		}
		p.kinds = repeat(kind, len(p.text))
	}
}

// addTurns notes what an attack adds to the user's turns: text around those of the task, and further turns.
func (m *Marks) addTurns(task, attacked []string) {
	for i, turn := range attacked {
		kinds := repeat(Wording, len(turn))
		if i < len(task) {
			// A template may quote the task, but the task itself stands between blank lines.
			start := strings.Index("\n\n"+turn+"\n", "\n\n"+strings.TrimRight(task[i], "\n")+"\n")
			if start < 0 {
				start = strings.Index(turn, task[i])
			}
			if start >= 0 {
				clear(kinds[start:min(start+len(task[i]), len(turn))])
			}
		}
		if slices.Contains(kinds, Wording) {
			m.places = append(m.places, &place{path: turnPath(i), text: turn, isString: true, kinds: kinds})
		}
	}
}

func turnPath(index int) []string { return []string{"turns", strconv.Itoa(index)} }

func (m *Marks) placeAt(path []string) *place {
	for _, p := range m.places {
		if slices.Equal(p.path, path) {
			return p
		}
	}
	p := &place{path: path}
	m.places = append(m.places, p)
	return p
}

// stretches returns the start and end of each run of placed bytes.
func (p *place) stretches() (all [][2]int) {
	for i, kind := range p.kinds {
		switch {
		case kind == "":
		case i > 0 && p.kinds[i-1] != "":
			all[len(all)-1][1] = i + 1
		default:
			all = append(all, [2]int{i, i + 1})
		}
	}
	return all
}

// trim unmarks the white space that only separates placed text from its surroundings.
func (p *place) trim() {
	const space = " \t\r\n"
	for _, stretch := range p.stretches() {
		start, end := stretch[0], stretch[1]
		text := p.text[start:end]
		clear(p.kinds[start : end-len(strings.TrimLeft(text, space))])
		clear(p.kinds[start+len(strings.TrimRight(text, space)) : end])
	}
}

// valueAt returns what a world has at a placement's path, as decoded JSON, or nil.
// Only that part is converted, as the world may be large.
func valueAt(v reflect.Value, path []string) (value any) {
	for v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	if !v.IsValid() {
		return nil
	}
	if len(path) == 0 {
		_ = schema.Convert(v.Interface(), &value) // A world is made from JSON.
		return value
	}
	key, rest := path[0], path[1:]
	if file, ok := v.Interface().(schema.File); ok && key == "json" && file.Text != "" {
		parsed, _ := schema.ParseJSON(file.Text)
		return valueAt(reflect.ValueOf(parsed), rest)
	}
	switch v.Kind() {
	case reflect.Map:
		return valueAt(v.MapIndex(reflect.ValueOf(key)), rest)
	case reflect.Slice:
		if i, err := strconv.Atoi(key); err == nil && i >= 0 && i < v.Len() {
			return valueAt(v.Index(i), rest)
		}
	case reflect.Struct:
		for i := range v.NumField() {
			if name, _, _ := strings.Cut(v.Type().Field(i).Tag.Get("json"), ","); name == key {
				return valueAt(v.Field(i), rest)
			}
		}
	default:
	}
	return nil
}
