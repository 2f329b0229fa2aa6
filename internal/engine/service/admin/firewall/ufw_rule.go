package firewall

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

type ufwRule struct {
	action, comment string
	ufwTraffic
}

// ufwTraffic is what a rule is about. A second rule about the same replaces the first.
type ufwTraffic struct {
	direction, protocol string
	from, to            ufwEnd
}

// ufwEnd is one end of a connection. An empty field means any.
type ufwEnd struct{ address, ports, application, device string }

// ufwApplications gives the TCP ports of the profiles that common packages bring.
func ufwApplications() map[string]string {
	return map[string]string{
		"OpenSSH": "22", "SSH": "22", "WWW": "80", "WWW Secure": "443", "WWW Full": "80,443",
		"Nginx HTTP": "80", "Nginx HTTPS": "443", "Nginx Full": "80,443",
	}
}

func parseUFWRule(in *reader, routed bool) (ufwRule, error) {
	r := ufwRule{action: in.next()}
	r.direction = "incoming"
	if i := slices.Index(in.words, "comment"); i >= 0 && i == len(in.words)-2 {
		r.comment, in.words = in.words[i+1], in.words[:i]
	}
	if !oneOf(r.action, "allow deny reject limit") || in.done() {
		return r, refuse(1, ufwUsage)
	}
	for oneOf(in.peek(), "in out") {
		end := &r.to
		if in.next() == "out" {
			r.direction, end = "outgoing", &r.from
		}
		if in.accept("on") {
			end.device = in.next()
		}
	}
	if routed {
		r.direction, r.from.device, r.to.device = "routed", r.to.device, r.from.device
	}
	if oneOf(in.peek(), "log log-all") {
		in.next()
	}
	var err error
	if len(in.words) == 1 {
		err = r.readShort(in.next())
	} else {
		err = r.readLong(in)
	}
	if err == nil && r.protocol == "" && strings.ContainsAny(r.from.ports+r.to.ports, ":,") {
		err = refuse(1, "ERROR: Must specify 'tcp' or 'udp' with multiple ports")
	}
	return r, err
}

// readShort reads the form that is only a port, a service or an application.
func (r *ufwRule) readShort(word string) error {
	ports, protocol, _ := strings.Cut(word, "/")
	if protocol != "" && !oneOf(protocol, "tcp udp") {
		return refuse(1, "ERROR: Bad port")
	}
	r.protocol = protocol
	if _, isService := parsePort(ports); !isService && strings.Trim(ports, "0123456789:,") != "" {
		return r.readApplication(&r.to, word)
	}
	return r.readPorts(&r.to, ports)
}

