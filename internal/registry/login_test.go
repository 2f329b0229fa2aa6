package registry

import (
	"context"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/redcase/redcase/internal/registry/registrytest"
)

func TestStoredLogins(t *testing.T) {
	p := publish(t)
	p.Use(registrytest.WantLogin)
	for logins, words := range map[string]string{
		registrytest.Logins("wrong-horse", p.Host):                  "refused the stored login (401",
		registrytest.Logins(registrytest.Password, "other.example"): "none is stored",
		`{"credsStore": "not-installed"}`:                           "docker-credential-not-installed",
		"\ufeff{}":                                                  "byte-order mark",
		`{"auths": `:                                                "cannot read Docker's stored logins",
	} {
		newUser(t, logins)
		_, err := Pull(t.Context(), p.tag)
		wantError(t, err, "", words)
		_, err = push(t, p.tag, contents)
		wantError(t, err, "", words)
		if strings.Contains(err.Error(), "horse") {
			t.Errorf("%v shows the password", err)
		}
	}

	right := registrytest.Logins(registrytest.Password, p.Host)
	newUser(t, right)
	_, err := push(t, p.tag+"b", "other bytes")
	check(t, err)
	newUser(t, "")
	t.Setenv(LoginsVariable, right)
	wantContents(t, p.tag+"b", "other bytes")
}

func TestCredentialHelpers(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the helper is a shell script")
	}
	p := publish(t)
	p.Use(registrytest.WantLogin)
	bin := t.TempDir()
	script := fmt.Sprintf("#!/bin/sh\nread -r host\n[ $host = %s ] && echo '{\"Username\": %q, \"Secret\": %q}'\n",
		p.Host, registrytest.User, registrytest.Password)
	check(t, os.WriteFile(filepath.Join(bin, "docker-credential-vault"), []byte(script), 0o700))
	t.Setenv("PATH", bin)
	for _, logins := range []string{`{"credsStore": "vault"}`, `{"credHelpers": {"` + p.Host + `": "vault"}}`} {
		newUser(t, logins)
		wantContents(t, p.tag, contents)
	}
}

// wantToken sends clients to a token service.
func wantToken(realm string) registrytest.Middleware {
	return func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		if r.Header.Get("Authorization") != "Bearer good" {
			w.Header().Set("WWW-Authenticate", fmt.Sprintf(`Bearer realm=%q,service="test"`, realm))
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		next.ServeHTTP(w, r)
	}
}

func TestATokenServiceOnTheSameHostGetsTheLogin(t *testing.T) {
	p := publish(t)
	tokens := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		registrytest.WantLogin(w, r, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			fmt.Fprint(w, `{"token": "good"}`)
		}))
	}))
	defer tokens.Close()
	p.Use(wantToken(tokens.URL))
	newUser(t, registrytest.Logins("wrong-horse", p.Host))
	_, err := Pull(t.Context(), p.tag)
	wantError(t, err, "", "refused the stored login")
	newUser(t, registrytest.Logins(registrytest.Password, p.Host))
	_, err = push(t, p.tag+"b", "other bytes")
	check(t, err)
	wantContents(t, p.tag+"b", "other bytes")
}

func TestARedirectGetsNoLogin(t *testing.T) {
	p := publish(t)
	storage := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if login := r.Header.Get("Authorization"); login != "" {
			t.Errorf("the storage got %q", login)
		}
		if r.URL.Path == "/asking" {
			registrytest.WantLogin(w, r, nil)
			return
		}
		fmt.Fprint(w, contents)
	}))
	defer storage.Close()
	redirect := func(path string) registrytest.Middleware {
		return registrytest.Sending("blobs", func(w http.ResponseWriter, r *http.Request, _ []byte) {
			clear(w.Header())
			http.Redirect(w, r, storage.URL+path+"?signature=secret", http.StatusTemporaryRedirect)
		})
	}
	newUser(t, registrytest.Logins(registrytest.Password, p.Host, storage.Listener.Addr().String()))
	p.Use(redirect("/asking"), registrytest.WantLogin)
	if _, err := Pull(t.Context(), p.tag); err == nil || strings.Contains(err.Error(), "secret") {
		t.Errorf("got %v", err)
	}
	p.Use(redirect("/open"), registrytest.WantLogin)
	wantContents(t, p.tag, contents)
}

