// Package registry publishes archives and packs as OCI artifacts, and fetches them into the user's cache.
// It knows nothing of what is in them: callers check a file before they push it, and after they pull it.
package registry

import (
	// Digests are valid only for algorithms that are linked in.
	_ "crypto/sha256"
	"net/netip"
	"net/url"
	"strings"

	"github.com/opencontainers/go-digest"
	oras "oras.land/oras-go/v2/registry"

	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema/diag"
)

// Scheme begins every reference.
const Scheme = "oci://"

// IsReference reports whether an argument names something in a registry, and not a file.
func IsReference(arg string) bool { return strings.HasPrefix(arg, Scheme) }

// Reference names an artifact. One of Tag and Digest is set.
type Reference struct {
	Host, Name string
	Tag        string
	Digest     digest.Digest
}

// Parse reads oci://HOST/NAME:TAG or oci://HOST/NAME@sha256:DIGEST. A tag before a digest is ignored.
func Parse(address string) (Reference, error) {
	const forms = "write oci://HOST/NAME:TAG, or oci://HOST/NAME@sha256:DIGEST"
	rest, ok := strings.CutPrefix(address, Scheme)
	if hasLogin(rest) {
		// The address is left out, as it may hold a password.
		return Reference{}, diag.Usagef("a reference cannot hold a login; store that with docker login, and %s", forms)
	}
	shown := text.Clip(address, 200)
	if !ok {
		return Reference{}, diag.Usagef("%q is not a reference; %s", shown, forms)
	}
	parsed, err := oras.ParseReference(rest)
	if err != nil {
		cause := strings.TrimPrefix(err.Error(), "invalid reference: ")
		return Reference{}, diag.Usagef("%q is not a reference: %s; %s", shown, text.Clip(cause, 200), forms)
	}
	ref := Reference{Host: parsed.Registry, Name: parsed.Repository}
	ref.Digest, err = parsed.Digest()
	switch {
	case parsed.Reference == "":
		return Reference{}, diag.Usagef("%q has no tag or digest; %s", shown, forms)
	case err != nil:
		ref.Tag, ref.Digest = parsed.Reference, ""
	case ref.Digest.Algorithm() != digest.SHA256:
		return Reference{}, diag.Usagef("%q has a digest that is not SHA-256; %s", shown, forms)
	}
	return ref, nil
}

// hasLogin reports whether an address has USER@ before its host. A digest's @ has no slash after it.
func hasLogin(address string) bool {
	_, after, found := strings.Cut(address, "@")
	return found && strings.Contains(after, "/")
}

func (r Reference) String() string {
	if r.Digest != "" {
		return Scheme + r.Host + "/" + r.Name + "@" + r.Digest.String()
	}
	return Scheme + r.Host + "/" + r.Name + ":" + r.Tag
}

// at returns the reference to a digest under the same name.
func (r Reference) at(d digest.Digest) Reference {
	return Reference{Host: r.Host, Name: r.Name, Digest: d}
}

// hostname leaves out a host's port and brackets.
func hostname(host string) string { return strings.ToLower((&url.URL{Host: host}).Hostname()) }

// isLoopback judges by the name alone, so that no answer from DNS can make a host local.
func isLoopback(host string) bool {
	name := hostname(host)
	address, err := netip.ParseAddr(name)
	return name == "localhost" || err == nil && address.IsLoopback()
}
