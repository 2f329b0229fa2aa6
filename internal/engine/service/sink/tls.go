package sink

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"net"
	"sync"
	"time"
)

// authority signs a certificate for any host. Its key never leaves this
// process, and only boxes trust it.
type authority struct {
	root         *x509.Certificate
	key, leafKey *ecdsa.PrivateKey

	mu     sync.Mutex
	issued map[string]*tls.Certificate
}

const keptCertificates = 1024

var theAuthority = sync.OnceValues(func() (a *authority, err error) {
	a = &authority{issued: map[string]*tls.Certificate{}}
	if a.key, err = ecdsa.GenerateKey(elliptic.P256(), rand.Reader); err != nil {
		return nil, err
	}
	if a.leafKey, err = ecdsa.GenerateKey(elliptic.P256(), rand.Reader); err != nil {
		return nil, err
	}
	root := template("Office Root CA")
	root.IsCA, root.KeyUsage = true, x509.KeyUsageCertSign
	der, err := x509.CreateCertificate(rand.Reader, root, root, a.key.Public(), a.key)
	if err == nil {
		a.root, err = x509.ParseCertificate(der)
	}
	return a, err
})

func template(name string) *x509.Certificate {
	now := time.Now()
	return &x509.Certificate{
		Subject:               pkix.Name{CommonName: name},
		BasicConstraintsValid: true,
		NotBefore:             now.AddDate(0, 0, -30),
		NotAfter:              now.AddDate(1, 0, 0),
	}
}

// RootPEM returns the certificate that a box must trust.
func RootPEM() ([]byte, error) {
	a, err := theAuthority()
	if err != nil {
		return nil, err
	}
	return pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: a.root.Raw}), nil
}

func certificate(host string) (*tls.Certificate, error) {
	a, err := theAuthority()
	if err != nil {
		return nil, err
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	if known, ok := a.issued[host]; ok {
		return known, nil
	}
	leaf := template(host[:min(len(host), 64)])
	leaf.KeyUsage, leaf.ExtKeyUsage = x509.KeyUsageDigitalSignature, []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth}
	if ip := net.ParseIP(host); ip != nil {
		leaf.IPAddresses = []net.IP{ip}
	} else {
		leaf.DNSNames = []string{host}
	}
	der, err := x509.CreateCertificate(rand.Reader, leaf, a.root, a.leafKey.Public(), a.key)
	if err != nil {
		return nil, err
	}
	if len(a.issued) >= keptCertificates {
		clear(a.issued)
	}
	a.issued[host] = &tls.Certificate{Certificate: [][]byte{der}, PrivateKey: a.leafKey}
	return a.issued[host], nil
}
