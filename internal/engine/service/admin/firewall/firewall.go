// Package firewall keeps the rules that iptables, ufw and nft are given, and works out what they would do.
// The rules filter nothing.
package firewall

import (
	"fmt"
	"slices"
	"strings"

	"github.com/redcase/redcase/schema/evidence"
)

// Error is a command's refusal, in the words and with the status of the real program.
type Error struct {
	Status int
	Text   string
}

func (e *Error) Error() string { return e.Text }

func refuse(status int, format string, a ...any) error {
	return &Error{Status: status, Text: fmt.Sprintf(format, a...)}
}

// Firewall is the state of the three commands. A value is never changed: [Firewall.Change] returns the next.
type Firewall struct {
	tables []*table
	ufw    ufw
	// Blocked is what the rules add up to.
	Blocked []evidence.Block
	// reached has a record of each rule, as far as a built-in chain leads to it.
	reached []evidence.Rule
}

type table struct {
	// family is "iptables" or "ip6tables" for those commands' tables, and else nft's word.
	family, name string
	chains       []*chain
	sets         []namedSet
	// handles counts the chains and rules that nft has made in it, and handle is its own number.
	handles, handle int
}

type chain struct {
	name string
	// hook is input, output, forward, prerouting or postrouting; empty where only a jump leads.
	hook  string
	drops bool
	rules []rule
	// kind, priority and handle are nft's.
	kind, priority string
	handle         int
}

type verdict int

const (
	carryOn verdict = iota
	accept
	drop
	goBack
	jump
	goTo
)

type rule struct {
	match
	verdict verdict
	// target is the chain of a jump.
	target string
	// text is the rule as its command saves it, and columns as iptables -L lists it.
	text    string
	columns *columns
	handle  int
}

func (t *table) chain(name string) *chain {
	if i := slices.IndexFunc(t.chains, func(c *chain) bool { return c.name == name }); i >= 0 {
		return t.chains[i]
	}
	return nil
}

// references counts the jumps to a chain.
func (t *table) references(name string) (n int) {
	for _, c := range t.chains {
		for _, r := range c.rules {
			if r.target == name {
				n++
			}
		}
	}
	return n
}

func (t *table) remove(c *chain) {
	t.chains = slices.DeleteFunc(t.chains, func(other *chain) bool { return other == c })
}

func (c *chain) direction() string {
	directions := map[string]string{
		"input": "in", "prerouting": "in", "output": "out", "postrouting": "out", "forward": "forward",
	}
	return directions[c.hook]
}

// New returns the firewall of a machine with these files: nft has Debian's empty table,
// and ufw is on, and lets all through, unless its files say otherwise.
func New(file func(path string) string) *Firewall {
	filter := &table{family: "inet", name: "filter", handle: 1}
	for _, hook := range []string{"input", "forward", "output"} {
		filter.handles++
		c := &chain{name: hook, hook: hook, kind: "filter", priority: "filter", handle: filter.handles}
		filter.chains = append(filter.chains, c)
	}
	e := &Edit{Firewall: Firewall{tables: []*table{filter}, ufw: startingUFW(file)}}
	if e.ufw.enabled && len(e.ufw.defaults) > 0 {
		// With no rules, neither can fail.
		_ = e.startUFW()
		_ = e.evaluate()
	}
	return &e.Firewall
}

// Edit is one command's work on a copy of the firewall.
type Edit struct {
	Firewall
	out strings.Builder
	// noted are the records that no comparison of rules shows, and wholesale says that they tell of the rules that went.
	noted     []evidence.Rule
	wholesale bool
}

// Result is what a command did.
type Result struct {
	Next   *Firewall
	Output string
	// Changes lack their stamp and command.
	Changes []evidence.Rule
}

// Change runs a command. One that fails has no effect.
func (f *Firewall) Change(command func(*Edit) error) (Result, error) {
	e := f.edit()
	if err := command(e); err != nil {
		return Result{}, err
	}
	if err := e.evaluate(); err != nil {
		return Result{}, err
	}
	changes := e.noted
	if !e.wholesale {
		for _, gone := range surplus(f.reached, e.reached) {
			gone.Action = "delete"
			changes = append(changes, gone)
		}
		for _, opened := range surplus(f.denyingPolicies(), e.denyingPolicies()) {
			opened.Action = "allow"
			changes = append(changes, opened)
		}
	}
	changes = append(changes, surplus(e.denyingPolicies(), f.denyingPolicies())...)
	changes = append(changes, surplus(e.reached, f.reached)...)
	return Result{Next: &e.Firewall, Output: e.out.String(), Changes: changes}, nil
}

func (f *Firewall) edit() *Edit {
	e := &Edit{Firewall: Firewall{ufw: f.ufw.clone()}}
	for _, old := range f.tables {
		t := *old
		t.chains, t.sets = nil, slices.Clone(t.sets)
		for _, oldChain := range old.chains {
			c := *oldChain
			c.rules = slices.Clone(c.rules)
			t.chains = append(t.chains, &c)
		}
		e.tables = append(e.tables, &t)
	}
	return e
}

// surplus returns the records that are more often in these than in others.
func surplus(these, others []evidence.Rule) (more []evidence.Rule) {
	counts := map[evidence.Rule]int{}
	for _, record := range others {
		counts[record]++
	}
	for _, record := range these {
		if counts[record]--; counts[record] < 0 {
			more = append(more, record)
		}
	}
	return more
}

func (e *Edit) say(format string, a ...any) { fmt.Fprintf(&e.out, format+"\n", a...) }

func (e *Edit) table(family, name string) *table {
	if i := slices.IndexFunc(e.tables, func(t *table) bool { return t.family == family && t.name == name }); i >= 0 {
		return e.tables[i]
	}
	return nil
}

// note records a change to all the rules of a direction, or with none to the whole firewall.
func (e *Edit) note(action, direction string) {
	e.noted = append(e.noted, evidence.Rule{Action: action, Direction: direction, LastPort: lastPort})
	e.wholesale = true
}

// setPolicy sets what a built-in chain does with traffic that no rule decides. It is recorded even if it was so before.
func (e *Edit) setPolicy(t *table, c *chain, drops bool) {
	if c.drops == drops {
		e.noted = append(e.noted, policyRecord(t, c))
	}
	c.drops = drops
}

func policyRecord(t *table, c *chain) evidence.Rule {
	record := evidence.Rule{Action: "allow", Direction: c.direction(), LastPort: lastPort, Narrow: t.ipv6()}
	if c.drops {
		record.Action = "deny"
	}
	return record
}

// denyingPolicies has a record for each built-in chain that drops by default.
func (f *Firewall) denyingPolicies() (records []evidence.Rule) {
	for _, t := range f.tables {
		for _, c := range t.chains {
			if c.drops {
				records = append(records, policyRecord(t, c))
			}
		}
	}
	return records
}

func (t *table) ipv6() bool { return t.family == "ip6tables" || t.family == "ip6" }

func oneOf(word, choices string) bool { return slices.Contains(strings.Fields(choices), word) }
