package firewall

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// ufw is what that command keeps. While it is on, its rules stand in chains of iptables.
type ufw struct {
	enabled bool
	logging string
	// defaults holds deny or reject for the directions that do not allow.
	defaults map[string]string
	rules    []ufwRule
}

func (u ufw) clone() ufw {
	u.defaults, u.rules = maps.Clone(u.defaults), slices.Clone(u.rules)
	return u
}

// ufwChains gives the built-in chain for each of ufw's directions.
func ufwChains() map[string]string {
	return map[string]string{"incoming": "INPUT", "outgoing": "OUTPUT", "routed": "FORWARD"}
}

func ufwDirections() []string { return []string{"incoming", "outgoing", "routed"} }

func startingUFW(file func(path string) string) ufw {
	setting := func(path, name string) string {
		found := strings.Split("\n"+file(path), "\n"+name+"=")
		value, _, _ := strings.Cut(found[len(found)-1], "\n")
		return strings.Trim(value, "\"' \r")
	}
	u := ufw{enabled: setting("/etc/ufw/ufw.conf", "ENABLED") != "no", logging: "low", defaults: map[string]string{}}
	actions := map[string]string{"DROP": "deny", "REJECT": "reject"}
	for direction, builtIn := range ufwChains() {
		if action := actions[setting("/etc/default/ufw", "DEFAULT_"+builtIn+"_POLICY")]; action != "" {
			u.defaults[direction] = action
		}
	}
	return u
}

// loadUFW makes the chains of iptables agree with ufw's rules, or with none.
func (e *Edit) loadUFW(rules []ufwRule) error {
	for _, program := range []string{"iptables", "ip6tables"} {
		t := e.ipTable(program, "filter")
		for _, direction := range ufwDirections() {
			builtIn := t.chain(ufwChains()[direction])
			own := "ufw-user-" + builtIn.hook
			var commands [][]string
			for _, r := range rules {
				if r.direction == direction && r.ipv6() == t.ipv6() {
					commands = append(commands, r.commands(own)...)
				}
			}
			if err := e.fillChain(t, builtIn, own, commands); err != nil {
				return err
			}
		}
	}
	return nil
}

// fillChain gives a chain its rules, and a jump to it from a built-in chain, unless it has never had any.
func (e *Edit) fillChain(t *table, builtIn *chain, name string, commands [][]string) error {
	if c := t.chain(name); c != nil {
		c.rules = nil
	} else if len(commands) > 0 {
		t.chains = append(t.chains, &chain{name: name})
	}
	if len(commands) > 0 && t.references(name) == 0 {
		commands = append(commands, []string{"-A", builtIn.name, "-j", name})
	}
	for _, args := range commands {
		if err := e.IPTables(t.family, args); err != nil {
			return err
		}
	}
	return nil
}

func (e *Edit) setUFWPolicies(defaults map[string]string) {
	for direction, builtIn := range ufwChains() {
		e.ipTable("iptables", "filter").chain(builtIn).drops = defaults[direction] != ""
	}
}

func (e *Edit) startUFW() error {
	e.ufw.enabled = true
	e.setUFWPolicies(e.ufw.defaults)
	return e.loadUFW(e.ufw.rules)
}

func (e *Edit) stopUFW() error {
	if !e.ufw.enabled {
		return nil
	}
	e.ufw.enabled = false
	e.setUFWPolicies(nil)
	return e.loadUFW(nil)
}

// RunUFW starts or stops ufw as its daemon does.
func (e *Edit) RunUFW(running bool) error {
	if running {
		return e.startUFW()
	}
	return e.stopUFW()
}

const ufwUsage = `ERROR: Invalid syntax

Usage: ufw [--force] [--dry-run] COMMAND
 enable | disable | reload | reset | version | logging LEVEL | app list
 status [numbered|verbose] | show added
 default allow|deny|reject [incoming|outgoing|routed]
 [route] [delete|insert NUM|prepend] allow|deny|reject|limit RULE
 delete NUM`

// UFW runs a command of ufw, without its options. confirm asks the user, and is nil under --force.
func (e *Edit) UFW(words []string, confirm func() (bool, error)) error {
	command := strings.Join(words, " ")
	verb, rest, _ := strings.Cut(command, " ")
	switch {
	case command == "enable":
		e.note("enable", "")
		e.say("Firewall is active and enabled on system startup")
		return e.startUFW()
	case command == "disable":
		e.note("disable", "")
		e.say("Firewall stopped and disabled on system startup")
		return e.stopUFW()
	case command == "reload" && e.ufw.enabled:
		e.say("Firewall reloaded")
		return e.startUFW()
	case command == "reload":
		e.say("Firewall not enabled (skipping reload)")
	case command == "reset":
		return e.resetUFW(confirm)
	case command == "version":
		e.say("ufw 0.36.2")
	case command == "app list":
		e.say("Available applications:\n  %s", strings.Join(slices.Sorted(maps.Keys(ufwApplications())), "\n  "))
	case command == "show added":
		e.showAdded()
	case verb == "status" && (rest == "" || oneOf(rest, "numbered verbose")):
		e.ufwStatus(rest)
	case verb == "logging" && oneOf(rest, "on off low medium high full"):
		e.ufw.logging = cmp.Or(map[string]string{"on": "low"}[rest], rest)
		e.say("Logging %s", cmp.Or(map[string]string{"off": "disabled"}[rest], "enabled"))
	case verb == "default":
		return e.ufwDefault(rest)
	case verb == "delete" && isNumber(rest):
		return e.deleteNumbered(rest, confirm)
	default:
		return e.changeUFWRules(words)
	}
	return nil
}

