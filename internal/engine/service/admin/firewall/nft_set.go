package firewall

import (
	"slices"
	"strings"
)

// namedSet is a set of addresses or ports that nft's rules refer to.
type namedSet struct {
	name, kind string
	interval   bool
	elements   []string
}

func (t *table) set(name string) *namedSet {
	if i := slices.IndexFunc(t.sets, func(s namedSet) bool { return s.name == name }); i >= 0 {
		return &t.sets[i]
	}
	return nil
}

// values reads one value, several with commas between them, or a list in braces.
func (r *reader) values() (values []string, err error) {
	braced := r.accept("{")
	for {
		for braced && r.accept("\n") {
		}
		if braced && len(values) > 0 && r.accept("}") {
			return values, nil
		}
		if r.atEnd() {
			return nil, unexpected(r.peek())
		}
		values = append(values, r.next())
		if !r.accept(",") && !braced {
			return values, nil
		}
	}
}

func (n *nft) changeSet(t *table, verb, object string) error {
	name, adding := n.next(), oneOf(verb, "add create")
	if t.set(name) == nil && adding && object == "set" && len(t.sets) < MaxRules {
		t.sets = append(t.sets, namedSet{name: name})
	}
	s := t.set(name)
	var err error
	switch {
	case s == nil:
		return notFound(name)
	case object == "element":
		err = n.changeElements(s, adding)
	case adding:
		err = n.block(func() error { return n.setProperty(s) })
	case verb == "flush":
		s.elements = nil
	default:
		t.sets = slices.DeleteFunc(t.sets, func(s namedSet) bool { return s.name == name })
	}
	// The rules that use it now match other traffic.
	for _, c := range t.chains {
		for i, old := range c.rules {
			if err == nil && strings.Contains(old.text, "@"+name) {
				c.rules[i], err = parseNFTRule(t, &reader{words: nftWords(old.text)})
				c.rules[i].handle = old.handle
			}
		}
	}
	return err
}

func (n *nft) setProperty(s *namedSet) error {
	switch key, value := n.next(), n.next(); {
	case key == "type" && oneOf(value, "ipv4_addr inet_service"):
		s.kind = value
	case key == "flags" && value == "interval":
		s.interval = true
	case key == "elements" && value == "=":
		return n.changeElements(s, true)
	default:
		return unexpected(key + " " + value)
	}
	return nil
}

func (n *nft) changeElements(s *namedSet, adding bool) error {
	values, err := n.values()
	s.elements = slices.Clone(s.elements)
	for _, value := range values {
		_, isAddress := nftAddresses(value)
		_, isPort := parsePorts(value, "-")
		at := slices.Index(s.elements, value)
		switch {
		case s.kind == "ipv4_addr" && !isAddress || s.kind != "ipv4_addr" && !isPort || len(s.elements) > MaxRules:
			return unexpected(value)
		case strings.ContainsAny(value, "/-") && !s.interval:
			return nftError("You must add 'flags interval' to your set declaration if you want to add ranges")
		case adding && at < 0:
			s.elements = append(s.elements, value)
		case !adding && at < 0:
			return notFound(value)
		case !adding:
			s.elements = slices.Delete(s.elements, at, at+1)
		}
	}
	return err
}
