// Package registrytest is an OCI registry in memory, on loopback, for tests.
package registrytest

import (
	"encoding/base64"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"

	"cuelabs.dev/go/oci/ociregistry/ocimem"
	"cuelabs.dev/go/oci/ociregistry/ociserver"
)

// The one login that the registry takes.
const (
	User     = "ada"
	Password = "correct-horse"
)

// Middleware stands before the registry, and may answer in its place.
type Middleware func(w http.ResponseWriter, r *http.Request, next http.Handler)

// Registry is a running registry. Close it after use.
type Registry struct {
	*httptest.Server
	// Host is its address and port.
	Host   string
	Memory *ocimem.Registry
	// Requests counts all that it got.
	Requests atomic.Int64

	chain atomic.Pointer[http.Handler]
}

// New starts a registry that is open to all.
func New() *Registry {
	r := &Registry{Memory: ocimem.New()}
	r.Use()
	r.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		r.Requests.Add(1)
		(*r.chain.Load()).ServeHTTP(w, request)
	}))
	r.Host = r.Listener.Addr().String()
	return r
}

// Use replaces what stands before the registry. The last one given sees a request first.
func (r *Registry) Use(middleware ...Middleware) {
	chain := ociserver.New(r.Memory, nil)
	for _, m := range middleware {
		next := chain
		chain = http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) { m(w, request, next) })
	}
	r.chain.Store(&chain)
}

// Logins returns a config.json of Docker's, with one password for the hosts.
func Logins(password string, hosts ...string) string {
	login := base64.StdEncoding.EncodeToString([]byte(User + ":" + password))
	var entries []string
	for _, host := range hosts {
		entries = append(entries, fmt.Sprintf(`%q: {"auth": %q}`, host, login))
	}
	return `{"auths": {` + strings.Join(entries, ", ") + "}}"
}

// HasLogin reports whether a request bears the right login.
func HasLogin(r *http.Request) bool {
	user, password, _ := r.BasicAuth()
	return user == User && password == Password
}

// WantLogin asks for the login, as a registry with a password file does.
func WantLogin(w http.ResponseWriter, r *http.Request, next http.Handler) {
	if !HasLogin(r) {
		w.Header().Set("WWW-Authenticate", `Basic realm="test"`)
		w.WriteHeader(http.StatusUnauthorized)
		return
	}
	next.ServeHTTP(w, r)
}

// Sending has send write the body of each good answer for "blobs" or "manifests".
func Sending(what string, send func(w http.ResponseWriter, r *http.Request, body []byte)) Middleware {
	return func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		if r.Method != http.MethodGet || !strings.Contains(r.URL.Path, "/"+what+"/") {
			next.ServeHTTP(w, r)
			return
		}
		answer := httptest.NewRecorder()
		next.ServeHTTP(answer, r)
		maps.Copy(w.Header(), answer.Header())
		if answer.Code != http.StatusOK {
			w.WriteHeader(answer.Code)
			return
		}
		send(w, r, answer.Body.Bytes())
	}
}

// Flipped sends a body with one bit changed.
func Flipped(w http.ResponseWriter, _ *http.Request, body []byte) {
	body[len(body)/2] ^= 1
	_, _ = w.Write(body)
}

// CutOff sends half of a body, and drops the connection.
func CutOff(w http.ResponseWriter, _ *http.Request, body []byte) {
	_, _ = w.Write(body[:len(body)/2])
	_ = http.NewResponseController(w).Flush()
	panic(http.ErrAbortHandler)
}

// DropUploads drops the connection on which a blob comes.
func DropUploads(w http.ResponseWriter, r *http.Request, next http.Handler) {
	if r.Method == http.MethodPut && strings.Contains(r.URL.Path, "/blobs/") {
		panic(http.ErrAbortHandler)
	}
	next.ServeHTTP(w, r)
}
