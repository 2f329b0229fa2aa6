package firewall

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// nftRule reads one rule, and writes it as nft lists it.
type nftRule struct {
	rule
	*reader
	table *table
	// family is ip or ip6, once a match has implied one.
	family  string
	written []string
}

func parseNFTRule(t *table, in *reader) (rule, error) {
	p := &nftRule{rule: rule{match: anyTraffic()}, reader: in, table: t}
	if in.atEnd() {
		return p.rule, unexpected(in.peek())
	}
	for !in.atEnd() {
		word := in.next()
		if p.verdict != carryOn && word != "comment" {
			return p.rule, nftError("Statement after terminal statement has no effect")
		}
		if err := p.statement(word); err != nil {
			return p.rule, err
		}
	}
	p.text = strings.Join(p.written, " ")
	return p.rule, nil
}

func (p *nftRule) write(words ...string) { p.written = append(p.written, words...) }

func inQuotes(word string) string { return `"` + strings.Trim(word, `"`) + `"` }

// take writes the words that follow, as far as they match a pattern, and reports whether any did.
func (p *nftRule) take(pattern string) bool {
	ahead := strings.Join(p.words[:min(8, len(p.words))], " ") + " "
	found := regexp.MustCompile(`^(?:` + pattern + `) `).FindString(ahead)
	for range strings.Fields(found) {
		p.write(p.next())
	}
	return found != ""
}

func (p *nftRule) statement(word string) error {
	if word == "meta" && oneOf(p.peek(), "iif oif iifname oifname") {
		word = p.next()
	}
	p.write(word)
	switch word {
	case "accept", "drop", "return":
		p.verdict = map[string]verdict{"accept": accept, "drop": drop, "return": goBack}[word]
	case "reject":
		p.verdict = drop
		replies := map[string]string{"ip": "with icmp port-unreachable", "ip6": "with icmpv6 port-unreachable"}
		if !p.take(`with (tcp reset|icmp(x|v6)? (type )?[a-z]+-[a-z]+)`) && p.table.family == "inet" && p.family != "" {
			p.write(replies[p.family])
		}
	case "jump", "goto":
		p.verdict, p.target = map[string]verdict{"jump": jump, "goto": goTo}[word], p.next()
		p.write(p.target)
		if c := p.table.chain(p.target); c == nil || c.hook != "" {
			return notFound(p.target)
		}
	case "counter":
		if !p.take(`packets \d+ bytes \d+`) {
			p.write("packets 0 bytes 0")
		}
	case "comment":
		p.write(inQuotes(p.next()))
	case "log":
		if p.accept("prefix") {
			p.write("prefix", inQuotes(p.next()))
		}
		p.take(`level (emerg|alert|crit|err|warn|notice|info|debug)`)
	case "limit":
		p.require(!slices.Contains(p.words[:min(2, len(p.words))], "over"), false)
		if !p.take(`rate (over )?\d+/(second|minute|hour|day)( burst \d+ packets)?`) {
			return unexpected(p.peek())
		}
	case "masquerade":
	case "iif", "oif", "iifname", "oifname":
		return p.comparison(word)
	case "ip", "ip6", "tcp", "udp", "th", "ct", "meta", "icmp", "icmpv6":
		field := p.next()
		p.write(field)
		return p.comparison(word + " " + field)
	default:
		return unexpected(word)
	}
	return nil
}

// comparison reads the values that a field is compared with, and narrows the rule by them.
func (p *nftRule) comparison(field string) error {
	negated, braced := p.accept("!="), p.peek() == "{"
	if negated {
		p.write("!=")
	}
	values, err := p.values()
	if err != nil {
		return err
	}
	name, isSet := strings.CutPrefix(values[0], "@")
	if isSet && p.table.set(name) == nil {
		return notFound(name)
	} else if isSet {
		values = slices.Clone(p.table.set(name).elements)
	}
	if err := p.narrow(field, values, negated); err != nil {
		return err
	}
	switch {
	case isSet:
		p.write("@" + name)
	case braced && len(values) > 1:
		p.write("{ " + strings.Join(values, ", ") + " }")
	default:
		p.write(strings.Join(values, ","))
	}
	return nil
}

// narrow also puts the values into the form and order in which they are listed.
func (p *nftRule) narrow(field string, values []string, negated bool) error {
	header, _, _ := strings.Cut(field, " ")
	if oneOf(header, "ip ip6") {
		p.family, p.ipv6 = header, p.ipv6 || header == "ip6"
	}
	if oneOf(header, "tcp udp icmp icmpv6") {
		p.protocol(header, false)
	}
	switch field {
	case "iif", "oif", "iifname", "oifname":
		for i, name := range values {
			values[i] = inQuotes(name)
		}
		p.require(slices.ContainsFunc(values, func(name string) bool { return name != `"lo"` }), negated)
	case "ct state":
		p.states(values, negated)
		return allOf(values, "new established related invalid untracked")
	case "ip protocol", "ip6 nexthdr", "meta l4proto":
		p.tcp = p.tcp && slices.Contains(values, "tcp") != negated
		p.udp = p.udp && slices.Contains(values, "udp") != negated
		return allOf(values, "tcp udp icmp icmpv6 ipv6-icmp igmp esp ah gre sctp")
	case "icmp type", "icmpv6 type":
	case "tcp dport", "udp dport", "th dport", "tcp sport", "udp sport", "th sport":
		return p.narrowPorts(field[len(header)+1:], values, negated)
	case "ip saddr", "ip daddr":
		var all set
		for _, value := range values {
			addresses, ok := nftAddresses(value)
			if !ok {
				return nftError("Could not resolve hostname: %s", value)
			}
			all = all.union(addresses)
		}
		p.addresses(field == "ip saddr", all, negated)
	case "ip6 saddr", "ip6 daddr":
		for _, value := range values {
			network, ok := parseNetwork(value)
			if !ok || network.Addr().Is4() {
				return nftError("Could not resolve hostname: %s", value)
			}
			p.network(field == "ip6 saddr", network, negated)
		}
	default:
		return unexpected(field)
	}
	return nil
}

func (p *nftRule) narrowPorts(option string, values []string, negated bool) error {
	var spans []span
	for _, value := range values {
		ports, ok := parsePorts(value, "-")
		if !ok {
			return nftError("Could not resolve service: %s", value)
		}
		spans = append(spans, ports)
	}
	slices.SortFunc(spans, func(a, b span) int { return cmp.Compare(a.first, b.first) })
	for i, ports := range spans {
		values[i] = ports.portText("-", true)
	}
	p.matchPorts(option, set{}.union(spans), negated)
	return nil
}

func allOf(values []string, choices string) error {
	for _, value := range values {
		if !oneOf(value, choices) {
			return unexpected(value)
		}
	}
	return nil
}

func nftAddresses(word string) (set, bool) {
	if network, ok := parseNetwork(word); ok && network.Addr().Is4() {
		return addressesIn(network), true
	}
	return parseAddressRange(word)
}
