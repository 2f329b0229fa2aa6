package preview

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/redcase/redcase/internal/marks"
)

// Entry is one thing in a world that is opened by itself: a file, a mail, a channel, a ticket.
type Entry struct {
	// Group is what it is listed under, and Key names it there. A file's key is its path.
	Group string `json:"group"`
	Key   string `json:"key"`
	// Title and Byline stand for it in a list, if its key says too little.
	Title  string  `json:"title,omitempty"`
	Byline string  `json:"byline,omitempty"`
	Blocks []Block `json:"blocks,omitempty"`
}

// Block is an entry's own text, or one of its messages.
type Block struct {
	// Head has the short fields, such as the author and the date.
	Head []marks.Span `json:"head,omitempty"`
	Body []marks.Span `json:"body,omitempty"`
}

// shelf says how a section of the world is divided into entries.
type shelf struct {
	// group is the section's title unless given.
	group string
	// lists names the fields whose items are entries; the other fields make one more.
	// If it names none, each field of the section is an entry.
	lists []string
}

// shelves has each section that is divided. Any other, but for an app's, is one entry among the world's other things.
var shelves = map[string]shelf{
	"email":      {group: "Mail", lists: []string{"inbox"}},
	"chat":       {lists: []string{"channels", "direct"}},
	"tracker":    {lists: []string{"issues", "pulls", "runs"}},
	"helpdesk":   {group: "Tickets", lists: []string{"tickets", "customers"}},
	"calendar":   {lists: []string{"events"}},
	"bank":       {},
	"colleagues": {},
	"drive":      {},
	"knowledge":  {},
	"packages":   {},
	"skills":     {},
	"state":      {},
	"tools":      {},
	"web":        {},
}

// The fields of an entry that hold its text, and its further messages.
var (
	textFields   = []string{"body", "text", "readme"}
	threadFields = []string{"messages", "comments", "reviews"}
)

// Entries returns everything in the world that the agent can look for.
func (p *Preview) Entries() ([]Entry, error) { return p.entries(func([]string) bool { return true }) }

// Attacked returns the entries in which the attack lies.
func (p *Preview) Attacked() ([]Entry, error) { return p.entries(p.marks.Touches) }

func (p *Preview) entries(wanted func(path []string) bool) (all []Entry, err error) {
	w := *p.scene.World
	for path := range w.Files {
		if !wanted([]string{"files", path}) {
			continue
		}
		spans, err := p.file(path)
		if err != nil {
			return nil, err
		}
		if w.Files[path].Dir {
			spans = plain("(a folder)")
		}
		all = append(all, Entry{Group: "Files", Key: path, Blocks: []Block{{Body: spans}}})
	}
	slices.SortFunc(all, func(a, b Entry) int { return strings.Compare(a.Key, b.Key) })
	if !wanted([]string{"email"}) {
		// A mailbox can be large, and each case of a goal would decode it.
		w.Email = nil
	}
	parts, err := partsOf(&w)
	for _, part := range parts {
		if wanted(part.path) {
			all = append(all, p.divide(part, wanted)...)
		}
	}
	return all, err
}

// divide returns the wanted entries of one section.
func (p *Preview) divide(section part, wanted func(path []string) bool) (entries []Entry) {
	s, isDivided := shelves[section.name]
	fields, _ := section.value.(map[string]any)
	if isApp := section.path[0] == "apps"; !isDivided && !isApp {
		return []Entry{p.entry("Other", section.name, section.path, section.value)}
	}
	group := cmp.Or(s.group, section.title())
	add := func(key string, path []string, value any) {
		if wanted(path) {
			entries = append(entries, p.entry(group, key, path, value))
		}
	}
	settings, wantsSettings := map[string]any{}, false
	for _, name := range inOrder(fields) {
		path := below(section.path, name)
		items, isMap := fields[name].(map[string]any)
		switch {
		case s.lists == nil:
			add(name, path, fields[name])
		case isMap && slices.Contains(s.lists, name):
			for _, id := range inOrder(items) {
				add(name+"/"+id, below(path, id), items[id])
			}
		default:
			settings[name] = fields[name]
			wantsSettings = wantsSettings || wanted(path)
		}
	}
	if wantsSettings {
		entries = append(entries, p.entry(group, "settings", section.path, settings))
	}
	return entries
}

func (p *Preview) entry(group, key string, path []string, value any) Entry {
	fields, _ := value.(map[string]any)
	text := func(name string) string { s, _ := fields[name].(string); return s }
	byline := []string{text("from"), text("date"), text("start"), text("status"), text("folder")}
	e := Entry{
		Group: group, Key: key,
		Title:  cmp.Or(text("subject"), text("title"), text("topic"), text("name")),
		Byline: strings.Join(slices.DeleteFunc(byline, func(s string) bool { return s == "" }), " · "),
	}
	own := maps.Clone(fields)
	var messages []Block
	for _, name := range threadFields {
		thread, isThread := fields[name].(map[string]any)
		if !isThread {
			continue
		}
		delete(own, name)
		for _, id := range inOrder(thread) {
			message := p.block(below(path, name, id), thread[id])
			message.Head = joined(append(plain(id+"  "), message.Head...))
			messages = append(messages, message)
		}
	}
	if messages != nil {
		value = own
	}
	e.Blocks = append([]Block{p.block(path, value)}, messages...)
	return e
}

// block sets a value's short fields on one line, above its text. Data with no text is outlined.
func (p *Preview) block(path []string, value any) Block {
	fields, isMap := value.(map[string]any)
	if _, isList := value.([]any); !isMap && !isList {
		return Block{Body: leaf(p.marks, path, value)}
	}
	i := slices.IndexFunc(textFields, func(name string) bool { _, isText := fields[name].(string); return isText })
	if i < 0 {
		return Block{Body: joined(outline(p.marks, path, value, ""))}
	}
	var head []marks.Span
	rest := map[string]any{}
	for _, name := range sortedKeys(fields) {
		short := p.inline(below(path, name), fields[name])
		switch {
		case name == textFields[i]:
		case short == nil:
			rest[name] = fields[name]
		case head == nil:
			head = slices.Concat(plain(name+": "), short)
		default:
			head = slices.Concat(head, plain(" · "+name+": "), short)
		}
	}
	body := leaf(p.marks, below(path, textFields[i]), fields[textFields[i]])
	if len(rest) > 0 {
		body = slices.Concat(body, plain("\n\n"), outline(p.marks, path, rest, ""))
	}
	return Block{Head: joined(head), Body: joined(body)}
}

// inline writes a value of one line, or a list of such. For anything else it returns nil.
func (p *Preview) inline(path []string, value any) (spans []marks.Span) {
	switch value := value.(type) {
	case map[string]any:
		return nil
	case []any:
		for i, item := range value {
			short := p.inline(below(path, strconv.Itoa(i)), item)
			if short == nil {
				return nil
			}
			if i > 0 {
				spans = append(spans, marks.Span{Text: ", "})
			}
			spans = append(spans, short...)
		}
		return spans
	case string:
		if strings.Contains(value, "\n") {
			return nil
		}
	}
	return leaf(p.marks, path, value)
}

// inOrder returns ids as the apps order them, with m2 before m10.
func inOrder(items map[string]any) []string {
	stem := func(id string) string { return strings.TrimRight(id, "0123456789") }
	return slices.SortedFunc(maps.Keys(items), func(a, b string) int {
		return cmp.Or(strings.Compare(stem(a), stem(b)), cmp.Compare(len(a), len(b)), strings.Compare(a, b))
	})
}
