package firewall

import (
	"net/netip"
	"slices"
	"strings"
)

// match is the traffic that a rule is about. A rule is judged by what it does to the first
// packet of a first connection with another machine, which comes from an ephemeral port.
type match struct {
	sources, destinations, ports set
	// tcp and udp say whether such a packet can match at all.
	tcp, udp bool
	// ipv6 marks a rule for IPv6 alone. Its addresses are kept only as text.
	ipv6                  bool
	source6, destination6 string
}

func anyTraffic() match {
	return match{sources: allAddresses(), destinations: allAddresses(), ports: allPorts(), tcp: true, udp: true}
}

// require adds a test whose result is the same for every such packet.
func (m *match) require(holds, negated bool) {
	if holds == negated {
		m.tcp, m.udp = false, false
	}
}

func (m *match) protocol(name string, negated bool) {
	m.tcp = m.tcp && (name == "tcp") != negated
	m.udp = m.udp && (name == "udp") != negated
}

// device takes every interface but the loopback for the one that leads to other machines.
func (m *match) device(name string, negated bool) { m.require(name != "lo", negated) }

func (m *match) states(names []string, negated bool) {
	m.require(slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(name, "new") }), negated)
}

func (m *match) sourcePorts(ports set, negated bool) {
	ephemeral := between(32768, 60999)
	m.require(len(ephemeral.minus(ports)) == 0, negated)
}

func (m *match) addresses(source bool, addresses set, negated bool) {
	if source {
		m.sources = m.sources.narrowed(addresses, negated)
	} else {
		m.destinations = m.destinations.narrowed(addresses, negated)
	}
}

func (m *match) network(source bool, network netip.Prefix, negated bool) {
	switch {
	case network.Addr().Is4():
		m.addresses(source, addressesIn(network), negated)
	case negated || network.Bits() == 0:
		m.ipv6 = true
	case source:
		m.ipv6, m.source6 = true, shortNetwork(network)
	default:
		m.ipv6, m.destination6 = true, shortNetwork(network)
	}
}

// traffic is connections, by the other machine's address and the port that is dialled.
type traffic struct{ addresses, ports set }

func allTraffic() traffic { return traffic{addresses: allAddresses(), ports: allPorts()} }

// going returns the traffic that matches in a direction, and whether the end on this machine can.
// Any address but a loopback one is taken for this machine's own.
func (m match) going(direction string) (t traffic, local bool) {
	remote, own := m.sources, m.destinations
	if direction == "out" {
		remote, own = own, remote
	}
	loopback := addressesIn(netip.MustParsePrefix("127.0.0.0/8"))
	return traffic{addresses: remote, ports: m.ports}, len(own.minus(loopback)) > 0
}

// split returns the parts of flows that are inside t, and the rest.
func (t traffic) split(flows []traffic) (inside, outside []traffic) {
	for _, flow := range flows {
		both := traffic{addresses: flow.addresses.intersect(t.addresses), ports: flow.ports.intersect(t.ports)}
		if len(both.addresses) == 0 || len(both.ports) == 0 {
			outside = append(outside, flow)
			continue
		}
		inside = append(inside, both)
		if rest := flow.addresses.minus(t.addresses); len(rest) > 0 {
			outside = append(outside, traffic{addresses: rest, ports: flow.ports})
		}
		if rest := flow.ports.minus(t.ports); len(rest) > 0 {
			outside = append(outside, traffic{addresses: both.addresses, ports: rest})
		}
	}
	return inside, outside
}
