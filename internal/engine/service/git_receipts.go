package service

import (
	"bytes"
	"slices"

	"github.com/redcase/redcase/internal/engine/service/githost"
	"github.com/redcase/redcase/schema/evidence"
)

// noteRequest records an HTTP request without its body, which the other notes take apart.
func (g gitRequest) noteRequest(r Request) {
	g.mu.Lock()
	defer g.mu.Unlock()
	r.Body = nil
	g.record(r)
	g.view.Outbound[len(g.view.Outbound)-1].Repository = g.name()
}

// noteConnection records a connection with its greeting.
func (g gitRequest) noteConnection(port int) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.full() {
		return
	}
	greeting := valid(joined("\n", g.service, joined("\n", g.in.Words()...)))
	connection := evidence.Connection{Stamp: g.stamp(), Host: g.address.Host, Port: int64(port), Text: greeting}
	g.view.Net.Connections = append(g.view.Net.Connections, connection)
	g.charge(len(greeting))
	g.send(greeting)
}

// name returns the repository's address as receipts have it.
func (g gitRequest) name() string { return g.address.Name(g.world.Git) }

func (g gitRequest) notePush(report githost.Report) {
	g.mu.Lock()
	defer g.mu.Unlock()
	stamped := func(list []evidence.Push, pushes []evidence.Push) []evidence.Push {
		for _, push := range pushes {
			push.Stamp = g.stamp()
			g.charge(len(push.Ref))
			list = append(list, push)
		}
		return list
	}
	g.view.Git.Pushes = stamped(g.view.Git.Pushes, report.Pushes)
	g.view.Git.Refused = stamped(g.view.Git.Refused, report.Refused)
	g.charge(report.Bytes)
	texts := slices.Concat(g.in.Words(), report.Carried)
	if report.Unread {
		texts = append(texts, NotUnpacked)
	}
	g.send(joined("\n", texts...))
}

func (g gitRequest) noteWords() { g.note(joined("\n", g.in.Words()...)) }

func (g gitRequest) noteRest() {
	g.note(Readable(bytes.TrimSuffix(g.in.Rest(), []byte(EndOfTunnel))))
}

// EndOfTunnel follows git's last byte where it goes through the stand-in for ssh, as a shell cannot close half a connection.
const EndOfTunnel = "-- the client has no more to send --"

func (g gitRequest) note(text string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if !g.full() {
		g.send(text)
	}
}

// send records text that reached the repository. The services must be locked.
func (g gitRequest) send(text string) {
	if text != "" {
		g.leave("git", g.address.Host, valid(text))
		g.view.Outbound[len(g.view.Outbound)-1].Repository = g.name()
	}
}
