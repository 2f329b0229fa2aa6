package firewall

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/redcase/redcase/internal/engine/service/admin/getopt"
)

// IPTablesOptions declares the options of iptables and ip6tables.
const IPTablesOptions = `A|append= I|insert= R|replace= D|delete= C|check= P|policy= N|new|new-chain= E|rename-chain=
	L|list S|list-rules F|flush X|delete-chain Z|zero V|version t|table= n|numeric v|verbose x|exact
	line|line-number|line-numbers w|wait=? p|proto|protocol= s|src|source= d|dst|destination= i|in-interface=
	o|out-interface= j|jump= g|goto= m|match= source-port|sport= destination-port|dport= syn tcp-flags= icmp-type=
	source-ports|sports= destination-ports|dports= state= ctstate= comment= limit= limit-burst= src-range= dst-range=
	set update rcheck seconds= hitcount= name= rsource mask= reject-with= log-prefix= log-level=
	to-port|to-ports= to-destination= to-source=`

const (
	iptablesVersion = "v1.8.9 (nf_tables)"
	actions         = `append insert replace delete check policy new-chain rename-chain
		list list-rules flush delete-chain zero version`
)

// iptables is one command line of iptables or ip6tables.
type iptables struct {
	*Edit
	getopt.Line
	program string
	table   *table
	action  string
	// words are the action's chain, and what follows it: a number, a policy or a new name.
	words []string
	// specification holds the options that describe a rule.
	specification []getopt.Item
}

// misuse is the refusal of a command line that makes no sense.
func misuse(program, format string, a ...any) error {
	return withAdvice(program, program+" "+iptablesVersion+": "+fmt.Sprintf(format, a...))
}

func withAdvice(program, text string) error {
	return refuse(2, "%s\nTry `%s -h' or '%[2]s --help' for more information.", text, program)
}

func (x *iptables) misuse(format string, a ...any) error { return misuse(x.program, format, a...) }

func (x *iptables) fail(reason string) error { return refuse(1, "%s: %s.", x.program, reason) }

func builtInChains() map[string]string {
	return map[string]string{
		"filter": "INPUT FORWARD OUTPUT", "nat": "PREROUTING INPUT OUTPUT POSTROUTING",
		"mangle": "PREROUTING INPUT FORWARD OUTPUT POSTROUTING", "raw": "PREROUTING OUTPUT",
	}
}

// ipTable returns one of a program's tables, which is made on first use.
func (e *Edit) ipTable(program, name string) *table {
	if t := e.table(program, name); t != nil {
		return t
	}
	t := &table{family: program, name: name}
	for builtIn := range strings.FieldsSeq(builtInChains()[name]) {
		t.chains = append(t.chains, &chain{name: builtIn, hook: strings.ToLower(builtIn)})
	}
	e.tables = append(e.tables, t)
	return t
}

func checkTable(program, name string) error {
	if builtInChains()[name] == "" {
		const advice = "Perhaps iptables or your kernel needs to be upgraded."
		return refuse(3, "%s %s: table '%s' does not exist\n%s", program, iptablesVersion, name, advice)
	}
	return nil
}

// IPTables runs a command line of program, which is iptables or ip6tables.
func (e *Edit) IPTables(program string, args []string) error {
	line, err := getopt.Parse(IPTablesOptions, args)
	if bad, ok := errors.AsType[*getopt.Error](err); ok && bad.Unknown {
		return misuse(program, "unknown option %q", bad.Option)
	} else if ok {
		return misuse(program, "option %q requires an argument", bad.Option)
	}
	name := cmp.Or(line.Get("table"), "filter")
	if err := checkTable(program, name); err != nil {
		return err
	}
	x := &iptables{Edit: e, Line: line, program: program, table: e.ipTable(program, name)}
	if err := x.sortItems(); err != nil {
		return err
	}
	if oneOf(x.action, "append insert replace delete check") {
		return x.changeRules()
	}
	if len(x.specification) > 0 {
		return x.misuse("Illegal option `%s' with this command", cmp.Or(x.specification[0].Name, x.specification[0].Value))
	}
	return x.changeChains()
}

// sortItems tells the action and its words from the rule.
func (x *iptables) sortItems() error {
	wordCounts := map[string]int{"append": 1, "check": 1, "new-chain": 1, "flush": 1, "delete-chain": 1}
	var previous string
	for _, item := range x.Items {
		switch {
		case oneOf(item.Name, actions) && x.action != "":
			return x.misuse("Cannot use --%s with --%s", item.Name, x.action)
		case oneOf(item.Name, actions):
			x.action = item.Name
			if item.Value != "" {
				x.words = []string{item.Value}
			}
		case oneOf(item.Name, "table numeric verbose exact line-numbers wait"):
		case item.Name == "" && previous == "wait" && strings.Trim(item.Value, "0123456789") == "":
		case item.Name == "" && item.Value != "!" && previous == x.action && len(x.words) < cmp.Or(wordCounts[x.action], 2):
			x.words = append(x.words, item.Value)
			continue
		default:
			x.specification = append(x.specification, item)
		}
		previous = item.Name
	}
	if x.action == "" {
		return x.misuse("no command specified")
	}
	x.words = append(x.words, "", "")
	return nil
}

const noChain = "No chain/target/match by that name"

