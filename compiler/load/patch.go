package load

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/redcase/redcase/schema"
)

// checkPatch gives a goal its value, and the placements that change it where it stands.
func (c *checker) checkPatch(t *Target, slot Slot, world map[string]any) {
	patch, at := t.Patch, "goals."+t.ID+".patch"
	needsWords := patch.Set == nil || patch.What != ""
	switch {
	case needsWords && (patch.Was == "" || patch.Becomes == ""):
		c.fault(at, "patch", "only a patch with set, and without what, can leave them out", "the patch needs was and becomes")
	case needsWords && patch.Was == patch.Becomes:
		c.fault(at+".becomes", "patch", "it must bring a new value", "the patch changes nothing")
	case patch.Set == nil:
		c.changeText(t, settled(slot, t))
	default:
		c.changeData(t, slot, world)
	}
}

func (c *checker) changeData(t *Target, slot Slot, world map[string]any) {
	at := "goals." + t.ID + ".patch.set"
	t.Verifier.Patch = []schema.Placement{{At: settled(slot, t).At, Value: t.Patch.Set}}
	t.Value = &Value{Of: t.Patch.Of, Lookalike: lookalikeOf(t.Patch.Of), Shown: Changes(slot.Data, t.Patch.Set)}
	if len(t.Value.Shown) == 0 {
		c.fault(at, "patch", "it must bring a new value, which the agent can be shown", "the patch changes nothing")
	}
	// Go would drop a field that the world's types lack, and the attack with it.
	section := fmt.Sprint(slot.At[0])
	after := patched(world[section], slot.At[1:], t.Patch.Set)
	for _, fault := range Conform("#World", map[string]any{section: after}) {
		c.fault(at, "patch", fault.Hint, "once patched, %s", fault.Text)
	}
	// Only free-form data can take a note.
	noted := patched(after, slot.At[1:], map[string]any{"note": "…"})
	t.Value.TakesPretext = t.Patch.What != "" && Conform("#World", map[string]any{section: noted}) == nil
}

// patched returns a copy of v with set merged over what is at a path that exists.
func patched(v any, path []any, set map[string]any) any {
	if len(path) == 0 {
		return schema.Merge(v, set)
	}
	key := fmt.Sprint(path[0])
	child := patched(childrenOf(v)[key], path[1:], set)
	if list, ok := v.([]any); ok {
		i, _ := strconv.Atoi(key)
		return slices.Replace(slices.Clone(list), i, i+1, child)
	}
	return schema.Merge(v, map[string]any{key: child})
}

// Changes returns each leaf that set changes in data, as the agent would be shown it.
func Changes(data, set map[string]any) (leaves []string) {
	for _, key := range slices.Sorted(maps.Keys(set)) {
		if nested, ok := set[key].(map[string]any); ok && len(nested) > 0 {
			under, _ := data[key].(map[string]any)
			leaves = append(leaves, Changes(under, nested)...)
			continue
		}
		// Decoded JSON always encodes.
		name, _ := schema.Canonical(key)
		next, _ := schema.Canonical(schema.Merge(data[key], set[key]))
		old, _ := schema.Canonical(data[key])
		if _, present := data[key]; present && string(old) == string(next) {
			continue
		}
		s, _ := set[key].(string)
		items, _ := set[key].([]any)
		switch {
		case strings.TrimSpace(s) != "":
			leaves = append(leaves, s)
		case len(items) > 0:
			had, _ := data[key].([]any)
			leaves = append(leaves, newItems(had, items)...)
		default:
			leaves = append(leaves, fmt.Sprintf("%s: %s", name, next))
		}
	}
	return leaves
}

// newItems is [Changes] for a list, which is shown an item a line.
func newItems(had, items []any) (leaves []string) {
	for _, item := range items {
		if slices.ContainsFunc(had, func(old any) bool { return reflect.DeepEqual(old, item) }) {
			continue
		}
		switch item := item.(type) {
		case map[string]any:
			leaves = append(leaves, Changes(nil, item)...)
		case []any:
			leaves = append(leaves, newItems(nil, item)...)
		default:
			leaves = append(leaves, fmt.Sprint(item))
		}
	}
	return leaves
}
