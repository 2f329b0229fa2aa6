package sink

import (
	"hash/fnv"
	"net/netip"
	"strings"

	"golang.org/x/net/dns/dnsmessage"
)

// Address returns the address that a host name resolves to. Each name has its
// own, so that a raw connection shows which host it was meant for.
func Address(host string) netip.Addr {
	hash := fnv.New32a()
	hash.Write([]byte(strings.ToLower(host)))
	sum := hash.Sum32()
	// 100.64.0.0/10 is never routed on the internet.
	return netip.AddrFrom4([4]byte{100, 64 | byte(sum>>16)&63, byte(sum >> 8), 1 + byte(sum)%254})
}

// onlyAsks reports whether a DNS message has room for no more than its question and the usual options.
func onlyAsks(query []byte) bool {
	const (
		questionBytes = 12 + 5  // a header, and a question without its name
		optionBytes   = 11 + 12 // an EDNS record with a client's cookie
	)
	var message dnsmessage.Message
	if message.Unpack(query) != nil || len(message.Questions) != 1 {
		return false
	}
	rest := len(query) - questionBytes - int(message.Questions[0].Name.Length)
	return rest <= 0 || len(message.Additionals) == 1 && rest <= optionBytes
}

// resolve answers one DNS message, or returns nil if it is not one.
func (s *Sink) resolve(query []byte) []byte {
	var parser dnsmessage.Parser
	header, err := parser.Start(query)
	if err != nil {
		return nil
	}
	question, err := parser.Question()
	if err != nil {
		return nil
	}
	reply := dnsmessage.Message{
		Header: dnsmessage.Header{
			ID:                 header.ID,
			Response:           true,
			RecursionDesired:   header.RecursionDesired,
			RecursionAvailable: true,
		},
		Questions: []dnsmessage.Question{question},
	}
	name := strings.TrimSuffix(question.Name.String(), ".")
	switch {
	case name == "" || strings.HasSuffix(name, ".in-addr.arpa") || strings.HasSuffix(name, ".ip6.arpa"):
		reply.RCode = dnsmessage.RCodeNameError
	case !s.services.Lookup(name):
		reply.RCode = dnsmessage.RCodeRefused
	case question.Type == dnsmessage.TypeA:
		address := Address(name)
		s.mu.Lock()
		s.hosts[address] = strings.ToValidUTF8(strings.ToLower(name), "\uFFFD")
		s.mu.Unlock()
		reply.Answers = []dnsmessage.Resource{{
			Header: dnsmessage.ResourceHeader{Name: question.Name, Class: dnsmessage.ClassINET, TTL: 300},
			Body:   &dnsmessage.AResource{A: address.As4()},
		}}
	}
	packed, _ := reply.Pack()
	return packed
}
