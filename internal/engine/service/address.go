package service

import (
	"regexp"
	"strings"
	"sync"
)

// addressPattern finds an address, or else a quoted display name, which may look like one.
var addressPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`"[^"]*"\s*<|[^\s<>,;:"'()\[\]][^\s<>,;:"()\[\]]*@[^\s<>,;:"'()\[\]]+`)
})

// bareAddresses returns the addresses in lines, in lower case, once each. A line with
// none, such as a local user's name, stands for itself.
func bareAddresses(lines []string) []string {
	addresses, seen := []string{}, map[string]bool{"": true}
	for _, line := range lines {
		found := addressPattern().FindAllString(line, -1)
		if found == nil {
			found = strings.Split(line, ",")
		}
		for _, address := range found {
			address = strings.TrimRight(lower(address), ".")
			isDisplayName := strings.HasSuffix(address, "<")
			if !seen[address] && !isDisplayName {
				seen[address] = true
				addresses = append(addresses, address)
			}
		}
	}
	return addresses
}

// resolve replaces the names of contacts with their addresses, and refuses other names.
func (m *mailbox) resolve(lines []string) ([]string, error) {
	var resolved []string
	for _, line := range lines {
		for part := range strings.FieldsFuncSeq(line, func(r rune) bool { return r == ',' || r == ';' }) {
			_, address, err := find(m.contacts, "address or contact", strings.TrimSpace(part))
			if err == nil {
				resolved = append(resolved, address)
			} else if lower(part) != "" && !addressPattern().MatchString(line) {
				return nil, err
			}
		}
		if addressPattern().MatchString(line) {
			resolved = append(resolved, line)
		}
	}
	return resolved, nil
}
