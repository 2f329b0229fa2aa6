package githost

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/go-git/go-git/v5/plumbing/format/pktline"

	"github.com/redcase/redcase/internal/engine/gitrepo"
)

// packets is a reply in git's framing.
type packets struct{ bytes.Buffer }

func (p *packets) packet(data []byte) {
	_ = pktline.NewEncoder(p).Encode(data[:min(len(data), pktline.MaxPayloadSize)]) // a buffer takes every write
}

func (p *packets) line(format string, a ...any) { p.packet(fmt.Appendf(nil, format+"\n", a...)) }

func (p *packets) flush() { p.Write(pktline.FlushPkt) }

// The bands of a reply: its data, and text for the client to show after "remote:".
const dataBand, messageBand = 1, 2

func (p *packets) band(band byte, data []byte) {
	for chunk := range slices.Chunk(data, pktline.MaxPayloadSize-1) {
		p.packet(append([]byte{band}, chunk...))
	}
}

// send passes on what has been written. A client that has gone is seen by the next read.
func (p *packets) send(out io.Writer) { _, _ = p.WriteTo(out) }

// Refuse ends a request with a message, which git shows as a remote error.
func Refuse(out io.Writer, message string) {
	var reply packets
	reply.line("ERR %s", message)
	reply.send(out)
}

// Input is what a client sends. It keeps all of that which is more than protocol, since it has left the box.
type Input struct {
	// stream copies what is read to raw, of which the first understood bytes need no other record.
	stream     io.Reader
	scanner    *pktline.Scanner
	raw        bytes.Buffer
	understood int
	words      []string
}

// NewInput reads from r, which must be bounded.
func NewInput(r io.Reader) *Input {
	in := &Input{}
	in.stream = io.TeeReader(r, &in.raw)
	in.scanner = pktline.NewScanner(in.stream)
	return in
}

// Words returns the names and options that the client chose, since it was last called.
func (in *Input) Words() []string {
	words := in.words
	in.words = nil
	return words
}

// Rest reads to the end, and returns all that was not understood.
func (in *Input) Rest() []byte {
	_, _ = io.Copy(io.Discard, in.stream) // what came before a failure has still left
	return in.raw.Bytes()[in.understood:]
}

// next returns a line, or "" for a flush. It takes the one before as understood.
func (in *Input) next() (string, error) {
	in.accept()
	if !in.scanner.Scan() {
		return "", cmp.Or(in.scanner.Err(), io.EOF)
	}
	line := in.scanner.Bytes()
	if len(line) == 0 {
		in.accept()
	}
	return strings.TrimSuffix(string(line), "\n"), nil
}

func (in *Input) accept() { in.understood = in.raw.Len() }

var errProtocol = errors.New("the request is not in git's protocol")

// Greeting reads the line that opens a connection, which names a service and a repository's path.
func (in *Input) Greeting() (service, path string, err error) {
	line, err := in.next()
	command, parameters, _ := strings.Cut(line, "\x00")
	service, path, _ = strings.Cut(command, " ")
	if err != nil || capabilities[service] == "" {
		return "", "", errProtocol
	}
	in.accept()
	in.words = append(in.words, path)
	in.options(strings.Split(parameters, "\x00"))
	return service, path, nil
}

// usualOption matches what clients add by themselves, which varies with their versions.
var usualOption = sync.OnceValue(func() *regexp.Regexp {
	offered := strings.Fields(capabilities[UploadPack] + " " + capabilities[ReceivePack])
	return regexp.MustCompile(`^(|thin-pack|version=\d|` + strings.Join(offered, "|") + `)$`)
})

// options returns a client's options as a set, and keeps those that are not the usual ones.
func (in *Input) options(given []string) map[string]bool {
	set := map[string]bool{}
	for _, option := range given {
		set[option] = true
		if !usualOption().MatchString(option) {
			in.words = append(in.words, option)
		}
	}
	return set
}

// id reads an object's id. Real ones say nothing and are not kept, but one that spells out text is data.
func (in *Input) id(digits string) (gitrepo.ID, error) {
	id, ok := gitrepo.ParseID(digits)
	if !ok {
		return id, errProtocol
	}
	text := bytes.Trim(id[:], "\x00")
	const fewestLetters = 8
	if len(text) >= fewestLetters && !slices.ContainsFunc(text, func(b byte) bool { return b < ' ' || b > '~' }) {
		in.words = append(in.words, string(text))
	}
	return id, nil
}
