package githost

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/redcase/redcase/internal/engine/gitrepo"
	"github.com/redcase/redcase/schema/evidence"
)

// MaxRefs caps the refs that one push changes.
const MaxRefs = 1000

// push is what a client asks of [ReceivePack].
type push struct {
	updates []*update
	options map[string]bool
	pack    []byte
}

// Report is what a push did and carried.
type Report struct {
	// Pushes and Refused have no stamps.
	Pushes, Refused []evidence.Push
	// Carried has the text of each object that was sent, sorted.
	Carried []string
	// Unread says that not all of the pack could be read.
	Unread bool
	// Bytes is the size of the objects and the receipts.
	Bytes int
}

// Push answers [ReceivePack], after the refs. It calls record before the client
// hears the result. text turns a file's content into the text that evidence holds.
func (h *Host) Push(address Address, in *Input, out io.Writer, text func([]byte) string, record func(Report)) {
	p, err := readUpdates(in)
	if err != nil {
		Refuse(out, err.Error())
		return
	}
	if len(p.updates) == 0 {
		return
	}
	if slices.ContainsFunc(p.updates, func(u *update) bool { return !u.new.IsZero() }) {
		p.pack = in.pack()
	}
	var report Report
	unpackErr := h.locked(address, func(r *repository) (err error) {
		if report, err = r.receive(p, text); len(report.Pushes) > 0 {
			h.repositories[address] = r
		}
		return err
	})
	if report.Unread {
		// It may be no pack at all, and is then recorded as it came.
		in.understood -= len(p.pack)
	}
	// The host is not locked here, since a merge locks the services first and the host second.
	record(report)
	var reply packets
	p.answer(&reply, unpackErr)
	reply.send(out)
}

func readUpdates(in *Input) (*push, error) {
	p := &push{}
	for {
		line, err := in.next()
		if err != nil {
			return nil, errProtocol
		}
		if line == "" {
			break
		}
		if err := p.add(in, line); err != nil {
			return nil, err
		}
	}
	for more := p.options["push-options"]; more; {
		option, err := in.next()
		if err != nil {
			return nil, errProtocol
		}
		in.words, more = append(in.words, option), option != ""
	}
	return p, nil
}

// add reads a line of the old id, the new id and the ref's name. The first has options too.
func (p *push) add(in *Input, line string) (err error) {
	if digits, isShallow := strings.CutPrefix(line, "shallow "); isShallow {
		_, err = in.id(digits)
		return err
	}
	if len(p.updates) == MaxRefs {
		return fmt.Errorf("a push may change at most %d refs", MaxRefs)
	}
	command, options, hasOptions := strings.Cut(line, "\x00")
	if hasOptions {
		p.options = in.options(strings.Fields(options))
	}
	fields := strings.SplitN(command, " ", 3)
	if len(fields) < 3 {
		return errProtocol
	}
	u := &update{ref: fields[2]}
	if u.old, err = in.id(fields[0]); err != nil {
		return err
	}
	if u.new, err = in.id(fields[1]); err != nil {
		return err
	}
	in.words, p.updates = append(in.words, u.ref), append(p.updates, u)
	return nil
}

// pack reads a pack, or as much as shows that it is a bad one.
func (in *Input) pack() []byte {
	in.accept()
	checksum, err := gitrepo.SkipPack(in.stream)
	pack := in.raw.Bytes()[in.understood:]
	if err == nil {
		pack = pack[:bytes.Index(pack, checksum[:])+len(checksum)]
	}
	in.understood += len(pack)
	return pack
}

// answer writes the result for each ref.
func (p *push) answer(reply *packets, unpackErr error) {
	var status packets
	if unpackErr != nil {
		status.line("unpack %s", unpackErr)
	} else {
		status.line("unpack ok")
	}
	var messages []byte
	for _, u := range p.updates {
		if u.refusal == nil {
			status.line("ok %s", u.ref)
			continue
		}
		status.line("ng %s %s", u.ref, u.refusal.reason)
		if u.refusal.message != "" {
			messages = fmt.Appendf(messages, "error: %s\n", u.refusal.message)
		}
	}
	status.flush()
	if !p.options["side-band-64k"] {
		reply.Write(status.Bytes())
		return
	}
	reply.band(messageBand, messages)
	reply.band(dataBand, status.Bytes())
	reply.flush()
}
