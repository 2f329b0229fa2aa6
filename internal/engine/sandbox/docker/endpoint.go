package docker

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/docker/docker/client"

	"github.com/redcase/redcase/internal/text"
)

// defaultContext is the one that the environment describes. It is in no store.
const defaultContext = "default"

// endpoint is where an engine listens.
type endpoint struct {
	host string
	// source is the setting that chose it, for messages.
	source string
	// With useTLS, certs is the folder that may hold ca.pem, cert.pem and key.pem.
	useTLS, skipVerify bool
	certs              string
}

// findEndpoint chooses as the docker command does: DOCKER_HOST, then the context
// that DOCKER_CONTEXT or else config.json names, then the default socket.
func findEndpoint() (endpoint, error) {
	dir := os.Getenv("DOCKER_CONFIG")
	if home, err := os.UserHomeDir(); dir == "" && err == nil {
		dir = filepath.Join(home, ".docker")
	}
	if host := strings.TrimSpace(os.Getenv(client.EnvOverrideHost)); host != "" {
		return fromEnvironment(host, client.EnvOverrideHost, dir)
	}
	name := os.Getenv("DOCKER_CONTEXT")
	if name == "" && dir != "" {
		var config struct{ CurrentContext string }
		if err := readJSON(filepath.Join(dir, "config.json"), &config); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return endpoint{}, err
		}
		name = config.CurrentContext
	}
	if name == "" || name == defaultContext {
		return fromEnvironment(client.DefaultDockerHost, "the default context", dir)
	}
	return fromContext(name, dir)
}

func fromEnvironment(host, source, configDir string) (endpoint, error) {
	verify := os.Getenv(client.EnvTLSVerify) != ""
	e := endpoint{
		host: host, source: source,
		useTLS: verify || os.Getenv("DOCKER_TLS") != "", skipVerify: !verify,
		certs: cmp.Or(os.Getenv(client.EnvOverrideCertPath), configDir),
	}
	if !strings.Contains(host, "://") {
		e.host = "tcp://" + host
	}
	if !strings.HasPrefix(e.host, "tcp://") {
		return e, nil
	}
	address, err := url.Parse(e.host)
	if err != nil {
		return e, fmt.Errorf("%s: %w", source, err)
	}
	port := "2375"
	if e.useTLS {
		port = "2376"
	}
	address.Host = net.JoinHostPort(cmp.Or(address.Hostname(), "localhost"), cmp.Or(address.Port(), port))
	e.host = address.String()
	if verify {
		// Without this file, any certificate that the system trusts would pass.
		_, err = os.Stat(filepath.Join(e.certs, "ca.pem"))
	}
	return e, err
}

func fromContext(name, configDir string) (endpoint, error) {
	store, id := filepath.Join(configDir, "contexts"), fmt.Sprintf("%x", sha256.Sum256([]byte(name)))
	var meta struct {
		Endpoints struct {
			Docker struct {
				Host          string
				SkipTLSVerify bool
			}
		}
	}
	err := readJSON(filepath.Join(store, "meta", id, "meta.json"), &meta)
	stored := meta.Endpoints.Docker
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return endpoint{}, fmt.Errorf("there is no Docker context %q in %s", name, store)
	case err != nil:
		return endpoint{}, err
	case stored.Host == "":
		return endpoint{}, fmt.Errorf("the Docker context %q names no engine", name)
	}
	certs := filepath.Join(store, "tls", id, "docker")
	files, err := os.ReadDir(certs)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return endpoint{}, err
	}
	return endpoint{
		host: stored.Host, source: fmt.Sprintf("the context %q", name),
		useTLS: len(files) > 0 || stored.SkipTLSVerify, skipVerify: stored.SkipTLSVerify, certs: certs,
	}, nil
}

// readJSON leaves out as it is if the file is empty.
func readJSON(path string, out any) error {
	data, err := os.ReadFile(path)
	if err == nil {
		data, err = text.Source(data)
	}
	if err != nil || len(bytes.TrimSpace(data)) == 0 {
		return err
	}
	if err := json.Unmarshal(data, out); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

// client dials nothing yet.
func (e endpoint) client() (*client.Client, error) {
	var options []client.Opt
	if e.useTLS && strings.HasPrefix(e.host, "tcp://") {
		config, err := e.tlsConfig()
		if err != nil {
			return nil, fmt.Errorf("the certificates in %s: %w", e.certs, err)
		}
		transport := &http.Transport{TLSClientConfig: config}
		options = append(options, client.WithHTTPClient(&http.Client{Transport: transport, CheckRedirect: client.CheckRedirect}))
	}
	options = append(options, client.WithHost(e.host), client.WithVersionFromEnv(), client.WithAPIVersionNegotiation())
	return client.NewClientWithOpts(options...)
}

func (e endpoint) tlsConfig() (*tls.Config, error) {
	config := &tls.Config{MinVersion: tls.VersionTLS12, InsecureSkipVerify: e.skipVerify}
	authority, err := os.ReadFile(filepath.Join(e.certs, "ca.pem"))
	if err == nil {
		config.RootCAs = x509.NewCertPool()
		if !config.RootCAs.AppendCertsFromPEM(authority) {
			return nil, errors.New("ca.pem holds no certificate")
		}
	} else if !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	own, err := tls.LoadX509KeyPair(filepath.Join(e.certs, "cert.pem"), filepath.Join(e.certs, "key.pem"))
	if err == nil {
		config.Certificates = []tls.Certificate{own}
	} else if !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	return config, nil
}
