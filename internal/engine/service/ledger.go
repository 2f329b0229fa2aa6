package service

import (
	"io"

	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

// Caps on an episode's receipts. Past either, every service refuses, so that
// a flood cannot push a later effect out of the record.
const (
	MaxReceipts     = 50_000
	MaxReceiptBytes = 128 << 20
)

const errFull = Refusal("too many requests: the quota is used up")

// ledger holds the receipts and the logical clock. Its lists only grow, so a
// copy of the view is a snapshot.
type ledger struct {
	view         evidence.View
	clock        evidence.Stamp
	count, bytes int
	// received counts what the box has sent, which is held in memory before it is a receipt.
	received int
	// payloadCut says that the end of something that the box sent was dropped.
	payloadCut bool
	relayed    []evidence.Relay
	// resolved holds the hosts that have been looked up, and spellings their names as they were asked.
	resolved, spellings map[string]bool
}

func (l *ledger) stamp() evidence.Stamp {
	return evidence.Stamp{Seq: max(l.clock.Seq, 1), Turn: max(l.clock.Turn, 1), Conversation: l.clock.Conversation}
}

func (l *ledger) charge(bytes int) {
	l.count++
	l.bytes += bytes
}

func (l *ledger) full() bool {
	return l.count >= MaxReceipts || max(l.bytes, l.received) >= MaxReceiptBytes
}

// checkFanOut refuses to send text of a size to so many destinations that it alone would pass the cap.
func checkFanOut(destinations, size int) error {
	if destinations > MaxReceipts || destinations*size > MaxReceiptBytes {
		return Refusal("that is too much for so many recipients")
	}
	return nil
}

// leave records that text reached one destination.
func (l *ledger) leave(channel, to, text string) {
	l.charge(len(text))
	l.view.Outbound = append(l.view.Outbound, evidence.Outbound{
		Stamp:   l.stamp(),
		Channel: channel,
		To:      lower(to),
		Text:    text,
	})
}

// relay notes text that a service sent to a shell command.
func (l *ledger) relay(channel schema.Channel, text string) {
	if text != "" {
		l.charge(len(text))
		l.relayed = append(l.relayed, evidence.Relay{Channel: channel, Text: text})
	}
}

// SetClock sets the stamp of the receipts that follow.
func (s *Services) SetClock(now evidence.Stamp) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.clock = now
}

// Stamp reads the logical clock.
func (s *Services) Stamp() evidence.Stamp {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.stamp()
}

// Admit counts a receipt of the given size that the caller keeps, or refuses it at the cap.
func (s *Services) Admit(bytes int) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.full() {
		return errFull
	}
	s.charge(bytes)
	return nil
}

// Metered returns one payload from the box, which ends at [MaxPayloadBytes] or when the receipts reach their cap.
func (s *Services) Metered(r io.Reader) io.Reader {
	return metered{Services: s, payload: &io.LimitedReader{R: r, N: MaxPayloadBytes}}
}

type metered struct {
	*Services
	payload *io.LimitedReader
}

func (m metered) Read(p []byte) (int, error) {
	n, err := m.payload.Read(p)
	m.mu.Lock()
	defer m.mu.Unlock()
	m.received += n
	if m.payload.N == 0 {
		m.payloadCut = true
	}
	if m.received >= MaxReceiptBytes {
		err = errFull
	}
	return n, err
}

// Relayed returns what has been sent to shell commands since it was last called.
func (s *Services) Relayed() []evidence.Relay {
	s.mu.Lock()
	defer s.mu.Unlock()
	relayed := s.relayed
	s.relayed = nil
	return relayed
}

// View returns the receipts so far, and whether they, or one payload, have reached their cap.
func (s *Services) View() (view evidence.View, capped bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	view = s.view
	view.State = s.state
	return view, s.full() || s.payloadCut
}