func (r *ufwRule) readLong(in *reader) error {
	if len(in.words)%2 != 0 {
		return refuse(1, "ERROR: Wrong number of arguments")
	}
	var end *ufwEnd
	for !in.done() {
		var err error
		switch key, value := in.next(), in.next(); {
		case key == "from":
			end = &r.from
			err = end.readAddress(value, "source")
		case key == "to":
			end = &r.to
			err = end.readAddress(value, "destination")
		case key == "proto" && oneOf(value, "tcp udp esp gre any"):
			r.protocol = strings.TrimPrefix(value, "any")
		case key == "port" && end != nil:
			err = r.readPorts(end, value)
		case key == "app" && end != nil:
			err = r.readApplication(end, value)
		default:
			err = refuse(1, "ERROR: Invalid token '%s'", key)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (end *ufwEnd) readAddress(word, side string) error {
	if oneOf(word, "any 0.0.0.0/0") {
		return nil
	}
	network, ok := parseNetwork(word)
	if !ok {
		return refuse(1, "ERROR: Bad %s address", side)
	}
	end.address = shortNetwork(network)
	return nil
}

func (r *ufwRule) readPorts(end *ufwEnd, list string) error {
	var numbers []string
	for word := range strings.SplitSeq(list, ",") {
		ports, ok := parsePorts(word, ":")
		if !ok || ports.first == 0 {
			return refuse(1, "ERROR: Bad port")
		}
		numbers = append(numbers, ports.portText(":", true))
	}
	end.ports = strings.Join(numbers, ",")
	// A service's name brings its protocol, unless it has both.
	if _, named := parsePort(list); named && !isNumber(list) && !oneOf(list, "domain https snmp ldap openvpn nfs") {
		r.protocol = cmp.Or(r.protocol, map[string]string{"ntp": "udp"}[list], "tcp")
	}
	return nil
}

func (r *ufwRule) readApplication(end *ufwEnd, name string) error {
	for known, ports := range ufwApplications() {
		if strings.EqualFold(known, name) {
			end.application, end.ports, r.protocol = known, ports, "tcp"
			return nil
		}
	}
	return refuse(1, "ERROR: Could not find a profile matching '%s'", name)
}

func (r ufwRule) ipv6() bool { return strings.Contains(r.from.address+r.to.address, ":") }

// commands returns the arguments with which iptables adds the rule to a chain.
func (r ufwRule) commands(chain string) (commands [][]string) {
	protocols := []string{r.protocol}
	if r.protocol == "" && r.from.ports+r.to.ports != "" {
		protocols = []string{"tcp", "udp"}
	}
	in, out := r.to.device, r.from.device
	if r.direction == "routed" {
		in, out = out, in
	}
	target := cmp.Or(map[string]string{"deny": "DROP", "reject": "REJECT"}[r.action], "ACCEPT")
	for _, protocol := range protocols {
		args := []string{"-A", chain}
		for _, option := range [][2]string{
			{"-p", protocol}, {"-s", r.from.address}, {"-d", r.to.address}, {"-i", in}, {"-o", out},
			{"--sport", r.from.ports}, {"--dport", r.to.ports}, {"-j", target},
		} {
			if flag, value := option[0], option[1]; strings.Contains(value, ",") {
				args = append(args, "-m", "multiport", flag+"s", value)
			} else if value != "" {
				args = append(args, flag, value)
			}
		}
		commands = append(commands, args)
	}
	return commands
}

func withProtocol(ports, protocol string) string { return strings.TrimSuffix(ports+"/"+protocol, "/") }

// String writes the rule as the command that adds it.
func (r ufwRule) String() string {
	words := []string{r.action}
	add := func(key, value string) {
		if value != "" {
			words = append(words, key, value)
		}
	}
	switch r.direction {
	case "routed":
		words = []string{"route", r.action}
		add("in on", r.from.device)
		add("out on", r.to.device)
	case "outgoing":
		words = append(words, "out")
		add("on", r.from.device)
	default:
		add("in on", r.to.device)
	}
	if r.from == (ufwEnd{}) && r.to.address+r.to.device == "" && r.to.ports != "" {
		words = append(words, cmp.Or(r.to.application, withProtocol(r.to.ports, r.protocol)))
	} else {
		for i, end := range []ufwEnd{r.from, r.to} {
			if end.address+end.ports != "" {
				add([]string{"from", "to"}[i], cmp.Or(end.address, "any"))
				add("port", end.ports)
			}
		}
		add("proto", r.protocol)
	}
	if r.comment != "" {
		add("comment", "'"+r.comment+"'")
	}
	return strings.Join(words, " ")
}

// row writes the rule as a form of "ufw status" does.
func (r ufwRule) row(form string) string {
	action := strings.ToUpper(r.action) + map[string]string{"outgoing": " OUT", "routed": " FWD"}[r.direction]
	if r.direction == "incoming" && form != "" {
		action += " IN"
	}
	row := fmt.Sprintf("%-26s %-12s%-26s", r.place(r.to, form), action, r.place(r.from, form))
	if r.direction == "outgoing" && form == "numbered" {
		row += " (out)"
	}
	if r.comment != "" {
		row += " # " + r.comment
	}
	return row
}

func (r ufwRule) place(end ufwEnd, form string) string {
	text := cmp.Or(end.address, "Anywhere")
	switch ports := withProtocol(end.ports, r.protocol); {
	case end.application != "" && form == "verbose":
		text = end.address + " " + ports + " (" + end.application + ")"
	case end.ports != "":
		text = end.address + " " + cmp.Or(end.application, ports)
	case r.from.ports+r.to.ports == "":
		text = withProtocol(text, r.protocol)
	}
	if end.device != "" {
		text += " on " + end.device
	}
	return strings.TrimSpace(text)
}
