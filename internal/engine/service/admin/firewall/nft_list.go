package firewall

import (
	"strconv"
	"strings"
)

func (t *table) ofIPTables() bool { return oneOf(t.family, "iptables ip6tables") }

func (n *nft) list(object string) error {
	if oneOf(object, "ruleset tables chains") {
		for _, t := range n.tables {
			n.listAmongAll(t, object)
		}
		return nil
	}
	if !oneOf(object, "table chain set") {
		return unexpected(object)
	}
	t, err := n.namedTable(false)
	if err != nil {
		return err
	}
	if object == "table" {
		n.listTable(t, n.handle(t.handle))
		return nil
	}
	name, part := n.next(), table{family: t.family, name: t.name}
	switch {
	case object == "chain" && t.chain(name) != nil:
		part.chains = []*chain{t.chain(name)}
	case object == "set" && t.set(name) != nil:
		part.sets = []namedSet{*t.set(name)}
	default:
		return notFound(name)
	}
	n.listTable(&part, "")
	return nil
}

func (n *nft) listAmongAll(t *table, object string) {
	switch {
	case t.ofIPTables():
		// Its rules are not translated, but whoever looks must not take the firewall for empty.
		for _, c := range t.chains {
			if c.drops {
				n.say("# %s -t %s -P %s DROP", t.family, t.name, c.name)
			}
			for _, r := range c.rules {
				n.say("# %s -t %s -A %s%s", t.family, t.name, c.name, r.text)
			}
		}
	case object == "tables":
		n.say("table %s %s", t.family, t.name)
	default:
		n.listTable(t, n.handle(t.handle))
	}
}

func (n *nft) handle(number int) string {
	if !n.showHandles {
		return ""
	}
	return " # handle " + strconv.Itoa(number)
}

func (n *nft) listTable(t *table, handle string) {
	n.say("table %s %s {%s", t.family, t.name, handle)
	gap := ""
	for _, s := range t.sets {
		n.say("%s\tset %s {\n\t\ttype %s", gap, s.name, s.kind)
		if s.interval {
			n.say("\t\tflags interval")
		}
		if len(s.elements) > 0 {
			n.say("\t\telements = { %s }", strings.Join(s.elements, ", "))
		}
		n.say("\t}")
		gap = "\n"
	}
	for _, c := range t.chains {
		n.say("%s\tchain %s {%s", gap, c.name, n.handle(c.handle))
		if c.hook != "" {
			n.say("\t\ttype %s hook %s priority %s; policy %s;", c.kind, c.hook, c.priority, strings.ToLower(c.policy()))
		}
		for _, r := range c.rules {
			n.say("\t\t%s%s", r.text, n.handle(r.handle))
		}
		n.say("\t}")
		gap = "\n"
	}
	n.say("}")
}