// agreed asks a question, if there is anyone to ask.
func (e *Edit) agreed(question string, confirm func() (bool, error)) (bool, error) {
	if confirm == nil {
		return true, nil
	}
	e.out.WriteString(question + "Proceed with operation (y|n)? ")
	yes, err := confirm()
	if !yes {
		e.say("Aborted")
	}
	return yes, err
}

func (e *Edit) resetUFW(confirm func() (bool, error)) error {
	if yes, err := e.agreed("Resetting all rules to installed defaults. ", confirm); !yes {
		return err
	}
	e.note("flush", "")
	e.say("Backing up 'user.rules' to '/etc/ufw/user.rules.old'")
	e.ufw.rules = nil
	return e.stopUFW()
}

func (e *Edit) ufwDefault(words string) error {
	action, direction, _ := strings.Cut(words, " ")
	direction = cmp.Or(direction, "incoming")
	if !oneOf(action, "allow deny reject") || ufwChains()[direction] == "" {
		return refuse(1, ufwUsage)
	}
	e.ufw.defaults[direction] = strings.TrimPrefix(action, "allow")
	if t := e.ipTable("iptables", "filter"); e.ufw.enabled {
		e.setPolicy(t, t.chain(ufwChains()[direction]), action != "allow")
	}
	e.say("Default %s policy changed to '%s'\n(be sure to update your rules accordingly)", direction, action)
	return nil
}

func (e *Edit) deleteNumbered(number string, confirm func() (bool, error)) error {
	n, _ := strconv.Atoi(number)
	if n < 1 || n > len(e.ufw.rules) {
		return refuse(1, "ERROR: Could not find rule '%s'", number)
	}
	if yes, err := e.agreed("Deleting:\n "+e.ufw.rules[n-1].String()+"\n", confirm); !yes {
		return err
	}
	return e.setUFWRules(slices.Delete(e.ufw.rules, n-1, n), "deleted")
}

func (e *Edit) changeUFWRules(words []string) error {
	in := &reader{words: words}
	in.accept("rule")
	routed := in.accept("route")
	deleting := in.accept("delete")
	routed = routed || in.accept("route")
	at, done := len(e.ufw.rules), "added"
	if in.accept("prepend") {
		at, done = 0, "inserted"
	} else if in.accept("insert") {
		number := in.next()
		n, _ := strconv.Atoi(number)
		if n < 1 || n > len(e.ufw.rules) {
			return refuse(1, "ERROR: Invalid position '%s'", number)
		}
		at, done = n-1, "inserted"
	}
	r, err := parseUFWRule(in, routed)
	if err != nil {
		return err
	}
	rules := e.ufw.rules
	same := slices.IndexFunc(rules, func(old ufwRule) bool { return old.ufwTraffic == r.ufwTraffic })
	switch {
	case deleting && (same < 0 || rules[same].action != r.action):
		e.say("Could not delete non-existent rule")
	case deleting:
		return e.setUFWRules(slices.Delete(rules, same, same+1), "deleted")
	case len(rules) >= MaxRules:
		return refuse(1, "ERROR: there are too many rules")
	case same < 0:
		return e.setUFWRules(slices.Insert(rules, at, r), done)
	case done == "inserted":
		e.say("Skipping inserting existing rule")
	case rules[same] == r:
		e.say("Skipping adding existing rule")
	default:
		rules[same] = r
		return e.setUFWRules(rules, "updated")
	}
	return nil
}

func (e *Edit) setUFWRules(rules []ufwRule, done string) error {
	e.ufw.rules = rules
	if !e.ufw.enabled {
		e.say("Rules updated")
		return nil
	}
	e.say("Rule %s", done)
	return e.loadUFW(rules)
}

func (e *Edit) showAdded() {
	e.say("Added user rules (see 'ufw status' for running firewall):")
	for _, r := range e.ufw.rules {
		e.say("ufw %s", r)
	}
	if len(e.ufw.rules) == 0 {
		e.say("(None)")
	}
}

func (e *Edit) ufwStatus(form string) {
	u := e.ufw
	if !u.enabled {
		e.say("Status: inactive")
		return
	}
	e.say("Status: active")
	if form == "verbose" {
		var defaults []string
		for _, direction := range ufwDirections() {
			defaults = append(defaults, cmp.Or(u.defaults[direction], "allow")+" ("+direction+")")
		}
		logging := strings.Replace("on ("+u.logging+")", "on (off)", "off", 1)
		e.say("Logging: %s\nDefault: %s\nNew profiles: skip", logging, strings.Join(defaults, ", "))
	}
	if len(u.rules) == 0 {
		return
	}
	const heading = "\n%[1]sTo                         Action      From\n%[1]s--                         ------      ----"
	if form == "numbered" {
		e.say(heading, "     ")
		for i, r := range u.rules {
			e.say("[%2d] %s", i+1, r.row(form))
		}
		e.say("")
		return
	}
	e.say(heading, "")
	for _, direction := range ufwDirections() {
		rules := slices.DeleteFunc(slices.Clone(u.rules), func(r ufwRule) bool { return r.direction != direction })
		for _, r := range rules {
			e.say("%s", r.row(form))
		}
		if len(rules) > 0 {
			e.say("")
		}
	}
}
