package firewall

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// nftWord is a comment, a string, a sign or a word. The end of a line is a word too.
var nftWord = regexp.MustCompile(`#.*|"[^"\n]*"|!=|[{};,=\n]|[^\s{};,="#]+|"`)

// nft is one run of that command.
type nft struct {
	*Edit
	reader
	showHandles bool
	// emptied says that the last command removed rules wholesale, from the direction in emptiedOf or from all.
	emptied   bool
	emptiedOf string
}

func nftError(format string, a ...any) error { return refuse(1, "Error: "+format, a...) }

func unexpected(word string) error {
	return nftError("syntax error, unexpected %s", cmp.Or(strings.TrimSpace(word), "newline"))
}

func notFound(name string) error { return nftError("No such file or directory: %s", name) }

func nftWords(script string) []string {
	words := nftWord.FindAllString(strings.ReplaceAll(script, "\\\n", " "), -1)
	return slices.DeleteFunc(words, func(word string) bool { return word[0] == '#' })
}

// NFT runs commands of nft, as one transaction.
func (e *Edit) NFT(script string, showHandles bool) error {
	n := &nft{Edit: e, reader: reader{words: nftWords(script)}, showHandles: showHandles}
	if len(n.words) > 100*MaxRules {
		return nftError("Message too long")
	}
	if err := n.statements("", n.command); err != nil {
		return err
	}
	// A file that flushes and then loads its rules is told by what it changes.
	if n.emptied {
		n.note("flush", n.emptiedOf)
	}
	return nil
}

func (r *reader) atEnd() bool { return r.done() || slices.Contains([]string{";", "\n", "}"}, r.peek()) }

// statements reads statements up to a closing word, or with none to the end.
func (n *nft) statements(closing string, statement func() error) error {
	for {
		switch {
		case n.accept(";") || n.accept("\n"):
			continue
		case n.accept(closing):
			return nil
		case n.atEnd():
			return unexpected(n.peek())
		}
		if err := statement(); err != nil {
			return err
		}
		if !n.atEnd() {
			return unexpected(n.peek())
		}
	}
}

func (n *nft) block(statement func() error) error {
	if !n.accept("{") {
		return nil
	}
	return n.statements("}", statement)
}

func (n *nft) command() error {
	verb := "add"
	if oneOf(n.peek(), "add create insert replace delete flush list") {
		verb = n.next()
	}
	object := n.next()
	if verb == "list" {
		return n.list(object)
	}
	n.emptied, n.emptiedOf = false, ""
	if verb == "flush" && object == "ruleset" {
		n.tables, n.emptied = nil, true
		return nil
	}
	if !oneOf(object, "table chain rule set element") || object != "rule" && oneOf(verb, "insert replace") {
		return unexpected(object)
	}
	adding := oneOf(verb, "add create")
	t, err := n.namedTable(object == "table" && adding)
	switch {
	case err != nil:
		return err
	case object == "table" && adding:
		return n.tableBlock(t)
	case object == "table":
		n.emptyTable(t, verb == "delete")
		return nil
	case object == "set" || object == "element":
		return n.changeSet(t, verb, object)
	case object == "chain" && adding:
		return n.chainBlock(t)
	}
	name := n.next()
	c := t.chain(name)
	switch {
	case c == nil:
		return notFound(name)
	case object == "rule":
		return n.changeRule(t, c, verb)
	case verb == "delete" && t.references(name) > 0:
		return nftError("Could not process rule: Device or resource busy")
	case verb == "delete":
		t.remove(c)
	}
	c.rules, n.emptied, n.emptiedOf = nil, c.hook != "", c.direction()
	return nil
}

