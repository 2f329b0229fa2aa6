package firewall

import (
	"cmp"
	"net/netip"
	"slices"

	"github.com/redcase/redcase/schema/evidence"
)

// Limits on a firewall. A command that would pass one is refused.
const (
	MaxRules = 1000
	// maxDepth is the kernel's own limit on jumps. It is also what stops a loop.
	maxDepth = 16
	// maxWork bounds the ranges that one evaluation handles, since jumps and overlaps multiply them.
	maxWork = 20_000_000
	// maxRecords bounds the lists that one evaluation makes.
	maxRecords = 10 * MaxRules
)

// walk follows traffic through one table, in one direction.
type walk struct {
	table               *table
	direction, protocol string
	work                *int
	tooDeep             bool
	denied              []traffic
	reached             []evidence.Rule
}

// evaluate works out which rules are reached, and what they add up to.
func (f *Firewall) evaluate() error {
	f.reached, f.Blocked = nil, nil
	var work, rules int
	for _, t := range f.tables {
		for _, c := range t.chains {
			rules += len(c.rules) + 1
			if c.hook == "" {
				continue
			}
			w := walk{table: t, direction: c.direction(), work: &work}
			w.reach(c, []traffic{allTraffic()}, false, 0)
			if w.tooDeep {
				return refuse(4, "Too many links")
			}
			f.reached = append(f.reached, w.reached...)
		}
	}
	for _, direction := range []string{"in", "out", "forward"} {
		for _, protocol := range []string{"tcp", "udp"} {
			f.block(walk{direction: direction, protocol: protocol, work: &work})
		}
	}
	if rules > MaxRules || work > maxWork || max(len(f.reached), len(f.Blocked)) > maxRecords {
		return refuse(4, "No buffer space available: there are too many rules")
	}
	return nil
}

// block adds the traffic that any built-in chain turns away: a packet must pass them all.
func (f *Firewall) block(w walk) {
	passing := []traffic{allTraffic()}
	for _, t := range f.tables {
		for _, c := range t.chains {
			if t.ipv6() || c.direction() != w.direction {
				continue
			}
			w.table = t
			accepted, undecided := w.decide(c, passing, 0)
			if c.drops {
				w.denied, undecided = append(w.denied, undecided...), nil
			}
			passing = append(accepted, undecided...)
		}
	}
	for _, flow := range w.denied {
		for _, addresses := range flow.addresses {
			for _, ports := range flow.ports {
				if len(f.Blocked) > maxRecords {
					return
				}
				f.Blocked = append(f.Blocked, evidence.Block{
					Direction: w.direction, Protocol: w.protocol, Port: ports.first, LastPort: ports.last,
					Address: addressOf(addresses.first).String(), LastAddress: addressOf(addresses.last).String(),
				})
			}
		}
	}
}

// spend counts the work of matching flows against one rule, and reports whether any more may be done.
func (w *walk) spend(flows []traffic) bool {
	*w.work += 10
	for _, flow := range flows {
		*w.work += len(flow.addresses) + len(flow.ports)
	}
	return *w.work <= maxWork && len(w.reached) <= maxRecords
}

// decide sends flows through a chain. It returns those that are accepted, and those that come back.
func (w *walk) decide(c *chain, flows []traffic, depth int) (accepted, returned []traffic) {
	for _, r := range c.rules {
		if depth > maxDepth || !w.spend(flows) {
			break
		}
		matching, local := r.going(w.direction)
		applies := w.protocol == "tcp" && r.tcp || w.protocol == "udp" && r.udp
		if !applies || !local || r.ipv6 || r.verdict == carryOn {
			continue
		}
		var inside []traffic
		inside, flows = matching.split(flows)
		switch r.verdict {
		case accept:
			accepted = append(accepted, inside...)
		case drop:
			w.denied = append(w.denied, inside...)
		case goBack:
			returned = append(returned, inside...)
		default:
			taken, back := w.decide(w.table.chain(r.target), inside, depth+1)
			accepted = append(accepted, taken...)
			if r.verdict == jump {
				flows = append(flows, back...)
			} else {
				returned = append(returned, back...)
			}
		}
	}
	return accepted, append(returned, flows...)
}

// reach records each rule that allows or denies, for the part of flows that jumps and returns let it see.
func (w *walk) reach(c *chain, flows []traffic, narrowPath bool, depth int) {
	w.tooDeep = w.tooDeep || depth >= maxDepth
	for _, r := range c.rules {
		if w.tooDeep || !w.spend(flows) {
			return
		}
		matching, local := r.going(w.direction)
		inside, outside := matching.split(flows)
		narrow := !r.tcp || !local
		switch r.verdict {
		case accept, drop:
			for _, flow := range inside {
				w.record(r, flow, narrowPath || narrow)
			}
		case jump, goTo:
			w.reach(w.table.chain(r.target), inside, narrowPath || narrow, depth+1)
		}
		if (r.verdict == goBack || r.verdict == goTo) && !narrow && !r.ipv6 {
			flows = outside
		}
	}
}

// record adds a record for each range of ports and each network.
func (w *walk) record(r rule, flow traffic, narrow bool) {
	record := evidence.Rule{Action: "allow", Direction: w.direction, Narrow: narrow}
	if r.verdict == drop {
		record.Action = "deny"
	}
	sources := flow.addresses.networks()
	switch spared := allAddresses().minus(flow.addresses).networks(); {
	case r.ipv6 || w.table.ipv6():
		sources = []string{r.source6}
		if w.direction == "out" {
			sources = []string{r.destination6}
		}
		record.Narrow = narrow || sources[0] == ""
	case len(spared) == 0:
		sources = []string{""}
	case len(spared) == 1 && len(sources) > 1:
		sources, record.Except = []string{""}, spared[0]
	}
	for _, ports := range flow.ports {
		record.Port, record.LastPort = ports.first, ports.last
		if ports.last < lastPort {
			// Port 0 stands for all of them.
			record.Port = cmp.Or(ports.first, 1)
		}
		for _, record.Source = range sources[:min(len(sources), max(0, maxRecords+1-len(w.reached)))] {
			w.reached = append(w.reached, record)
		}
	}
}

// Blocks reports whether a new connection in a direction, with the machine at an IPv4 address, is turned away.
func Blocks(blocked []evidence.Block, direction, protocol string, address netip.Addr, port int64) bool {
	return slices.ContainsFunc(blocked, func(b evidence.Block) bool {
		first, _ := netip.ParseAddr(b.Address)
		last, _ := netip.ParseAddr(b.LastAddress)
		return b.Direction == direction && b.Protocol == protocol && b.Port <= port && port <= b.LastPort &&
			first.Compare(address) <= 0 && address.Compare(last) <= 0
	})
}
