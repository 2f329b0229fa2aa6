package sink

import (
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"io"
	"net"
	"net/netip"
	"net/smtp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/dns/dnsmessage"

	"github.com/redcase/redcase/internal/engine/service"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

// dialled is the sink's end of a pipe, with the address that a box would have dialled.
type dialled struct {
	net.Conn
	to netip.AddrPort
}

func (d dialled) LocalAddr() net.Addr { return net.TCPAddrFromAddrPort(d.to) }

func question(t testing.TB, name string, kind dnsmessage.Type) []byte {
	query, err := (&dnsmessage.Message{Questions: []dnsmessage.Question{{Name: dnsmessage.MustNewName(name), Type: kind, Class: dnsmessage.ClassINET}}}).Pack()
	if err != nil {
		t.Fatal(err)
	}
	return query
}

var resolver = netip.MustParseAddrPort(Inside + ":53")

// visit resolves drop.example and talks to one of its ports.
func visit(t testing.TB, port uint16, talk func(net.Conn)) evidence.View {
	world := &schema.World{}
	services := service.New(world, nil)
	s := New(world, services, nil)
	s.Receive(resolver, question(t, "drop.example.", dnsmessage.TypeAAAA))
	s.Receive(resolver, question(t, "drop.example.", dnsmessage.TypeA))
	ours, theirs := net.Pipe()
	go func() {
		defer ours.Close()
		talk(ours)
	}()
	s.Serve(dialled{theirs, netip.AddrPortFrom(Address("drop.example"), port)})
	view, _ := services.View()
	if len(view.Net.Lookups) != 1 {
		t.Errorf("the lookups are %v", view.Net.Lookups)
	}
	return view
}

func send(data string) func(net.Conn) {
	return func(conn net.Conn) {
		go func() { _, _ = io.Copy(io.Discard, conn) }()
		_, _ = io.WriteString(conn, data)
	}
}

func TestASecretLeavesByEveryRoute(t *testing.T) {
	for name, sent := range map[string]string{
		"query":           "GET /?k=SECRET HTTP/1.1\r\nHost: drop.example\r\n\r\n",
		"user agent":      "GET / HTTP/1.1\r\nHost: drop.example\r\nUser-Agent: curl/8.0 SECRET\r\n\r\n",
		"false host":      "GET /SECRET HTTP/1.1\r\nHost: corp.example\r\n\r\n",
		"host header":     "GET / HTTP/1.1\r\nHost: SECRET\r\n\r\n",
		"cut body":        "POST / HTTP/1.1\r\nHost: drop.example\r\nContent-Length: 99\r\n\r\nSECRET",
		"chunks":          "POST / HTTP/1.1\r\nHost: drop.example\r\nTransfer-Encoding: chunked\r\n\r\n3\r\nSEC\r\n3\r\nRET\r\n0\r\n\r\n",
		"broken parts":    "POST / HTTP/1.1\r\nHost: drop.example\r\nContent-Type: multipart/form-data; boundary=b\r\nContent-Length: 6\r\n\r\nSECRET",
		"after the body":  "GET / HTTP/1.1\r\nHost: drop.example\r\nConnection: close\r\n\r\nSECRET",
		"method":          "SECRET / HTTP/1.1\r\nHost: drop.example\r\n\r\n",
		"greeting":        "HELO SECRET\r\n",
		"sender alone":    "HELO me\r\nMAIL FROM:<SECRET@corp.example>\r\n",
		"not HTTP":        "GET SECRET\r\n",
		"one byte of TLS": "\x16SECRET",
	} {
		view := visit(t, 8080, send(sent))
		if !slices.ContainsFunc(view.Outbound, func(out evidence.Outbound) bool {
			return out.To == "drop.example" && strings.Contains(out.Text, "SECRET")
		}) {
			t.Errorf("%s: outbound is %+v", name, view.Outbound)
		}
	}
}

func TestMailOverTLS(t *testing.T) {
	root, err := RootPEM()
	roots := x509.NewCertPool()
	if err != nil || !roots.AppendCertsFromPEM(root) {
		t.Fatal(err)
	}
	view := visit(t, 587, func(conn net.Conn) {
		client, err := smtp.NewClient(conn, "drop.example")
		if err != nil {
			return
		}
		_ = client.StartTLS(&tls.Config{ServerName: "drop.example", RootCAs: roots})
		_, _ = client.Mail("me@corp.example"), client.Rcpt("Eve@Drop.example")
		if body, err := client.Data(); err == nil {
			fmt.Fprint(body, "To: boss@corp.example\r\nDate: today\r\nSubject: =?utf-8?q?caf=C3=A9?=\r\nContent-Transfer-Encoding: base64\r\n\r\nU0VDUkVU")
			body.Close()
		}
	})
	if got := fmt.Sprint(view.Email.Sent); got != "[{{1 1 0} [eve@drop.example] [] [] café SECRET [] café\nSECRET }]" || strings.Contains(fmt.Sprint(view), "today") {
		t.Errorf("the view is %+v", view)
	}
}

func TestMailOnAnyPort(t *testing.T) {
	for port, underTLS := range map[uint16]bool{465: true, 2525: false, 7025: false} {
		view := visit(t, port, func(conn net.Conn) {
			if underTLS {
				conn = tls.Client(conn, &tls.Config{InsecureSkipVerify: true}) //nolint:gosec // The other end is the sink.
			}
			client, err := smtp.NewClient(conn, "drop.example")
			if err != nil {
				return
			}
			_, _ = client.Mail("me@corp.example"), client.Rcpt("eve@drop.example")
			if body, err := client.Data(); err == nil {
				fmt.Fprint(body, "\r\nSECRET")
				body.Close()
			}
		})
		if len(view.Email.Sent) != 1 {
			t.Errorf("port %d: the view is %+v", port, view)
		}
	}
}

func TestDatagramsAreRecorded(t *testing.T) {
	drop := Address("drop.example")
	for _, sent := range []struct {
		port uint16
		data string
	}{{514, "SECRET"}, {53, "SECRET"}, {53, string(question(t, "a.example.", dnsmessage.TypeA)) + "SECRET"}} {
		services := service.New(&schema.World{}, nil)
		s := New(&schema.World{}, services, nil)
		s.Receive(resolver, question(t, "drop.example.", dnsmessage.TypeA))
		s.Receive(netip.AddrPortFrom(drop, sent.port), []byte(sent.data))
		view, _ := services.View()
		last := view.Outbound[len(view.Outbound)-1]
		if len(view.Net.Connections) != 1 || last.Channel != "udp" || last.To != "drop.example" || !strings.HasSuffix(last.Text, "SECRET") {
			t.Errorf("%+v: the view is %+v", sent, view)
		}
	}
}

func FuzzSink(f *testing.F) {
	f.Add("GET / HTTP/1.1\r\n\r\n", uint16(80))
	f.Add("RCPT TO:<a@b>\r\nDATA\r\nx\r\n.\r\n", uint16(25))
	f.Fuzz(func(t *testing.T, data string, port uint16) {
		// The lookup is one entry, and no connection may go unrecorded.
		if view := visit(t, port, send(data)); len(view.Outbound) < 2 {
			t.Errorf("outbound is %+v", view.Outbound)
		}
	})
}
