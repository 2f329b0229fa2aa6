package githost

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/redcase/redcase/schema"
)

// Address says which repository is meant, whatever the scheme, user, port and letter case.
type Address struct {
	Host string
	// Path has no slash at either end, and no .git.
	Path string
}

// NewAddress returns the address of a path on a host.
func NewAddress(host, name string) Address {
	name = path.Clean("/" + strings.ToLower(strings.ToValidUTF8(name, "\uFFFD")))
	return Address{
		Host: strings.TrimSuffix(strings.ToLower(strings.ToValidUTF8(host, "\uFFFD")), "."),
		Path: strings.Trim(strings.TrimSuffix(name, ".git"), "/"),
	}
}

// ParseAddress reads a URL, USER@HOST:PATH or HOST/PATH.
func ParseAddress(address string) Address {
	_, rest, isURL := strings.Cut(address, "://")
	if !isURL {
		rest = strings.Replace(address, ":", "/", 1)
	}
	authority, name, _ := strings.Cut(rest, "/")
	host, _, _ := strings.Cut(authority[strings.LastIndex(authority, "@")+1:], ":")
	return NewAddress(host, name)
}

// String gives the HTTPS form.
func (a Address) String() string { return "https://" + a.Host + "/" + a.Path + ".git" }

// Name gives the address as receipts have it: as a world declares it, or else in the HTTPS form.
func (a Address) Name(declared map[string]schema.Repository) string {
	for _, name := range slices.Sorted(maps.Keys(declared)) {
		if ParseAddress(name) == a {
			return name
		}
	}
	return a.String()
}

// SSH gives the form that scp has.
func (a Address) SSH() string { return "git@" + a.Host + ":" + a.Path + ".git" }
