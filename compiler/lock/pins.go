package lock

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Pin is the contents that a pack must have.
type Pin struct {
	// Name is the suite's for the pack.
	Name    string `json:"name"`
	Version string `json:"version"`
	Digest  string `json:"digest"`
	// Address is where it was fetched from. It is empty for a pack on this machine.
	Address string `json:"address,omitempty"`
}

// A digest becomes a file's name in the cache, so nothing else gets in.
var pinLine = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^pack ([a-z0-9_-]+) ([0-9A-Za-z.-]+) (sha256:[0-9a-f]{64})(?: (oci://[!-~]+))?$`)
})

func parsePin(fields []string) (Pin, bool) {
	if len(fields) == 0 || fields[0] != "pack" {
		return Pin{}, false
	}
	match := pinLine().FindStringSubmatch(strings.Join(fields, " "))
	if match == nil {
		return Pin{}, false
	}
	return Pin{Name: match[1], Version: match[2], Digest: match[3], Address: match[4]}, true
}

func (p Pin) line() string {
	return strings.TrimSpace(strings.Join([]string{"pack", p.Name, p.Version, p.Digest, p.Address}, " "))
}

// Pin returns the pin of the pack that the suite calls name.
func (l *Lock) Pin(name string) (Pin, bool) {
	i := slices.IndexFunc(l.Pins, func(p Pin) bool { return p.Name == name })
	if i < 0 {
		return Pin{}, false
	}
	return l.Pins[i], true
}

// PinsOnly returns a lock file with the pins alone, or nil if there are none.
func (l *Lock) PinsOnly() []byte {
	if len(l.Pins) == 0 {
		return nil
	}
	return (&Lock{Pins: l.Pins}).Bytes()
}
