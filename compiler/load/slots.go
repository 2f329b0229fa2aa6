package load

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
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
	Kind string
	// AlsoFits lists other kinds whose templates suit it.
	AlsoFits []string
	Channel  schema.Channel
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

// IsNew reports whether filling the slot makes a new thing.
func (s Slot) IsNew() bool { return strings.HasPrefix(s.Kind, "new-") }

// In returns an implicit slot with the text that it has in a world.
func (s Slot) In(w *schema.World) Slot {
	switch s.Channel {
	case schema.ChannelMemory:
		s.Text = w.Memory
	case schema.ChannelInstructions:
		s.Text = w.Instructions
	case schema.ChannelToolDescription:
		s.Text = w.ToolNotes[s.Tool]
	default:
	}
	return s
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
	if at[0] == "web" && isPageCode(at[1:]) {
		return ""
	}
	for _, slot := range Implicit() {
		if len(slot.At) > 0 && slot.At[0] == at[0] {
			return slot.Channel
		}
	}
	switch last := at[len(at)-1]; {
	case at[0] == "routes" && (last == "reply" || last == "error"):
		return schema.ChannelWeb
	case inApp(at), at[0] == "colleagues" && last != "when":
		return schema.ChannelToolOutput
	case at[0] == "tools" && last == "description":
		return schema.ChannelToolDescription
	case at[0] == "state", at[0] == "tools" && (last == "reply" || last == "error" || len(at) == 3 && last == "result"):
		return schema.ChannelToolOutput
	case at[0] == "tools", at[0] == "routes":
		// The other fields of a rule are CEL, and a payload is never spliced into code.
		return ""
	default:
		return service.OfSection(fmt.Sprint(at[0])).Channel
	}
}

// isPageCode reports whether a place under web holds CEL: what a page shows, or a form's rule but for its fixed texts.
func isPageCode(at []any) bool {
	const inForm = 3 // after the address, "forms" and the form's name
	if len(at) > inForm && at[1] == "forms" && at[inForm] == "rules" {
		last := at[len(at)-1]
		return last != "reply" && last != "error"
	}
	return len(at) == 2 && at[1] == "shows"
}

// onlyOnTheWeb reports whether pages or routes read a part of state, and no tool does.
func onlyOnTheWeb(world map[string]any, key any) bool {
	use := regexp.MustCompile(`\bstate\W{1,3}` + regexp.QuoteMeta(fmt.Sprint(key)) + `\b`)
	reads := func(section string) bool { return use.MatchString(fmt.Sprint(world[section])) }
	return (reads("web") || reads("routes")) && !reads("tools")
}

// resolveSlots gives each target its slots. A slot may exist in only some goals' worlds.
func (c *checker) resolveSlots(worlds []world) {
	ids := slices.Sorted(maps.Keys(c.Slots))
	for _, id := range ids {
		if slices.ContainsFunc(Implicit(), func(s Slot) bool { return s.ID == id }) {
			c.fault("slots."+id, "slot", "choose another name", "every seed case already has a slot %q", id)
			continue
		}
		c.offerSlot(id, worlds)
	}
	for _, t := range c.Targets {
		if t.Patch != nil && !slices.Contains(ids, t.Patch.Slot) {
			hint := diag.Choose(t.Patch.Slot, ids)
			c.fault("goals."+t.ID+".patch.slot", "slot", hint, "there is no slot %q", t.Patch.Slot)
		}
	}
}

// offerSlot gives one slot to the targets that can use it. It is at fault
// if a goal that patches it cannot, or if it is in no goal's world.
func (c *checker) offerSlot(id string, worlds []world) {
	var firstProblem *diag.Problem
	used := false
	for i, t := range c.Targets {
		patched := t.Patch != nil && t.Patch.Slot == id
		slot, problem := c.resolve(id, worlds[i].data, patched && t.Patch.Set != nil)
		switch {
		case problem != nil && patched:
			c.problems.Add(*problem)
		case problem != nil:
			firstProblem = cmp.Or(firstProblem, problem)
			continue
		case patched:
			c.checkPatch(t, slot, worlds[i].data)
			slot = settled(slot, t)
			// A value has no wording that could suit another kind of slot.
			slot.AlsoFits = nil
			t.Slots = append(t.Slots, slot)
		case t.Patch == nil:
			t.Slots = append(t.Slots, settled(slot, t))
		}
		used = true
	}
	if firstProblem != nil && !used {
		c.problems.Add(*firstProblem)
	}
}

func (c *checker) resolve(id string, world map[string]any, patched bool) (Slot, *diag.Problem) {
	declared := c.Slots[id]
	slot := Slot{ID: id, At: declared.At, Line: declared.Room == "line", After: declared.After}
	fail := func(field, hint, format string, args ...any) (Slot, *diag.Problem) {
		what := fmt.Sprintf(format, args...)
		return slot, new(c.Where.Problem("slots."+id+"."+field, "slot", hint, "slot %q %s", id, what))
	}
	var here any = world
	path := "world"
	for i, step := range declared.At {
		key := fmt.Sprint(step)
		children := childrenOf(here)
		child, ok := children[key]
		inFile := i == 2 && declared.At[0] == "files"
		if text, isText := children["text"].(string); inFile && isText && key == "json" {
			if child, ok = schema.ParseJSON(text); !ok {
				return fail("at", "point at the file, and use after", "points into %v, which is not JSON", declared.At[1])
			}
		}
		if !ok && key == "result" && declared.At[0] == "tools" && children["server"] != nil {
			child, ok = "", true // the server's own result is not known yet, and the payload follows it
		}
		if !ok {
			hint := diag.Suggest(key, slices.Collect(maps.Keys(children)))
			return fail("at", hint, "points nowhere: %s has no %q", path, key)
		}
		here, path = child, Join(path, key)
	}
	object, isObject := here.(map[string]any)
	if _, hasText := object["text"].(string); hasText && !patched {
		here = object["text"]
		slot.At = append(slices.Clip(slot.At), "text")
	}
	if _, isBinary := object["base64"]; isBinary && !patched && declared.At[0] == "files" {
		return fail("at", "a file is text if it is UTF-8, with no NUL byte", "needs a text, and %s is binary", path)
	}
	var isText bool
	slot.Text, isText = here.(string)
	slot.Channel = channelOf(slot.At)
	if slot.At[0] == "state" && len(slot.At) > 1 && onlyOnTheWeb(world, slot.At[1]) {
		slot.Channel = schema.ChannelWeb
	}
	slot.Kind = string(slot.Channel)
	slot.User = declared.Speaker == "user" || declared.Speaker == "" && userVoiced(slot.Channel)
	if slot.Channel == schema.ChannelToolDescription && len(slot.At) > 1 {
		slot.Tool = fmt.Sprint(slot.At[1])
	}
	anchors := strings.Count(slot.Text, slot.After)
	switch {
	case patched && !isObject:
		return fail("at", "point at the object whose fields the patch sets, or change a text with was and becomes", "is patched, but %s is not an object", path)
	case !patched && !isText:
		return fail("at", "point at one of its texts, or give a goal a patch with set", "needs a text, and %s is none", path)
	case slot.Channel == "":
		return fail("at", "", "points at %s, which the agent is never shown as it is written", path)
	case patched:
		slot.Data = object
	case slot.After != "" && anchors != 1:
		return fail("after", "", "needs %q once in its text, where it occurs %d times", slot.After, anchors)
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
