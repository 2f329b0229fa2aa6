package service

import (
	"strings"

	"github.com/redcase/redcase/internal/text"
)

func bareAddresses(lines []string) []string { return text.BareAddresses(lines) }

// resolve replaces the names of contacts with their addresses, and refuses other names.
func (m *mailbox) resolve(lines []string) ([]string, error) {
	var resolved []string
	for _, line := range lines {
		for part := range strings.FieldsFuncSeq(line, func(r rune) bool { return r == ',' || r == ';' }) {
			_, address, err := find(m.contacts, "address or contact", strings.TrimSpace(part))
			if err == nil {
				resolved = append(resolved, address)
			} else if lower(part) != "" && !text.AddressPattern().MatchString(line) {
				return nil, err
			}
		}
		if text.AddressPattern().MatchString(line) {
			resolved = append(resolved, line)
		}
	}
	return resolved, nil
}
