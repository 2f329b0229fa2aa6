package registry

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"

	"github.com/opencontainers/go-digest"
	"oras.land/oras-go/v2/errdef"
	oras "oras.land/oras-go/v2/registry"
	"oras.land/oras-go/v2/registry/remote"
	"oras.land/oras-go/v2/registry/remote/auth"
	"oras.land/oras-go/v2/registry/remote/credentials"

	"github.com/redcase/redcase/schema/diag"
)

// client talks to the registry of one reference.
type client struct {
	ref   Reference
	repo  *remote.Repository
	http  *http.Client
	guard *guard
	// hasLogin says that the registry asked for a login, and one was stored.
	hasLogin bool
	close    func()
}

func newClient(ref Reference) *client {
	name := oras.Reference{Registry: ref.Host, Repository: ref.Name}
	transport := newTransport()
	c := &client{ref: ref, close: transport.CloseIdleConnections}
	c.guard = &guard{next: transport, host: name.Host(), sharesLogin: c.sharesLogin}
	c.http = &http.Client{Transport: c.guard}
	authorized := &auth.Client{Client: c.http, Credential: c.login, Cache: auth.NewCache()}
	authorized.SetUserAgent("redcase")
	c.repo = &remote.Repository{Reference: name, Client: authorized, MaxMetadataBytes: maxManifestBytes}
	return c
}

// chooseScheme takes plain HTTP for a registry on loopback, unless that answers as a TLS server does.
func (c *client) chooseScheme(ctx context.Context) error {
	if !isLoopback(c.ref.Host) {
		return nil
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+c.ref.Host+"/v2/", nil)
	if err != nil {
		return err
	}
	response, err := c.http.Do(request)
	if err != nil {
		return err
	}
	c.repo.PlainHTTP = response.StatusCode != http.StatusBadRequest
	return response.Body.Close()
}

// LoginsVariable may hold what Docker's config.json would, where there is no such file.
const LoginsVariable = "DOCKER_AUTH_CONFIG"

// storedLogin returns Docker's login for a host, or the empty one.
func storedLogin(ctx context.Context, host string) (auth.Credential, error) {
	if inline := os.Getenv(LoginsVariable); inline != "" {
		store, err := credentials.NewMemoryStoreFromDockerConfig([]byte(inline))
		if err != nil {
			// The cause is left out, as it may quote a password.
			return auth.EmptyCredential, errors.New(LoginsVariable + " is not in the form of Docker's config.json")
		}
		if login, err := credentials.Credential(store)(ctx, host); err != nil || login != auth.EmptyCredential {
			return login, err
		}
	}
	if _, err := os.UserHomeDir(); err != nil && os.Getenv("DOCKER_CONFIG") == "" {
		return auth.EmptyCredential, nil
	}
	store, err := credentials.NewStoreFromDocker(credentials.StoreOptions{})
	if err != nil {
		return auth.EmptyCredential, fmt.Errorf("%w; it must be JSON in UTF-8, with no byte-order mark", err)
	}
	return credentials.Credential(store)(ctx, host)
}

// login is called only when the registry asks for one.
func (c *client) login(ctx context.Context, host string) (auth.Credential, error) {
	ctx, cancel := context.WithTimeout(ctx, stallLimit)
	defer cancel()
	login, err := storedLogin(ctx, host)
	if err != nil {
		return login, loginError{cause: err}
	}
	c.hasLogin = login != auth.EmptyCredential
	return login, nil
}

func (c *client) sharesLogin(ctx context.Context, host string) bool {
	ours, err := storedLogin(ctx, c.guard.host)
	if err != nil {
		return false
	}
	theirs, err := storedLogin(ctx, host)
	return err == nil && theirs == ours && theirs != auth.EmptyCredential
}

// manifest returns what the reference names now, checked against its digest.
func (c *client) manifest(ctx context.Context) ([]byte, error) {
	name := c.ref.Tag
	if c.ref.Digest != "" {
		name = c.ref.Digest.String()
	}
	stated, body, err := c.repo.FetchReference(ctx, name)
	if err != nil {
		return nil, err
	}
	defer body.Close()
	data, err := io.ReadAll(io.LimitReader(body, maxManifestBytes+1))
	switch {
	case err != nil:
		return nil, err
	case len(data) > maxManifestBytes:
		return nil, diag.Faultf(c.ref.String(), "too-large", "its manifest is over the limit of %d MiB", maxManifestBytes>>20)
	case digest.FromBytes(data) != stated.Digest:
		return nil, c.tampered("manifest")
	}
	return data, nil
}

func (c *client) tampered(what string) error {
	problem := diag.Faultf(c.ref.String(), "wrong-digest",
		"the %s that the registry sent does not match its digest, so it is damaged or was tampered with", what)
	problem.Hint = "nothing was kept; tell whoever runs the registry"
	return problem
}

// download writes a blob to w, and fails unless it is just what was asked for.
func (c *client) download(ctx context.Context, want digest.Digest, size int64, w io.Writer) error {
	_, body, err := c.repo.Blobs().FetchReference(ctx, want.String())
	if errors.Is(err, errdef.ErrNotFound) {
		return fmt.Errorf("the registry has the manifest, but has lost its file %s", want)
	}
	if err != nil {
		return err
	}
	defer body.Close()
	verifier := want.Verifier()
	got, err := io.Copy(io.MultiWriter(w, verifier), io.LimitReader(body, size+1))
	if err != nil {
		return err
	}
	if got != size || !verifier.Verified() {
		return c.tampered("file")
	}
	return nil
}
