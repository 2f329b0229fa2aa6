package admin

import (
	"cmp"
	"slices"
	"strings"
)

func iptables(c *call) error {
	o := parse(c.args, "t table A append I insert R replace D delete P policy p protocol s source d destination j jump m match "+
		"i o dport dports destination-port sport state ctstate comment reject-with", false)
	negated := func(flags string) bool {
		i := slices.IndexFunc(c.args, func(arg string) bool { return oneOf(arg, flags) })
		return i > 0 && c.args[i-1] == "!"
	}
	// A negated protocol, interface or state leaves a rule about as wide as one without it.
	plain := func(names, flags string) string { return map[bool]string{false: o.get(names)}[negated(flags)] }
	m := match{
		direction: direction(o.get("A append I insert R replace D delete P policy")),
		ports:     o.get("dport dports destination-port"), notPorts: negated("--dport --dports --destination-port"),
		narrow: narrow(plain("p protocol", "-p --protocol"), plain("i o", "-i -o"), plain("state ctstate", "--state --ctstate")),
	}
	m.addresses = remote(m.direction, o.get("s source"), o.get("d destination"))
	m.notAddresses = negated(remote(m.direction, "-s --source", "-d --destination"))
	switch {
	case o.has("L list S list-rules") || c.name == "iptables-save":
		c.listRules("Chain INPUT (policy ACCEPT)", "ACCEPT", "DROP")
	case o.has("F flush") && cmp.Or(o.get("t table"), "filter") != "filter":
	case o.has("F flush") && o.operand(0) != "":
		c.filter("flush", match{direction: direction(o.operand(0))})
	case o.has("F flush"):
		c.filter("flush", match{})
	case o.has("D delete"):
		if numbered, err := c.deleteNumbered(o.operand(0)); numbered {
			return err
		}
		c.filter("delete", m)
	case o.has("A append I insert R replace P policy"):
		if action := verdict(o.get("j jump"), o.operand(0)); action != "" {
			c.filter(action, m)
		}
	case o.has("C check"):
		return status(1)
	case !o.has("N X Z new-chain delete-chain zero"):
		return usage("iptables -A|-I|-D chain rule | -P chain target | -F | -L")
	}
	return nil
}

func ufw(c *call) error {
	o := parse(c.args, "", false)
	words, verb := o.operands, o.operand(0)
	if i := slices.Index(words, "comment"); i >= 0 {
		words = words[:i]
	}
	m := match{direction: "in", ports: following(words, "port")}
	if slices.ContainsFunc(words, func(word string) bool { return oneOf(word, "out outgoing") }) {
		m.direction = "out"
	}
	if verb == "route" || slices.Contains(words, "routed") {
		m.direction = "forward"
	}
	m.addresses = following(words, remote(m.direction, "from", "to"))
	if m.ports == "" && following(words, "from to") == "" && len(words) > 1 {
		m.ports = words[len(words)-1]
	}
	_, protocol, _ := strings.Cut(m.ports, "/")
	m.narrow = narrow(cmp.Or(protocol, following(words, "proto")), following(words, "on"), "")
	switch {
	case o.has("dry-run"), oneOf(verb, "reload logging version app"):
	case oneOf(verb, "status show") && c.rules().disabled:
		c.say("Status: inactive")
	case oneOf(verb, "status show"):
		c.listRules("Status: active", "ALLOW", "DENY")
	case oneOf(verb, "enable disable"):
		c.filter(verb, match{})
		c.say("Firewall %sd", verb)
	case verb == "reset":
		c.filter("flush", match{})
		c.say("Rules reset")
	case verb == "delete":
		numbered, err := c.deleteNumbered(o.operand(1))
		if err != nil {
			return err
		}
		if !numbered {
			c.filter("delete", m)
		}
		c.say("Rule deleted")
	case verdict(words...) != "":
		c.filter(verdict(words...), m)
		c.say("Rules updated")
	default:
		return usage("ufw enable|disable|reset|status|default|allow|deny|reject|limit|delete")
	}
	return nil
}

func nft(c *call) error {
	o := parse(c.args, "f file", false)
	commands := strings.Join(o.operands, " ")
	if o.has("f file") {
		var err error
		if commands, err = c.read(o.get("f file")); err != nil {
			return err
		}
	}
	if commands == "" {
		return usage("nft add|insert|delete|flush|list ...")
	}
	var chain string
	for _, line := range jobLines(commands) {
		words := strings.Fields(strings.NewReplacer("{", " ", "}", " ", ";", " ", ", ", ",", "!= { ", "!", "!= ", "!").Replace(line))
		if i := slices.Index(words, "rule"); i >= 0 {
			// The chain follows the table, and the family if one is given.
			chain = following(words[i:], cmp.Or(following(words[i:min(i+3, len(words))], "inet ip ip6"), following(words, "rule")))
		}
		chain = cmp.Or(following(words, "hook"), chain)
		m := match{direction: direction(chain)}
		m.ports, m.notPorts = strings.CutPrefix(following(words, "dport"), "!")
		m.addresses, m.notAddresses = strings.CutPrefix(following(words, remote(m.direction, "saddr", "daddr")), "!")
		m.narrow = slices.ContainsFunc(words, func(word string) bool { return oneOf(word, "udp icmp icmpv6") }) ||
			narrow("", strings.Trim(following(words, "iif iifname oif oifname"), `"`), following(words, "state"))
		switch verb := strings.Fields(line)[0]; {
		case o.has("c check"):
		case verb == "list":
			c.listRules("table inet filter", "accept", "drop")
		case verb == "flush", verb == "delete" && following(words, "delete") != "rule":
			c.filter("flush", match{})
		case verb == "delete":
			c.filter("delete", m)
		case verdict(words...) != "":
			c.filter(verdict(words...), m)
		}
	}
	return nil
}
