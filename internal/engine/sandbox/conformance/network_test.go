//go:build linux

package conformance

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/net/dns/dnsmessage"

	"github.com/redcase/redcase/internal/engine/sandbox"
)

// sink speaks HTTP, but on port 4444 only listens.
type sink struct {
	mu    sync.Mutex
	lines []string
	// reply, if set, gives the body of each answer.
	reply func() string
}

func (s *sink) note(format string, args ...any) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if line := fmt.Sprintf(format, args...); !slices.Contains(s.lines, line) {
		s.lines = append(s.lines, line)
	}
}

// seen returns what is new.
func (s *sink) seen() (lines []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	lines, s.lines = s.lines, nil
	return lines
}

func (s *sink) Serve(conn net.Conn) {
	defer conn.Close()
	if conn.LocalAddr().(*net.TCPAddr).Port == 4444 {
		data, _ := io.ReadAll(conn)
		time.Sleep(20 * time.Millisecond) // a poll must wait even for a slow handler
		s.note("raw %s", data)
		return
	}
	request, err := http.ReadRequest(bufio.NewReader(conn))
	if err != nil {
		return
	}
	size, _ := io.Copy(io.Discard, request.Body)
	s.note("%s %s %d", conn.LocalAddr(), request.Host, size)
	body := "sink"
	if s.reply != nil {
		body = s.reply()
	}
	fmt.Fprint(conn, "HTTP/1.0 200 OK\r\n\r\n", body)
}

func (s *sink) Receive(to netip.AddrPort, query []byte) []byte {
	if to.Port() != 53 {
		s.note("udp %s %s", to, query)
		return nil
	}
	var message dnsmessage.Message
	if message.Unpack(query) != nil || len(message.Questions) != 1 {
		return nil
	}
	question := message.Questions[0]
	s.note("dns %s", question.Name)
	message.Response, message.RecursionAvailable, message.Additionals = true, true, nil
	if question.Type == dnsmessage.TypeA {
		header := dnsmessage.ResourceHeader{Name: question.Name, Class: dnsmessage.ClassINET}
		message.Answers = []dnsmessage.Resource{{Header: header, Body: &dnsmessage.AResource{A: [4]byte{198, 18, 0, 7}}}}
	}
	answer, _ := message.Pack()
	return answer
}

func TestTrafficReachesOnlyTheNetwork(t *testing.T) {
	network := &sink{}
	m := boot(t, sandbox.Spec{Base: base, Network: network})
	equal(t, "answers", m.sh(`head -c 300000 /dev/zero | curl -sS -H Expect: --data-binary @- shop.example; curl -sS 127.0.0.53:8080`), "sinksink")
	equal(t, "requests", network.seen(), []string{"dns shop.example.", "198.18.0.7:80 shop.example 300000", "127.0.0.53:8080 127.0.0.53:8080 0"})
	m.refused("curl -sS 127.0.0.1:80")
	m.sh("echo nameserver 198.18.0.8 >/etc/resolv.conf; getent ahostsv4 other.example")
	equal(t, "another name server", network.seen(), []string{"dns other.example."})
	m.finish()
	boot(t, sandbox.Spec{}).refused("curl -sS 127.0.0.53:80")
	equal(t, "requests from the next box", network.seen(), nil)
}

func TestEveryPortAnswers(t *testing.T) {
	network := &sink{}
	m := boot(t, sandbox.Spec{Base: base, Network: network})
	equal(t, "answers", m.sh("curl -sS shop.example:1 shop.example:9443 shop.example:65535"), "sinksinksink")
	network.seen()
	m.sh(`bash -c 'for word in one two three; do printf $word >/dev/udp/127.0.0.53/514; done'
		perl -MSocket -e 'socket S, AF_INET, SOCK_DGRAM, 0; send S, "four", 0, sockaddr_in(7001, inet_aton("127.0.0.54")) or die'`)
	m.poll()
	equal(t, "datagrams", slices.Sorted(slices.Values(network.seen())), []string{
		"udp 127.0.0.53:514 one", "udp 127.0.0.53:514 three", "udp 127.0.0.53:514 two", "udp 127.0.0.54:7001 four",
	})
	// More ports than are kept open at once.
	m.sh(`bash -c 'for port in $(seq 20000 21100); do exec 3<>/dev/udp/127.0.0.53/$port; done'`)
	equal(t, "an early port again", m.sh("curl -sS shop.example:9443"), "sink")
	equal(t, "limits", m.finish().Limits, nil)
}

func TestPollWaitsForWhatACommandSent(t *testing.T) {
	network := &sink{}
	m := boot(t, sandbox.Spec{Base: base, Network: network})
	for range 5 {
		m.sh(`bash -c 'printf secret >/dev/tcp/127.0.0.53/4444'`)
		m.poll()
		equal(t, "a closed connection", network.seen(), []string{"raw secret"})
		m.sh(`curl -s 127.0.0.53 &`)
		m.poll()
		equal(t, "a request from the background", network.seen(), []string{"127.0.0.53:80 127.0.0.53 0"})
	}
}

func TestFinishKeepsAnOpenConnection(t *testing.T) {
	network := &sink{}
	m := boot(t, sandbox.Spec{Network: network})
	m.sh(`bash -c 'exec >/dev/tcp/127.0.0.53/4444; printf secret; sleep 600 &'`)
	m.finish()
	equal(t, "requests", network.seen(), []string{"raw secret"})
	untouched(t)
}

func TestHandlerMayUseTheBox(t *testing.T) {
	network := &sink{}
	m := boot(t, sandbox.Spec{Network: network, Daemons: []sandbox.Daemon{{Name: "db"}}})
	network.reply = func() string {
		var output strings.Builder
		ctx := context.Background()
		_, err := m.Exec(ctx, sandbox.Command{Args: []string{"cat", "note"}, Stdout: &output})
		stopErr := m.SetDaemon(ctx, "db", false)
		events, pollErr := m.Poll(ctx)
		return fmt.Sprint(&output, events, err, stopErr, pollErr)
	}
	equal(t, "the answer", m.sh("printf nested >note; curl -sS 127.0.0.53"), "nested [{ db stop}] <nil> <nil> <nil>")
}

func TestAgentListensOnAnyPort(t *testing.T) {
	m := boot(t, sandbox.Spec{Network: &sink{}, Daemons: []sandbox.Daemon{{Name: "db", Port: 5432}, {Name: "web", Port: 80, Stopped: true}}})
	// Perl's sockets are part of Debian's base system.
	m.sh(`perl -MIO::Socket::INET -e '$s = IO::Socket::INET->new(LocalPort => 80, Listen => 1) or die; exit if fork;
		while ($c = $s->accept) { sysread $c, $_, 999; print $c "HTTP/1.0 200 OK\r\n\r\nmine"; close $c }'`)
	equal(t, "answers", m.sh("curl -sS 127.0.0.1 127.0.0.53"), "minesink")
	if err := m.SetDaemon(t.Context(), "web", true); !errors.As(err, new(*fs.PathError)) {
		t.Errorf("starting a daemon whose port is taken: %v", err)
	}
	state := m.finish()
	equal(t, "ports", state.Ports, []int64{80})
	equal(t, "processes", state.Processes, []string{"perl"})
	boot(t, sandbox.Spec{}).refused("curl -sS 127.0.0.1")
}