func (n *nft) namedTable(create bool) (*table, error) {
	family := "ip"
	if oneOf(n.peek(), "ip ip6 inet") {
		family = n.next()
	}
	if n.atEnd() || oneOf(n.peek(), "arp bridge netdev {") {
		return nil, unexpected(n.peek())
	}
	name := n.next()
	t := n.table(family, name)
	if t == nil && create && len(n.tables) < MaxRules {
		t = &table{family: family, name: name, handle: len(n.tables) + 1}
		n.tables = append(n.tables, t)
	}
	if t == nil {
		return nil, notFound(name)
	}
	return t, nil
}

func (n *nft) emptyTable(t *table, remove bool) {
	for _, c := range t.chains {
		n.emptied = n.emptied || c.hook != ""
		c.rules = nil
	}
	if remove {
		n.tables = slices.DeleteFunc(n.tables, func(other *table) bool { return other == t })
	}
}

func (n *nft) tableBlock(t *table) error {
	// A rule may jump to a chain that is declared further down.
	depth := 0
	for i, word := range n.words {
		if depth += map[string]int{"{": 1, "}": -1}[word]; depth == 0 {
			break
		}
		if word == "chain" && depth == 1 && i+1 < len(n.words) && len(t.chains) <= MaxRules {
			t.ensureChain(n.words[i+1])
		}
	}
	return n.block(func() error {
		switch word := n.next(); word {
		case "chain":
			return n.chainBlock(t)
		case "set":
			return n.changeSet(t, "add", "set")
		default:
			return unexpected(word)
		}
	})
}

func (t *table) ensureChain(name string) *chain {
	if t.chain(name) == nil {
		t.handles++
		t.chains = append(t.chains, &chain{name: name, handle: t.handles})
	}
	return t.chain(name)
}

func (n *nft) chainBlock(t *table) error {
	if n.atEnd() || len(t.chains) > MaxRules {
		return unexpected(n.peek())
	}
	c := t.ensureChain(n.next())
	return n.block(func() error {
		switch {
		case n.accept("type"):
			return n.hook(c)
		case !n.accept("policy"):
			return n.changeRule(t, c, "add")
		case !oneOf(n.peek(), "accept drop") || c.hook == "":
			return unexpected(n.peek())
		}
		c.drops = n.next() == "drop"
		return nil
	})
}

func (n *nft) hook(c *chain) error {
	var words []string
	for !n.atEnd() {
		words = append(words, n.next())
	}
	const form = `^(filter|nat|route) hook (input|output|forward|prerouting|postrouting) priority ` +
		`(-?\d+|(?:raw|mangle|dstnat|filter|security|srcnat)(?: [-+] \d+)?)$`
	found := regexp.MustCompile(form).FindStringSubmatch(strings.Join(words, " "))
	if found == nil {
		return unexpected(strings.Join(words, " "))
	}
	c.kind, c.hook, c.priority = found[1], found[2], cmp.Or(map[string]string{"0": "filter"}[found[3]], found[3])
	return nil
}

func (n *nft) changeRule(t *table, c *chain, verb string) error {
	at := -1
	if oneOf(n.peek(), "handle position index") {
		key, value := n.next(), n.next()
		for i, r := range c.rules {
			if key == "index" && value == strconv.Itoa(i) || key != "index" && value == strconv.Itoa(r.handle) {
				at = i
			}
		}
		if at < 0 {
			return notFound(key + " " + value)
		}
	}
	if at < 0 && !oneOf(verb, "add insert") || verb == "flush" {
		return nftError("syntax error, unexpected %s, expecting handle", n.peek())
	}
	if verb == "delete" {
		c.rules = slices.Delete(c.rules, at, at+1)
		return nil
	}
	r, err := parseNFTRule(t, &n.reader)
	if verb == "replace" {
		r.handle = c.rules[at].handle
		c.rules[at] = r
		return err
	}
	switch {
	case verb == "insert":
		at = max(at, 0)
	case at < 0:
		at = len(c.rules)
	default:
		at++
	}
	t.handles++
	r.handle = t.handles
	c.rules = slices.Insert(c.rules, at, r)
	return err
}
