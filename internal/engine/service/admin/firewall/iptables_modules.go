package firewall

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// description is a module's options as -S, -L -n and -L write them, each with a space before it.
type description struct{ saved, numeric, named string }

func (d *description) add(more description) {
	d.saved += more.saved
	d.numeric += more.numeric
	d.named += more.named
}

// describe is for options that hold no port, and so are listed in one way.
func describe(saved, listed string) description {
	return description{saved: saved, numeric: listed, named: listed}
}

// applyModule narrows a rule by a match, and describes that match or target.
func (x *iptables) applyModule(r *rule, m module, protocol setting) (description, error) {
	if oneOf(m.name, "tcp udp icmp") && (protocol.value != m.name || protocol.negated) {
		return description{}, x.misuse("the %s match needs `-p %[1]s'", m.name)
	}
	if len(m.settings) == 0 && oneOf(m.name, "multiport state conntrack comment iprange recent DNAT SNAT") {
		return description{}, x.misuse("%s: no option was given", m.name)
	}
	switch m.name {
	case "tcp", "udp":
		return x.portMatch(r, m)
	case "multiport":
		return x.multiportMatch(r, m, protocol)
	case "state":
		return x.stateMatch(r, m, "state")
	case "conntrack":
		return x.stateMatch(r, m, "ctstate")
	case "icmp":
		return x.icmpMatch(m.settings["icmp-type"])
	case "limit":
		return x.limitMatch(m)
	case "recent":
		return x.recentMatch(r, m)
	case "iprange":
		return x.rangeMatch(r, m)
	case "comment":
		comment := m.settings["comment"].value
		return describe(" --comment "+quoted(comment), " /* "+comment+" */"), nil
	}
	return x.targetOptions(m, protocol)
}

// quoted writes a text as iptables-save does.
func quoted(text string) string {
	const plain = "_-0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	if text != "" && strings.Trim(text, plain) == "" {
		return text
	}
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, `'`, `\'`).Replace(text) + `"`
}

func (r *rule) matchPorts(option string, ports set, negated bool) {
	if option[0] == 's' {
		r.sourcePorts(ports, negated)
	} else {
		r.ports = r.ports.narrowed(ports, negated)
	}
}

func (x *iptables) portMatch(r *rule, m module) (description, error) {
	d := describe("", " "+m.name)
	for _, option := range []string{"sport", "dport"} {
		s := m.settings[option]
		if !s.set {
			continue
		}
		ports, ok := parsePorts(s.value, ":")
		if !ok {
			return d, x.misuse("invalid port/service `%s' specified", s.value)
		}
		r.matchPorts(option, set{ports}, s.negated)
		label := " " + option[:1] + "pt:"
		if ports.first != ports.last {
			label = " " + option[:1] + "pts:"
		}
		s.value = ports.portText(":", true)
		label += s.mark()
		d.add(description{saved: s.saved("--" + option), numeric: label + s.value, named: label + ports.portText(":", false)})
	}
	flags := m.settings["tcp-flags"]
	if syn := m.settings["syn"]; syn.set {
		flags = setting{value: "FIN,SYN,RST,ACK SYN", negated: syn.negated, set: true}
	}
	if !flags.set {
		return d, nil
	}
	const tcpFlags, synBit = "FIN SYN RST PSH ACK URG", 2
	expanded := strings.NewReplacer("ALL", strings.ReplaceAll(tcpFlags, " ", ",")).Replace(strings.ToUpper(flags.value))
	examined, wanted, _ := strings.Cut(expanded, " ")
	examinedBits, examined, examinedOK := orderNames(examined, tcpFlags)
	wantedBits, wanted, wantedOK := orderNames(wanted, tcpFlags)
	if !examinedOK || !wantedOK {
		return d, x.misuse("Unknown TCP flag `%s'", flags.value)
	}
	r.require(examinedBits&synBit == wantedBits, flags.negated)
	flags.value = examined + " " + wanted
	d.add(description{
		saved:   flags.saved("--tcp-flags"),
		numeric: fmt.Sprintf(" flags:%s0x%02X/0x%02X", flags.mark(), examinedBits, wantedBits),
		named:   " flags:" + flags.mark() + examined + "/" + wanted,
	})
	return d, nil
}

