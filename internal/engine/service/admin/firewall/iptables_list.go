package firewall

import (
	"cmp"
	"fmt"
	"net/netip"
	"slices"
	"strconv"
	"strings"
)

// columns is a rule as iptables -L shows it.
type columns struct {
	target                                 string
	protocol, in, out, source, destination setting
	details                                description
}

// listed returns the chains in the order of a listing: those built in, and then the rest by name.
func (t *table) listed() []*chain {
	chains := slices.Clone(t.chains)
	builtIn := len(strings.Fields(builtInChains()[t.name]))
	slices.SortFunc(chains[builtIn:], func(a, b *chain) int { return cmp.Compare(a.name, b.name) })
	return chains
}

func (c *chain) policy() string {
	if c.drops {
		return "DROP"
	}
	return "ACCEPT"
}

func (x *iptables) list(chains []*chain) error {
	only, err := strconv.Atoi(cmp.Or(x.words[1], "0"))
	if err != nil {
		return x.misuse("Invalid rule number `%s'", x.words[1])
	}
	saving := x.action == "list-rules"
	for _, c := range chains {
		switch {
		case !saving || only != 0:
		case c.hook != "":
			x.say("-P %s %s", c.name, c.policy())
		default:
			x.say("-N %s", c.name)
		}
	}
	for n, c := range chains {
		if !saving && n > 0 {
			x.say("")
		}
		if !saving && only == 0 {
			x.heading(c)
		}
		for i, r := range c.rules {
			switch {
			case only != 0 && only != i+1:
			case saving:
				x.say("-A %s%s", c.name, r.text)
			default:
				x.row(i+1, r)
			}
		}
	}
	return nil
}

func (x *iptables) heading(c *chain) {
	switch {
	case c.hook == "":
		x.say("Chain %s (%d references)", c.name, x.table.references(c.name))
	case x.Has("verbose"):
		x.say("Chain %s (policy %s 0 packets, 0 bytes)", c.name, c.policy())
	default:
		x.say("Chain %s (policy %s)", c.name, c.policy())
	}
	if x.Has("line-numbers") {
		x.out.WriteString("num  ")
	}
	if x.Has("verbose") {
		x.say(" pkts bytes target     prot opt in     out     source               destination         ")
	} else {
		x.say("target     prot opt source               destination         ")
	}
}

func (x *iptables) row(number int, r rule) {
	c, numeric := r.columns, x.Has("numeric")
	protocol, details, anyDevice := cmp.Or(c.protocol.value, "all"), c.details.named, "any"
	if numeric {
		protocol, details, anyDevice = protocolNumbers()[protocol], c.details.numeric, "*"
	}
	if x.Has("line-numbers") {
		fmt.Fprintf(&x.out, "%-4d ", number)
	}
	if x.Has("verbose") {
		x.out.WriteString("    0     0 ")
	}
	fmt.Fprintf(&x.out, "%-9s %1s%-5s-- ", c.target, c.protocol.mark(), protocol)
	if x.Has("verbose") {
		in, out := c.in.mark()+cmp.Or(c.in.value, anyDevice), c.out.mark()+cmp.Or(c.out.value, anyDevice)
		fmt.Fprintf(&x.out, " %-6s %-6s ", in, out)
	}
	for _, end := range []setting{c.source, c.destination} {
		address := shortNetwork(netip.MustParsePrefix(end.value))
		if !end.set && !numeric {
			address = "anywhere"
		}
		fmt.Fprintf(&x.out, "%1s%-19s ", end.mark(), address)
	}
	if r.verdict == goTo {
		details = "[goto] " + details
	}
	x.say("%s", details)
}
