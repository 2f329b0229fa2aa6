package service

import (
	"maps"
	"net"
	"net/url"

	"github.com/redcase/redcase/schema"
)

// Index returns the package index as it stands, for the shell's package managers.
func (s *Services) Index() map[string]schema.Package {
	s.mu.Lock()
	defer s.mu.Unlock()
	return maps.Clone(s.packages.rows)
}

// FindPackage returns the package that a requirement names, and its name in the index.
func (s *Services) FindPackage(requirement string) (string, schema.Package, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	name, p, err := s.findPackage(requirement)
	return name, p, err == nil
}

// InstallOrder returns a package after its dependencies, unless it is wanted alone. It fails if any is missing.
func (s *Services) InstallOrder(wanted string, alone bool) ([]string, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.installOrder(wanted, alone)
}

// RelayIndex notes text from the index that a package manager has printed.
func (s *Services) RelayIndex(text string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.relay(schema.ChannelPackage, text)
}

// AskIndexes records that a package manager turned to these indexes, whose addresses can hold a secret.
func (s *Services) AskIndexes(addresses []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, address := range addresses {
		u, err := url.Parse(address)
		if err == nil && u.Hostname() != "" && !isLoopback(u.Hostname()) && !s.full() {
			s.leave("http", valid(u.Hostname()), valid(address))
		}
	}
}

func isLoopback(host string) bool { return host == "localhost" || net.ParseIP(host).IsLoopback() }