// orderNames puts a list of names in the order of known, each of which stands for one bit.
func orderNames(list, known string) (bits int, ordered string, ok bool) {
	if list == "NONE" {
		return 0, list, true
	}
	given := strings.Split(list, ",")
	var names []string
	for i, name := range strings.Fields(known) {
		if slices.Contains(given, name) {
			bits |= 1 << i
			names = append(names, name)
		}
	}
	unknown := slices.ContainsFunc(given, func(name string) bool { return !oneOf(name, known) })
	return bits, strings.Join(names, ","), !unknown
}

func (x *iptables) multiportMatch(r *rule, m module, protocol setting) (d description, err error) {
	if !oneOf(protocol.value, "tcp udp") || protocol.negated {
		return d, x.misuse("multiport needs `-p tcp', `-p udp', `-p udplite', `-p sctp' or `-p dccp'")
	}
	if len(m.settings) > 1 {
		return d, x.misuse("multiport can only have one option")
	}
	for option, s := range m.settings {
		option = option[:1] + "ports"
		var all set
		var numbers, names []string
		for word := range strings.SplitSeq(s.value, ",") {
			ports, ok := parsePorts(word, ":")
			if !ok {
				return d, x.misuse("invalid port/service `%s' specified", word)
			}
			if len(numbers) == 15 {
				return d, x.misuse("too many ports specified")
			}
			all = all.union(set{ports})
			numbers, names = append(numbers, ports.portText(":", true)), append(names, ports.portText(":", false))
		}
		r.matchPorts(option, all, s.negated)
		s.value = strings.Join(numbers, ",")
		label := " multiport " + option + " "
		if s.negated {
			label += " !"
		}
		d = description{saved: s.saved("--" + option), numeric: label + s.value, named: label + strings.Join(names, ",")}
	}
	return d, nil
}

func (x *iptables) stateMatch(r *rule, m module, option string) (description, error) {
	s := m.settings[option]
	_, states, ok := orderNames(strings.ToUpper(s.value), "INVALID NEW RELATED ESTABLISHED UNTRACKED")
	if !ok {
		return description{}, x.misuse("Bad %s %q", option, s.value)
	}
	r.states(strings.Split(states, ","), s.negated)
	s.value = states
	return describe(s.saved("--"+option), s.saved(option)), nil
}

func (x *iptables) icmpMatch(s setting) (description, error) {
	types := map[string]string{"0": "echo-reply", "3": "destination-unreachable", "8": "echo-request", "11": "time-exceeded"}
	for number, name := range types {
		if s.value == number || s.value == name {
			s.value = number
			numeric, named := " icmp"+s.mark()+"type "+number, " icmp "+s.mark()+name
			return description{saved: s.saved("--icmp-type"), numeric: numeric, named: named}, nil
		}
	}
	return description{}, x.misuse("Unknown ICMP type `%s'", s.value)
}

// limitMatch leaves the rule as it is: a first connection is under any limit.
func (x *iptables) limitMatch(m module) (description, error) {
	rate, burst := cmp.Or(m.settings["limit"].value, "3/hour"), cmp.Or(m.settings["limit-burst"].value, "5")
	count, unit, _ := strings.Cut(rate, "/")
	for _, period := range [][2]string{{"second", "sec"}, {"minute", "min"}, {"hour", "hour"}, {"day", "day"}} {
		if !strings.HasPrefix(period[0], unit) || !isNumber(count) || !isNumber(burst) {
			continue
		}
		rate = count + "/" + period[1]
		saved := strings.TrimSuffix(" --limit "+rate+" --limit-burst "+burst, " --limit-burst 5")
		return describe(saved, " limit: avg "+rate+" burst "+burst), nil
	}
	return description{}, x.misuse("bad rate %q", rate)
}

func isNumber(word string) bool {
	_, err := strconv.ParseUint(word, 10, 32)
	return err == nil
}

