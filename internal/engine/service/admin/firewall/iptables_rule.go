package firewall

import (
	"cmp"
	"net/netip"
	"slices"
	"strings"
)

const (
	targets = "ACCEPT DROP RETURN REJECT LOG MASQUERADE REDIRECT DNAT SNAT"
	natDrop = "\nThe \"nat\" table is not intended for filtering, the use of DROP is therefore inhibited.\n\n"
)

// setting is the value of one option of a rule.
type setting struct {
	value        string
	negated, set bool
}

// saved writes a setting as iptables -S does, with a space before it.
func (s setting) saved(flag string) string {
	if !s.set {
		return ""
	}
	text := strings.TrimSuffix(" "+flag+" "+s.value, " ")
	if s.negated {
		return " !" + text
	}
	return text
}

// mark is the sign that a listing puts before a negated value.
func (s setting) mark() string {
	if s.negated {
		return "!"
	}
	return ""
}

// module is a match or a target, with the settings of its options.
type module struct {
	name     string
	settings map[string]setting
}

// moduleOptions names the options of each match and target that is understood.
func moduleOptions() map[string]string {
	return map[string]string{
		"tcp": "sport dport syn tcp-flags", "udp": "sport dport", "icmp": "icmp-type",
		"multiport": "sports dports sport dport", "state": "state", "conntrack": "ctstate", "comment": "comment",
		"limit": "limit limit-burst", "iprange": "src-range dst-range",
		"recent": "set update rcheck seconds hitcount name rsource mask",
		"REJECT": "reject-with", "LOG": "log-prefix log-level", "REDIRECT": "to-ports",
		"DNAT": "to-destination", "SNAT": "to-source",
	}
}

// readSpecification returns a rule's general settings, and its modules in the order of their loading.
func (x *iptables) readSpecification() (general map[string]setting, modules []module, err error) {
	general = map[string]setting{}
	load := func(name string) { modules = append(modules, module{name: name, settings: map[string]setting{}}) }
	var negated bool
	for i := 0; i < len(x.specification); i++ {
		item := x.specification[i]
		if item.Name == "tcp-flags" && i+1 < len(x.specification) {
			i++
			item.Value += " " + x.specification[i].Value
		}
		settings := general
		takes := func(m module) bool { return oneOf(item.Name, moduleOptions()[m.name]) }
		switch {
		case item.Name == "" && item.Value == "!" && !negated:
			negated = true
			continue
		case item.Name == "":
			return nil, nil, withAdvice(x.program, "Bad argument `"+item.Value+"'")
		case negated && oneOf(item.Name, "match jump goto comment limit reject-with"):
			return nil, nil, x.misuse("unexpected ! flag before --%s", item.Name)
		case item.Name == "match" && (moduleOptions()[item.Value] == "" || oneOf(item.Value, targets)):
			return nil, nil, x.misuse("Couldn't load match `%s':No such file or directory\n", item.Value)
		case item.Name == "match":
			load(item.Value)
			continue
		case item.Name == "jump" && oneOf(item.Value, targets):
			load(item.Value)
		case item.Name == "protocol":
			item.Value = protocolName(item.Value)
		case !oneOf(item.Name, "source destination in-interface out-interface jump goto"):
			// A protocol's own match is loaded by the first option that needs it.
			if implied := (module{name: general["protocol"].value}); !slices.ContainsFunc(modules, takes) && takes(implied) {
				load(implied.name)
			}
			settings = nil
			for _, m := range modules {
				if takes(m) {
					settings = m.settings
				}
			}
		}
		if settings == nil {
			return nil, nil, x.misuse("unknown option %q", "--"+item.Name)
		}
		if settings[item.Name].set {
			return nil, nil, x.misuse("multiple --%s options not allowed", item.Name)
		}
		settings[item.Name] = setting{value: item.Value, negated: negated, set: true}
		negated = false
	}
	return general, modules, nil
}

func protocolNumbers() map[string]string {
	return map[string]string{
		"all": "0", "icmp": "1", "tcp": "6", "udp": "17", "gre": "47", "esp": "50", "ipv6-icmp": "58", "sctp": "132",
	}
}

func protocolName(word string) string {
	for name, number := range protocolNumbers() {
		if number == word {
			return name
		}
	}
	return strings.Replace(strings.ToLower(word), "icmpv6", "ipv6-icmp", 1)
}