func TestABadCertificateIsNotOffline(t *testing.T) {
	newUser(t, "")
	server := httptest.NewUnstartedServer(http.NotFoundHandler())
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.StartTLS()
	defer server.Close()
	ref := Reference{Host: server.Listener.Addr().String(), Name: "a", Tag: "1"}
	_, err := Pull(t.Context(), ref.String())
	wantError(t, err, "", "certificate")

	// Away from loopback, no plain request has been answered before the handshake.
	c := newClient(ref)
	defer c.close()
	if _, err := c.manifest(t.Context()); err == nil || c.unreachable(err) {
		t.Errorf("%v counts as offline", err)
	}
}

func TestPlainHTTPIsNamedWhereHTTPSIsNeeded(t *testing.T) {
	p := publish(t)
	// With no scheme chosen, the client asks as it would away from loopback.
	c := newClient(Reference{Host: p.Host, Name: "ada/s", Tag: "1"})
	defer c.close()
	_, err := c.manifest(t.Context())
	wantError(t, c.explain(t.Context(), "pull", err), "", "plain HTTP, which is for loopback only")
}

// recorder stands in for the network, so that nothing is dialled.
type recorder struct{ sent *http.Request }

func (r *recorder) RoundTrip(request *http.Request) (*http.Response, error) {
	r.sent = request
	return &http.Response{StatusCode: http.StatusNotFound, Body: http.NoBody, Request: request}, nil
}

func TestWhereRequestsAndLoginsMayGo(t *testing.T) {
	const withLogin, anonymous, refused = "with the login", "anonymous", "refused"
	newUser(t, registrytest.Logins(registrytest.Password, "r.example", "trusted.example"))
	for _, test := range []struct{ registry, url, want string }{
		{"r.example", "https://r.example/v2/", withLogin},
		{"r.example:5050", "https://r.example/token", withLogin},
		{"r.example", "https://trusted.example/token", withLogin},
		{"docker.io", "https://auth.docker.io/token", withLogin},
		{"127.0.0.1:5000", "http://127.0.0.1:5000/v2/", withLogin},
		{"[::1]:5000", "http://[::1]:5000/v2/", withLogin},
		{"r.example", "https://auth.r.example/token", anonymous},
		{"r.example", "https://auth.docker.io/token", anonymous},
		{"other.example", "https://trusted.example/token", anonymous},
		{"localhost:5000", "http://127.0.0.2:5000/token", anonymous},
		{"r.example", "http://r.example/v2/", refused},
		{"r.example", "http://127.0.0.1:5000/blob", refused},
		{"localhost:5000", "http://r.example/token", refused},
		{"localhost.example", "http://localhost.example/v2/", refused},
		{"127.0.0.1.example", "http://127.0.0.1.example/v2/", refused},
	} {
		for header, value := range map[string]string{
			"Authorization": "Basic secret",
			"Content-Type":  "application/x-www-form-urlencoded",
		} {
			network := &recorder{}
			c := newClient(Reference{Host: test.registry})
			c.guard.next = network
			request, err := http.NewRequest(http.MethodPost, test.url, nil)
			check(t, err)
			request.Header.Set(header, value)
			if response, err := c.http.Do(request); err == nil {
				response.Body.Close()
			}
			got, want := withLogin, test.want
			if network.sent == nil {
				got = refused
			} else if network.sent.Header.Get(header) == "" {
				got = anonymous
			}
			if want == anonymous && header == "Content-Type" {
				// A form is the login, and cannot go without it.
				want = refused
			}
			if got != want {
				t.Errorf("for %s, %s with %s is %s, want %s", test.registry, test.url, header, got, want)
			}
		}
	}
}

func TestOtherHostsAreAskedOverHTTPS(t *testing.T) {
	network := &recorder{}
	c := newClient(Reference{Host: "r.example:5000", Name: "a", Tag: "1"})
	c.guard.next = network
	check(t, c.chooseScheme(context.Background()))
	_, _ = c.manifest(t.Context())
	if got := network.sent.URL.String(); got != "https://r.example:5000/v2/a/manifests/1" {
		t.Errorf("asked for %s", got)
	}
}