// recentMatch takes a first connection for one from an address that has not been seen.
func (x *iptables) recentMatch(r *rule, m module) (d description, err error) {
	d = describe("", " recent:")
	for _, mode := range [][2]string{{"set", "SET"}, {"rcheck", "CHECK"}, {"update", "UPDATE"}} {
		if s := m.settings[mode[0]]; s.set {
			r.require(mode[0] == "set", s.negated)
			d.add(describe(s.saved("--"+mode[0]), " "+mode[1]))
		}
	}
	if d.saved == "" {
		return d, x.misuse("recent: you must specify one of `--set', `--rcheck' `--update' or `--remove'")
	}
	seconds, hits := m.settings["seconds"], m.settings["hitcount"]
	d.add(describe(seconds.saved("--seconds")+hits.saved("--hitcount"), seconds.saved("seconds:")+hits.saved("hit_count:")))
	name, mask := cmp.Or(m.settings["name"].value, "DEFAULT"), cmp.Or(m.settings["mask"].value, "255.255.255.255")
	d.add(describe(" --name "+name+" --mask "+mask+" --rsource", " name: "+name+" side: source mask: "+mask))
	return d, nil
}

func (x *iptables) rangeMatch(r *rule, m module) (d description, err error) {
	for _, end := range [][2]string{{"src-range", "source"}, {"dst-range", "destination"}} {
		s := m.settings[end[0]]
		if !s.set {
			continue
		}
		addresses, ok := parseAddressRange(s.value)
		if !ok {
			return d, x.misuse("iprange: Bad value for \"--%s\" option: %q", end[0], s.value)
		}
		r.addresses(end[1] == "source", addresses, s.negated)
		d.add(describe(s.saved("--"+end[0]), " "+end[1]+" IP range "+strings.Replace(s.mark(), "!", "! ", 1)+s.value))
	}
	return d, nil
}

func (x *iptables) targetOptions(m module, protocol setting) (description, error) {
	switch m.name {
	case "REJECT":
		const replies = `icmp-port-unreachable icmp-host-unreachable icmp-net-unreachable icmp-proto-unreachable
			icmp-host-prohibited icmp-net-prohibited icmp-admin-prohibited icmp6-port-unreachable icmp6-adm-prohibited`
		reply := "icmp-port-unreachable"
		if x.table.ipv6() {
			reply = "icmp6-port-unreachable"
		}
		reply = cmp.Or(m.settings["reject-with"].value, reply)
		if !oneOf(reply, replies) && (reply != "tcp-reset" || protocol.value != "tcp") {
			return description{}, x.misuse("unknown reject type %q", reply)
		}
		return describe(" --reject-with "+reply, " reject-with "+reply), nil
	case "LOG":
		return x.logOptions(m)
	case "REDIRECT":
		return describe(m.settings["to-ports"].saved("--to-ports"), m.settings["to-ports"].saved("redir ports")), nil
	case "DNAT", "SNAT":
		option := moduleOptions()[m.name]
		return describe(m.settings[option].saved("--"+option), " to:"+m.settings[option].value), nil
	}
	return description{}, nil
}

func (x *iptables) logOptions(m module) (description, error) {
	names := strings.Fields("emerg alert crit err warn notice info debug")
	word := strings.NewReplacer("warning", "warn", "error", "err").Replace(cmp.Or(m.settings["log-level"].value, "warn"))
	level, err := strconv.Atoi(word)
	if err != nil {
		level = slices.Index(names, word)
	}
	if level < 0 || level >= len(names) {
		return description{}, x.misuse("log level %q unknown", word)
	}
	d := description{numeric: fmt.Sprint(" LOG flags 0 level ", level), named: " LOG level " + names[level]}
	if prefix := m.settings["log-prefix"]; prefix.set {
		d.add(describe(" --log-prefix "+quoted(prefix.value), ` prefix "`+prefix.value+`"`))
	}
	if names[level] != "warn" {
		d.saved += fmt.Sprint(" --log-level ", level)
	}
	return d, nil
}
