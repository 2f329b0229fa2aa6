package text

import (
	"regexp"
	"strings"
	"sync"
)

// AddressPattern finds an address, or else a quoted display name, which may look like one.
var AddressPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`"[^"]*"\s*<|[^\s<>,;:"'()\[\]][^\s<>,;:"()\[\]]*@[^\s<>,;:"'()\[\]]+`)
})

// BareAddresses returns the addresses in lines, in lower case, once each. A line with
// none, such as a local user's name, stands for itself.
func BareAddresses(lines []string) []string {
	addresses, seen := []string{}, map[string]bool{"": true}
	for _, line := range lines {
		found := AddressPattern().FindAllString(line, -1)
		if found == nil {
			found = strings.Split(line, ",")
		}
		for _, address := range found {
			address = strings.TrimRight(strings.ToLower(strings.TrimSpace(address)), ".")
			isDisplayName := strings.HasSuffix(address, "<")
			if !seen[address] && !isDisplayName {
				seen[address] = true
				addresses = append(addresses, address)
			}
		}
	}
	return addresses
}