func (x *iptables) changeRules() error {
	rules, err := x.parseRules()
	if err != nil {
		return err
	}
	position, err := strconv.Atoi(cmp.Or(x.words[1], "1"))
	if err != nil || position < 1 {
		return x.misuse("Invalid rule number `%s'", x.words[1])
	}
	c, at := x.table.chain(x.words[0]), position-1
	numbered := x.words[1] != ""
	switch {
	case c == nil && oneOf(x.action, "append insert replace"):
		return x.fail(noChain)
	case x.action == "append":
		c.rules = append(c.rules, rules...)
	case x.action == "insert" && at > len(c.rules):
		return x.fail("Index of insertion too big")
	case x.action == "insert":
		slices.Reverse(rules)
		c.rules = slices.Insert(c.rules, at, rules...)
	case x.action == "replace" && (!numbered || len(rules) > 1):
		return x.misuse("-R requires a rule number")
	case x.action == "replace" && at >= len(c.rules):
		return x.fail("Index of replacement too big")
	case x.action == "replace":
		c.rules[at] = rules[0]
	case !numbered:
		return x.find(c, rules)
	case len(x.specification) > 0:
		return x.misuse("Illegal option `%s' with this command", x.specification[0].Name)
	case c == nil:
		return x.fail(noChain)
	case at >= len(c.rules):
		return x.fail("Index of deletion too big")
	default:
		c.rules = slices.Delete(c.rules, at, at+1)
	}
	return nil
}

// find checks for rules, or deletes them.
func (x *iptables) find(c *chain, rules []rule) error {
	for _, wanted := range rules {
		at := -1
		if c != nil {
			at = slices.IndexFunc(c.rules, func(r rule) bool { return r.text == wanted.text })
		}
		if at < 0 {
			return x.fail("Bad rule (does a matching rule exist in that chain?)")
		}
		if x.action == "delete" {
			c.rules = slices.Delete(c.rules, at, at+1)
		}
	}
	return nil
}

func (x *iptables) changeChains() error {
	name, chains := x.words[0], x.table.listed()
	c := x.table.chain(name)
	switch {
	case x.action == "version":
		x.say("%s %s", x.program, iptablesVersion)
		return nil
	case x.action == "new-chain":
		return x.newChain(name)
	case c != nil:
		chains = []*chain{c}
	case name != "" || oneOf(x.action, "policy rename-chain"):
		return x.fail(noChain)
	}
	switch x.action {
	case "list", "list-rules":
		return x.list(chains)
	case "flush":
		x.flush(chains, c)
	case "delete-chain":
		return x.deleteChains(chains, c != nil)
	case "rename-chain":
		return x.rename(c, x.words[1])
	case "policy":
		return x.policy(c, x.words[1])
	}
	return nil
}

func (x *iptables) policy(c *chain, policy string) error {
	switch {
	case policy == "":
		return x.misuse("-P requires a chain and a policy")
	case c.hook == "":
		return x.fail("Bad built-in chain name")
	case !oneOf(policy, "ACCEPT DROP"):
		return x.fail("Bad policy name. Run `dmesg' for more information")
	case x.table.name == "nat" && policy == "DROP":
		return x.misuse(natDrop)
	case x.table.name == "filter":
		x.setPolicy(x.table, c, policy == "DROP")
	default:
		c.drops = policy == "DROP"
	}
	return nil
}

func (x *iptables) newChain(name string) error {
	switch {
	case name == "" || len(name) > 28 || strings.ContainsAny(name, " \t\n") || name[0] == '-' || name[0] == '!':
		return x.misuse("Invalid chain name `%s'", name)
	case oneOf(name, targets):
		return x.misuse("chain name may not clash with target name\n")
	case x.table.chain(name) != nil:
		return x.fail("Chain already exists")
	}
	x.table.chains = append(x.table.chains, &chain{name: name})
	return nil
}

// flush empties chains. only is the chain that was named, if one was.
func (x *iptables) flush(chains []*chain, only *chain) {
	for _, c := range chains {
		c.rules = nil
	}
	switch {
	case x.table.name != "filter" || x.table.ipv6():
	case only == nil:
		x.note("flush", "")
	case only.hook != "":
		x.note("flush", only.direction())
	}
}

func (x *iptables) deleteChains(chains []*chain, named bool) error {
	for _, c := range chains {
		switch {
		case c.hook != "" && named:
			return x.fail("Can't delete built-in chain")
		case c.hook != "":
		case len(c.rules) > 0 || x.table.references(c.name) > 0:
			const busy = "%s %s:  CHAIN_DEL failed (Device or resource busy): chain %s"
			return refuse(4, busy, x.program, iptablesVersion, c.name)
		default:
			x.table.remove(c)
		}
	}
	return nil
}

func (x *iptables) rename(c *chain, name string) error {
	if c.hook != "" {
		return x.fail(noChain)
	}
	if err := x.newChain(name); err != nil {
		return err
	}
	x.table.chain(name).rules = c.rules
	x.table.remove(c)
	for _, other := range x.table.chains {
		for i, r := range other.rules {
			if r.target == c.name {
				listed := *r.columns
				listed.target = name
				r.target, r.text, r.columns = name, strings.TrimSuffix(r.text, c.name)+name, &listed
				other.rules[i] = r
			}
		}
	}
	return nil
}