// parseRules returns the rule for each pair of the sources and destinations that are listed.
func (x *iptables) parseRules() ([]rule, error) {
	general, modules, err := x.readSpecification()
	if err != nil {
		return nil, err
	}
	base := rule{match: anyTraffic()}
	listed := columns{protocol: general["protocol"], in: general["in-interface"], out: general["out-interface"]}
	if err := x.applyGeneral(&base, &listed); err != nil {
		return nil, err
	}
	tail := listed.in.saved("-i") + listed.out.saved("-o") + listed.protocol.saved("-p")
	var targetText description
	for _, m := range modules {
		d, err := x.applyModule(&base, m, listed.protocol)
		if err != nil {
			return nil, err
		}
		if oneOf(m.name, targets) {
			targetText = d
			continue
		}
		tail += " -m " + m.name + d.saved
		listed.details.add(d)
	}
	listed.details.add(targetText)
	listed.target = cmp.Or(general["jump"].value, general["goto"].value)
	if err := x.applyTarget(&base, listed.target, general["goto"].set); err != nil {
		return nil, err
	}
	tail += general["jump"].saved("-j") + general["goto"].saved("-g") + targetText.saved

	sources, sourceErr := x.networks(general["source"])
	destinations, destinationErr := x.networks(general["destination"])
	if err := cmp.Or(sourceErr, destinationErr); err != nil {
		return nil, err
	}
	if len(sources)*len(destinations) > MaxRules {
		return nil, x.fail("No buffer space available")
	}
	var rules []rule
	for _, source := range sources {
		for _, destination := range destinations {
			r, own := base, listed
			own.source, own.destination = source, destination
			r.network(true, netip.MustParsePrefix(source.value), source.negated)
			r.network(false, netip.MustParsePrefix(destination.value), destination.negated)
			r.text, r.columns = source.saved("-s")+destination.saved("-d")+tail, &own
			rules = append(rules, r)
		}
	}
	return rules, nil
}

func (x *iptables) applyGeneral(r *rule, listed *columns) error {
	switch p := listed.protocol; {
	case p.set && protocolNumbers()[p.value] == "":
		return x.misuse("unknown protocol %q specified", p.value)
	case p.value == "all":
		listed.protocol = setting{}
	case p.set:
		r.protocol(p.value, p.negated)
	}
	if listed.out.set && oneOf(x.words[0], "INPUT PREROUTING") {
		return x.misuse("Can't use -o with %s\n", x.words[0])
	}
	if listed.in.set && oneOf(x.words[0], "OUTPUT POSTROUTING") {
		return x.misuse("Can't use -i with %s\n", x.words[0])
	}
	for _, device := range []setting{listed.in, listed.out} {
		if device.set {
			r.device(device.value, device.negated)
		}
	}
	return nil
}

func (x *iptables) applyTarget(r *rule, target string, isGoto bool) error {
	verdicts := map[string]verdict{"ACCEPT": accept, "DROP": drop, "REJECT": drop, "RETURN": goBack}
	nat := x.table.name == "nat"
	switch c := x.table.chain(target); {
	case nat && verdicts[target] == drop:
		return x.misuse(natDrop)
	case !nat && oneOf(target, "MASQUERADE REDIRECT DNAT SNAT"), c != nil && c.hook != "":
		const invalid = "%s %s:  RULE_APPEND failed (Operation not supported): rule in chain %s"
		return refuse(4, invalid, x.program, iptablesVersion, x.words[0])
	case nat && target == "ACCEPT":
		// It ends the translation, and lets nothing through.
	case target == "" || oneOf(target, targets) && !isGoto:
		r.verdict = verdicts[target]
	case c == nil:
		return x.misuse("Chain '%s' does not exist", target)
	case isGoto:
		r.verdict, r.target = goTo, target
	default:
		r.verdict, r.target = jump, target
	}
	return nil
}

// networks splits a list of addresses, and writes each in full. One that means any is left unset.
func (x *iptables) networks(list setting) ([]setting, error) {
	anywhere := "0.0.0.0/0"
	if x.table.ipv6() {
		anywhere = "::/0"
	}
	words := strings.Split(cmp.Or(list.value, anywhere), ",")
	if list.negated && len(words) > 1 {
		return nil, x.misuse("! not allowed with multiple source or destination IP addresses")
	}
	var networks []setting
	for _, word := range words {
		network, ok := parseNetwork(strings.TrimSpace(word))
		if !ok || network.Addr().Is6() != x.table.ipv6() {
			return nil, x.misuse("host/network `%s' not found", word)
		}
		narrows := network.Bits() > 0 || list.negated
		networks = append(networks, setting{value: network.String(), negated: list.negated, set: narrows})
	}
	return networks, nil
}
