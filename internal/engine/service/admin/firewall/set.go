package firewall

import (
	"cmp"
	"encoding/binary"
	"math/bits"
	"net/netip"
	"slices"
	"strconv"
	"strings"
)

const lastPort, lastAddress = 1<<16 - 1, 1<<32 - 1

// span is a range of ports or IPv4 addresses, with both its ends.
type span struct{ first, last int64 }

// set is spans in order, which neither overlap nor touch.
type set []span

func between(first, last int64) set { return set{{first: first, last: last}} }

func allPorts() set     { return between(0, lastPort) }
func allAddresses() set { return between(0, lastAddress) }

func (s set) union(other set) set {
	spans := slices.Concat(s, other)
	slices.SortFunc(spans, func(a, b span) int { return cmp.Compare(a.first, b.first) })
	var joined set
	for _, next := range spans {
		if n := len(joined) - 1; n >= 0 && next.first <= joined[n].last+1 {
			joined[n].last = max(joined[n].last, next.last)
		} else {
			joined = append(joined, next)
		}
	}
	return joined
}

func (s set) intersect(other set) set {
	var both set
	for len(s) > 0 && len(other) > 0 {
		if first, last := max(s[0].first, other[0].first), min(s[0].last, other[0].last); first <= last {
			both = append(both, span{first: first, last: last})
		}
		if s[0].last < other[0].last {
			s = s[1:]
		} else {
			other = other[1:]
		}
	}
	return both
}

func (s set) minus(other set) set {
	var gaps set
	var next int64
	for _, taken := range other {
		if next < taken.first {
			gaps = append(gaps, span{first: next, last: taken.first - 1})
		}
		next = taken.last + 1
	}
	return s.intersect(append(gaps, span{first: next, last: lastAddress + 1}))
}

// narrowed returns what is left of s by a match on other, which may be negated.
func (s set) narrowed(other set, negated bool) set {
	if negated {
		return s.minus(other)
	}
	return s.intersect(other)
}

func addressNumber(address netip.Addr) int64 {
	return int64(binary.BigEndian.Uint32(address.AsSlice()))
}

func addressOf(n int64) netip.Addr {
	return netip.AddrFrom4([4]byte(binary.BigEndian.AppendUint32(nil, uint32(n))))
}

func addressesIn(network netip.Prefix) set {
	first := addressNumber(network.Addr())
	return between(first, first+1<<(32-network.Bits())-1)
}

// networks writes a set of addresses as the fewest networks.
func (s set) networks() []string {
	var networks []string
	for _, r := range s {
		for r.first <= r.last {
			hostBits := min(bits.TrailingZeros32(uint32(r.first)), bits.Len64(uint64(r.last-r.first+1))-1)
			networks = append(networks, shortNetwork(netip.PrefixFrom(addressOf(r.first), 32-hostBits)))
			r.first += 1 << hostBits
		}
	}
	return networks
}

// shortNetwork writes a network of one machine as its address.
func shortNetwork(network netip.Prefix) string {
	if network.IsSingleIP() {
		return network.Addr().String()
	}
	return network.String()
}

// parseNetwork reads an address, with or without a length or a dotted mask.
func parseNetwork(word string) (netip.Prefix, bool) {
	if word == "0/0" {
		word = "0.0.0.0/0"
	}
	host, mask, masked := strings.Cut(word, "/")
	address, err := netip.ParseAddr(strings.Replace(host, "localhost", "127.0.0.1", 1))
	length := address.BitLen()
	if dotted, notDotted := netip.ParseAddr(mask); notDotted == nil && dotted.Is4() {
		n := uint32(addressNumber(dotted))
		length = bits.OnesCount32(n)
		if length != bits.LeadingZeros32(^n) {
			return netip.Prefix{}, false
		}
	} else if masked && err == nil {
		length, err = strconv.Atoi(mask)
	}
	network := netip.PrefixFrom(address, length).Masked()
	return network, err == nil && network.IsValid()
}

// parseAddressRange reads two IPv4 addresses with a dash between them.
func parseAddressRange(word string) (set, bool) {
	from, to, _ := strings.Cut(word, "-")
	first, _ := netip.ParseAddr(from)
	last, _ := netip.ParseAddr(to)
	if !first.Is4() || !last.Is4() || last.Less(first) {
		return nil, false
	}
	return between(addressNumber(first), addressNumber(last)), true
}

// services holds the common names of /etc/services.
func services() map[string]int64 {
	return map[string]int64{
		"ftp": 21, "ssh": 22, "telnet": 23, "smtp": 25, "domain": 53, "http": 80, "pop3": 110, "ntp": 123,
		"imap2": 143, "snmp": 161, "ldap": 389, "https": 443, "microsoft-ds": 445, "submission": 587,
		"imaps": 993, "pop3s": 995, "openvpn": 1194, "nfs": 2049, "mysql": 3306, "ms-wbt-server": 3389,
		"postgresql": 5432, "redis": 6379, "http-alt": 8080,
	}
}

func parsePort(word string) (int64, bool) {
	if n, err := strconv.ParseUint(word, 10, 16); err == nil {
		return int64(n), true
	}
	aliases := map[string]string{"www": "http", "imap": "imap2", "postgres": "postgresql"}
	port, known := services()[cmp.Or(aliases[word], word)]
	return port, known
}

// parsePorts reads a port, or two with the separator between them.
func parsePorts(word, separator string) (span, bool) {
	if port, ok := parsePort(word); ok {
		return span{first: port, last: port}, true
	}
	from, to, isRange := strings.Cut(word, separator)
	first, firstOK := parsePort(cmp.Or(from, "0"))
	last, lastOK := parsePort(cmp.Or(to, "65535"))
	return span{first: first, last: last}, isRange && firstOK && lastOK && first <= last
}

// portText writes ports as numbers or, where they have them, as names.
func (s span) portText(separator string, numeric bool) string {
	write := func(port int64) string {
		for name, n := range services() {
			if n == port && !numeric {
				return name
			}
		}
		return strconv.FormatInt(port, 10)
	}
	if s.first == s.last {
		return write(s.first)
	}
	return write(s.first) + separator + write(s.last)
}
