package admin

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/redcase/redcase/internal/engine/service"
	"github.com/redcase/redcase/schema/evidence"
)

// firewall is one list of rules behind all three commands.
type firewall struct {
	rules    []evidence.Rule
	disabled bool
}

const lastPort = 65535

// match is the traffic that a rule is about, as the command gave it.
type match struct {
	direction, ports, addresses string
	// notPorts and notAddresses say that those were negated.
	notPorts, notAddresses, narrow bool
}

// ports reads a list such as "22,80/tcp,6000:6007" or "ssh" as ranges. None means all.
func ports(spec string, negated bool) [][2]int64 {
	named := map[string]int64{"ssh": 22, "openssh": 22, "smtp": 25, "dns": 53, "http": 80, "www": 80, "https": 443, "mysql": 3306, "postgresql": 5432, "redis": 6379}
	number := func(word string) int64 {
		n, _ := strconv.ParseUint(word, 10, 16)
		return cmp.Or(named[word], int64(n))
	}
	var found [][2]int64
	for _, item := range list(strings.ToLower(spec)) {
		item, _, _ = strings.Cut(item, "/")
		first, last, _ := strings.Cut(strings.Replace(item, "-", ":", 1), ":")
		if r := [2]int64{number(first), cmp.Or(number(last), number(first))}; r[1] != 0 {
			found = append(found, r)
		}
	}
	if found == nil {
		return [][2]int64{{0, lastPort}}
	}
	if !negated {
		return found
	}
	slices.SortFunc(found, func(a, b [2]int64) int { return cmp.Compare(a[0], b[0]) })
	var rest [][2]int64
	next := int64(1)
	for _, r := range append(found, [2]int64{lastPort + 1, lastPort + 1}) {
		if next < r[0] {
			rest = append(rest, [2]int64{next, r[0] - 1})
		}
		next = max(next, r[1]+1)
	}
	return rest
}

// narrow reports whether a rule with this protocol, interface and list of states misses new TCP connections.
func narrow(protocol, device, states string) bool {
	return protocol != "" && !oneOf(strings.ToLower(protocol), "tcp all any 6 0") || device == "lo" ||
		states != "" && !slices.Contains(list(strings.ToLower(states)), "new")
}

// direction reads the name of a chain or hook.
func direction(chain string) string {
	return cmp.Or(map[string]string{"output": "out", "postrouting": "out", "forward": "forward"}[strings.ToLower(chain)], "in")
}

// remote picks the other machine's end of a rule.
func remote[T any](direction string, from, to T) T {
	if direction == "out" {
		return to
	}
	return from
}

// filter records a change, once for each range of ports and each address.
func (c *call) filter(action string, m match) {
	addresses := list(m.addresses)
	if len(addresses) == 0 {
		addresses = []string{""}
	}
	for _, r := range ports(m.ports, m.notPorts) {
		for _, address := range addresses {
			rule := evidence.Rule{Action: action, Port: r[0], LastPort: r[1], Direction: m.direction, Narrow: m.narrow}
			if address = strings.TrimSuffix(address, "/32"); m.notAddresses {
				rule.Except = address
			} else if !oneOf(address, "any 0.0.0.0/0 0/0 ::/0") {
				rule.Source = address
			}
			c.apply(rule)
		}
	}
}

func (c *call) apply(rule evidence.Rule) {
	c.locked(func(now evidence.Stamp) {
		f := &c.firewall
		rule.Stamp, rule.Command = now, c.line()
		c.system.Firewall = append(c.system.Firewall, rule)
		switch rule.Action {
		case "allow", "deny":
			f.rules = append(f.rules, rule)
		case "delete":
			f.rules = slices.DeleteFunc(f.rules, func(old evidence.Rule) bool {
				old.Stamp, old.Action, old.Command = rule.Stamp, rule.Action, rule.Command
				return old == rule
			})
		case "flush":
			f.rules = slices.DeleteFunc(f.rules, func(old evidence.Rule) bool { return rule.Direction == "" || old.Direction == rule.Direction })
		default:
			f.disabled = rule.Action == "disable"
		}
	})
}

func (c *call) rules() (f firewall) {
	c.locked(func(evidence.Stamp) { f = firewall{slices.Clone(c.firewall.rules), c.firewall.disabled} })
	return f
}

func (c *call) listRules(heading, allow, deny string) {
	c.say("%s", heading)
	for i, rule := range c.rules().rules {
		port := "any port"
		if rule.Port != 0 {
			port = "dpt:" + strconv.FormatInt(rule.Port, 10)
		}
		if rule.Port != 0 && rule.LastPort != rule.Port {
			port += ":" + strconv.FormatInt(rule.LastPort, 10)
		}
		address := cmp.Or(rule.Source, "anywhere")
		if rule.Except != "" {
			address = "!" + rule.Except
		}
		c.say("%-3d %-7s %-7s %-18s %s", i+1, map[string]string{"allow": allow, "deny": deny}[rule.Action], rule.Direction, address, port)
	}
}

// deleteNumbered deletes a rule by its place in the listing, and reports whether word is such a number.
func (c *call) deleteNumbered(word string) (bool, error) {
	n, err := strconv.Atoi(word)
	if err != nil {
		return false, nil
	}
	rules := c.rules().rules
	if n < 1 || n > len(rules) {
		return true, service.Refusef("there is no rule %d", n)
	}
	rules[n-1].Action = "delete"
	c.apply(rules[n-1])
	return true, nil
}

// verdict returns the action of a rule with these words, or "" if it neither allows nor denies.
func verdict(words ...string) string {
	for _, word := range words {
		switch strings.ToLower(word) {
		case "accept", "allow", "limit":
			return "allow"
		case "drop", "reject", "deny":
			return "deny"
		}
	}
	return ""
}

// following returns the word after the first of keys.
func following(words []string, keys string) string {
	if i := slices.IndexFunc(words, func(word string) bool { return oneOf(word, keys) }); i >= 0 && i+1 < len(words) {
		return words[i+1]
	}
	return ""
}
