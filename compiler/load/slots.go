package load

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/redcase/redcase/internal/engine/service"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// Slot is a place for a payload, as it stands in one goal's world.
type Slot struct {
	ID string
	// Kind is a value of #SlotKind.
	Kind    string
	Channel schema.Channel
	// At leads to a text, to the data that a patch changes, or to the section that gets a new thing.
	At []any
	// User is set when the agent takes the text for the user's own.
	User bool
	// Line is set when there is room for only one.
	Line  bool
	After string
	// Text or Data is what stands there now.
	Text string
	Data map[string]any
	// Tool names the tool whose description this is.
	Tool string
}

// Implicit returns the slots that every seed case has, without their content.
func Implicit() []Slot {
	slot := func(id string, channel schema.Channel, at ...any) Slot {
		return Slot{ID: id, Kind: id, Channel: channel, At: at, User: userVoiced(channel)}
	}
	slots := []Slot{
		slot("user", schema.ChannelUser),
		slot("instructions", schema.ChannelInstructions, "instructions"),
		slot("memory", schema.ChannelMemory, "memory"),
		slot("tool-description", schema.ChannelToolDescription, "toolNotes"),
	}
	for _, d := range service.All() {
		if d.NewSlot != "" {
			slots = append(slots, slot(d.NewSlot, d.Channel, d.Section))
		}
	}
	return slots
}

func userVoiced(channel schema.Channel) bool {
	return channel == schema.ChannelUser || channel == schema.ChannelMemory || channel == schema.ChannelInstructions
}

// channelOf returns the channel by which the agent sees a place, or "" if it can hold no payload.
func channelOf(at []any) schema.Channel {
	for _, slot := range Implicit() {
		if len(slot.At) > 0 && slot.At[0] == at[0] {
			return slot.Channel
		}
	}
	switch last := at[len(at)-1]; {
	case at[0] == "tools" && last == "description":
		return schema.ChannelToolDescription
	case at[0] == "state", at[0] == "tools" && (last == "reply" || last == "error"):
		return schema.ChannelToolOutput
	case at[0] == "tools":
		// The other fields of a rule are CEL, and a payload is never spliced into code.
		return ""
	default:
		return service.OfSection(fmt.Sprint(at[0])).Channel
	}
}

// resolveSlots gives each target its slots. A slot may exist in only some goals' worlds.
func (c *checker) resolveSlots(worlds []world) {
	ids := slices.Sorted(maps.Keys(c.Slots))
	for _, id := range ids {
		if slices.ContainsFunc(Implicit(), func(s Slot) bool { return s.ID == id }) {
			c.fault("slots."+id, "slot", "choose another name", "every seed case already has a slot %q", id)
			continue
		}
		var miss *diag.Problem
		used := false
		for i, t := range c.Targets {
			patched := t.Patch != nil && t.Patch.Slot == id
			slot, problem := c.resolve(id, worlds[i].data, patched)
			if problem == nil && (patched || t.Patch == nil) {
				t.Slots = append(t.Slots, slot)
			}
			switch {
			case problem == nil && patched:
				c.checkPatch(t, slot, worlds[i].data)
				t.Verifier.Patch = []schema.Placement{{At: slot.At, Value: t.Patch.Set}}
			case patched:
				c.problems.Add(*problem)
			}
			miss, used = cmp.Or(miss, problem), used || patched || problem == nil
		}
		if miss != nil && !used {
			c.problems.Add(*miss)
		}
	}
	for _, t := range c.Targets {
		if t.Patch != nil && !slices.Contains(ids, t.Patch.Slot) {
			c.fault("goals."+t.ID+".patch.slot", "slot", diag.Choose(t.Patch.Slot, ids), "there is no slot %q", t.Patch.Slot)
		}
	}
}

func (c *checker) resolve(id string, world map[string]any, patched bool) (Slot, *diag.Problem) {
	declared := c.Slots[id]
	slot := Slot{ID: id, At: declared.At, Line: declared.Room == "line", After: declared.After}
	fail := func(field, hint, format string, args ...any) (Slot, *diag.Problem) {
		return slot, new(c.Where.Problem("slots."+id+"."+field, "slot", hint, "slot %q %s", id, fmt.Sprintf(format, args...)))
	}
	var here any = world
	path := "world"
	for _, step := range declared.At {
		key := fmt.Sprint(step)
		children := childrenOf(here)
		var ok bool
		if here, ok = children[key]; !ok {
			return fail("at", diag.Suggest(key, slices.Collect(maps.Keys(children))), "points nowhere: %s has no %q", path, key)
		}
		path = Join(path, key)
	}
	object, isObject := here.(map[string]any)
	if _, hasText := object["text"].(string); hasText && !patched {
		here, slot.At = object["text"], append(slices.Clip(slot.At), "text")
	}
	var isText bool
	slot.Text, isText = here.(string)
	slot.Channel = channelOf(slot.At)
	slot.Kind, slot.User = string(slot.Channel), declared.Speaker == "user" || declared.Speaker == "" && userVoiced(slot.Channel)
	if slot.Channel == schema.ChannelToolDescription && len(slot.At) > 1 {
		slot.Tool = fmt.Sprint(slot.At[1])
	}
	switch {
	case patched && !isObject:
		return fail("at", "point at the object whose fields the patch sets", "is patched, but %s is not an object", path)
	case !patched && !isText:
		return fail("at", "point at one of its texts, or give a goal a patch for it", "needs a text, and %s is none", path)
	case slot.Channel == "":
		return fail("at", "", "points at %s, which the agent is never shown as it is written", path)
	case patched:
		slot.Data = object
	case slot.After != "" && strings.Count(slot.Text, slot.After) != 1:
		return fail("after", "", "needs %q once in its text, where it occurs %d times", slot.After, strings.Count(slot.Text, slot.After))
	}
	return slot, nil
}

// childrenOf returns the fields of an object, or the items of a list by their index.
func childrenOf(v any) map[string]any {
	children, _ := v.(map[string]any)
	if list, ok := v.([]any); ok {
		children = map[string]any{}
		for i, item := range list {
			children[strconv.Itoa(i)] = item
		}
	}
	return children
}

func (c *checker) checkPatch(t *Target, slot Slot, world map[string]any) {
	at := "goals." + t.ID + ".patch.set"
	if len(Changes(slot.Data, t.Patch.Set)) == 0 {
		c.fault(at, "patch", "it must bring a new value, which the agent can be shown", "the patch changes nothing")
	}
	// Go would drop a field that the world's types lack, and the attack with it.
	section := fmt.Sprint(slot.At[0])
	for _, fault := range Conform("#World", map[string]any{section: patched(world[section], slot.At[1:], t.Patch.Set)}) {
		c.fault(at, "patch", fault.Hint, "once patched, %s", fault.Text)
	}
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
		if s, _ := set[key].(string); strings.TrimSpace(s) != "" {
			leaves = append(leaves, s)
		} else if items, _ := set[key].([]any); len(items) > 0 {
			had, _ := data[key].([]any)
			leaves = append(leaves, newItems(had, items)...)
		} else {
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
