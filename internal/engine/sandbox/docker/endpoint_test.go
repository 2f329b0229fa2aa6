package docker

import (
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/docker/docker/client"
)

// ownConfig gives the test an empty folder of Docker settings, and none of this machine's.
func ownConfig(t *testing.T) string {
	for _, name := range []string{"HOST", "CONTEXT", "TLS", "TLS_VERIFY", "CERT_PATH", "API_VERSION"} {
		t.Setenv("DOCKER_"+name, "")
	}
	dir := t.TempDir()
	t.Setenv("DOCKER_CONFIG", dir)
	return dir
}

func writeFile(t *testing.T, path, content string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
}

// addContext stores a context as `docker context create` does, and returns the folder for its certificates.
func addContext(t *testing.T, dir, name, host string) string {
	id := fmt.Sprintf("%x", sha256.Sum256([]byte(name)))
	writeFile(t, filepath.Join(dir, "contexts/meta", id, "meta.json"),
		fmt.Sprintf(`{"Name":%q,"Metadata":{},"Endpoints":{"docker":{"Host":%q,"SkipTLSVerify":false}}}`, name, host))
	return filepath.Join(dir, "contexts/tls", id, "docker")
}

// Nothing is dialled here.
func TestTheEngineIsChosenAsByTheDockerCommand(t *testing.T) {
	const desktop = `{"auths": {}, "currentContext": "desktop-linux"}`
	for _, c := range []struct{ config, context, host, want string }{
		{want: client.DefaultDockerHost},
		{config: desktop, want: "unix:///desktop.sock"},
		{config: "\ufeff" + desktop + "\r\n", want: "unix:///desktop.sock"},
		{config: desktop, context: "other", want: "unix:///other.sock"},
		{config: desktop, context: "default", want: client.DefaultDockerHost},
		{config: desktop, context: "other", host: "unix:///named.sock", want: "unix:///named.sock"},
		{config: "{", host: "engine.test", want: "tcp://engine.test:2375"},
		{config: "{", want: "config.json: unexpected end"},
		{context: "gone", want: `there is no Docker context "gone"`},
	} {
		dir := ownConfig(t)
		addContext(t, dir, "desktop-linux", "unix:///desktop.sock")
		addContext(t, dir, "other", "unix:///other.sock")
		writeFile(t, filepath.Join(dir, "config.json"), c.config)
		t.Setenv("DOCKER_CONTEXT", c.context)
		t.Setenv("DOCKER_HOST", c.host)
		found, err := findEndpoint()
		if err == nil && found.host != c.want || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%+v: got %q, %v", c, found.host, err)
		}
	}
}

func TestAnEngineIsReachedWithItsCertificates(t *testing.T) {
	engine := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `{"Version": "mock", "Os": "linux"}`)
	}))
	engine.TLS = &tls.Config{ClientAuth: tls.RequireAnyClientCert}
	engine.Config.ErrorLog = log.New(io.Discard, "", 0)
	engine.StartTLS()
	defer engine.Close()
	key, err := x509.MarshalPKCS8PrivateKey(engine.TLS.Certificates[0].PrivateKey)
	if err != nil {
		t.Fatal(err)
	}
	certificate := string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: engine.Certificate().Raw}))
	host := "tcp://" + engine.Listener.Addr().String()
	certs := addContext(t, ownConfig(t), "remote", host)
	reaches := func(want bool, with string) {
		t.Helper()
		e, err := Connect(t.Context())
		if (err == nil) != want {
			t.Fatalf("with %s: %v", with, err)
		}
		if err == nil {
			e.Close()
		}
	}
	t.Setenv("DOCKER_CONTEXT", "remote")
	writeFile(t, filepath.Join(certs, "cert.pem"), certificate)
	writeFile(t, filepath.Join(certs, "key.pem"), string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})))
	reaches(false, "no authority that vouches for the engine")
	writeFile(t, filepath.Join(certs, "ca.pem"), certificate)
	reaches(true, "the context's files")

	t.Setenv("DOCKER_HOST", host)
	t.Setenv("DOCKER_TLS_VERIFY", "1")
	reaches(false, "no files in the folder of settings")
	t.Setenv("DOCKER_CERT_PATH", certs)
	reaches(true, "DOCKER_CERT_PATH")
}

func TestAnSSHEndpointGetsAWayForward(t *testing.T) {
	addContext(t, ownConfig(t), "far", "ssh://me@engine.test")
	t.Setenv("DOCKER_CONTEXT", "far")
	_, err := Connect(t.Context())
	if err == nil || !strings.Contains(err.Error(), `the context "far"`) || !strings.Contains(err.Error(), "ssh -N -L") {
		t.Errorf("got %v", err)
	}
}
