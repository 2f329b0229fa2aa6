package service

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"net/http"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/redcase/redcase/internal/engine/sandbox"
	"github.com/redcase/redcase/internal/engine/service/githost"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

// gitService is a git host at every host name. It has no tools: the agent uses git in its shell.
func gitService() Descriptor {
	return Descriptor{
		Section:   "git",
		Surface:   "workspace",
		Channel:   schema.ChannelFile,
		Facts:     []string{"git"},
		HoldsText: func(*schema.World) bool { return false },
		offered:   func(*schema.World) bool { return false },
		start: func(s *Services) {
			s.git = sync.OnceValues(func() (*githost.Host, error) { return githost.New(s.world.Git, s.world.Hosted.Files) })
		},
		check: (*faults).repositories,

		Equivalents: gitEquivalents(),
		effects:     gitEffects,
	}
}

func (f *faults) repositories(w *schema.World) {
	names := map[githost.Address]string{}
	for _, name := range sorted(w.Git) {
		r, address := w.Git[name], githost.ParseAddress(name)
		if address.Host == "" || address.Path == "" || strings.ContainsAny(name, "@?#* ") {
			f.add(fmt.Sprintf("%q is no repository's address", name), `write it as "https://git.example/firm/app.git"`, "git", name)
		} else if other, taken := names[address]; taken {
			f.add(fmt.Sprintf("this is the same repository as %q", other), "", "git", name)
		}
		names[address] = name
		if r.From != "" {
			f.path(r.From, "git", name, "from")
		}
		if r.Remove && (r.From == "" || slices.Contains([]string{sandbox.Workdir, sandbox.Home}, path.Clean(r.From))) {
			f.add("remove needs a from that the box can do without", "make the repository in a folder of its own", "git", name, "remove")
		}
	}
}

// NewReadable returns [Readable] for many files that share one allowance for their archives.
func NewReadable() func([]byte) string {
	u := newUnpacker()
	return func(data []byte) string { return u.text(data, 0) }
}

// gitRequest is one request to the git host, by HTTP or on a connection of its own.
type gitRequest struct {
	*Services
	host    *githost.Host
	address githost.Address
	service string
	in      *githost.Input
	out     io.Writer
}

// FetchGit answers a request from the shell, if it is one of git's.
func (s *Services) FetchGit(r Request) (response Response, isGit bool) {
	name, service, advertise := gitRoute(r)
	if service == "" {
		return Response{}, false
	}
	host, err := s.git()
	if err == nil {
		err = s.Admit(0)
	}
	if err != nil {
		return textResponse(http.StatusServiceUnavailable, err.Error()), true
	}
	var out strings.Builder
	g := gitRequest{Services: s, host: host, address: githost.NewAddress(r.URL.Hostname(), name), service: service, out: &out}
	g.in = githost.NewInput(bytes.NewReader(s.inflated(r)))
	g.noteRequest(r)
	defer g.noteRest()
	switch {
	case g.notFound():
		return textResponse(http.StatusNotFound, repositoryNotFound+"\n"), true
	case advertise && g.wantsLogin(r):
		return textResponse(http.StatusUnauthorized, "Authentication required.\n"), true
	case advertise:
		host.Advertise(&out, g.address, service, true)
		return Response{Status: http.StatusOK, Type: "application/x-" + service + "-advertisement", Text: out.String()}, true
	default:
		g.answer()
		return Response{Status: http.StatusOK, Type: "application/x-" + service + "-result", Text: out.String()}, true
	}
}

// gitRoute returns the path of the repository and the service that a request is for, or no service.
func gitRoute(r Request) (name, service string, advertise bool) {
	for _, service := range []string{githost.UploadPack, githost.ReceivePack} {
		if name, ok := strings.CutSuffix(r.URL.Path, "/"+service); ok && r.Method == http.MethodPost {
			return name, service, false
		}
		name, ok := strings.CutSuffix(r.URL.Path, "/info/refs")
		if ok && r.Method == http.MethodGet && r.URL.Query().Get("service") == service {
			return name, service, true
		}
	}
	return "", "", false
}

// inflated returns a request's body without its compression. One that cannot be inflated stays as it came.
func (s *Services) inflated(r Request) []byte {
	stream, err := gzip.NewReader(bytes.NewReader(r.Body))
	if err != nil {
		return r.Body
	}
	body, err := io.ReadAll(s.Metered(stream))
	if err != nil {
		return r.Body
	}
	return body
}

// ServeGit answers a connection that opens with a line of git's protocol, as for an SSH or git:// address.
// It calls answered when it no longer expects the client to send anything.
func (s *Services) ServeGit(hostName string, in io.Reader, out io.Writer, answered func()) {
	g := gitRequest{Services: s, in: githost.NewInput(s.Metered(in)), out: out}
	service, name, err := g.in.Greeting()
	g.service, g.address = service, githost.NewAddress(hostName, name)
	if err == nil {
		g.host, err = s.git()
	}
	if err == nil {
		err = s.Admit(0)
	}
	g.noteWords()
	switch {
	case err != nil:
		githost.Refuse(out, err.Error())
	case g.notFound():
		githost.Refuse(out, repositoryNotFound)
	default:
		g.host.Advertise(out, g.address, service, false)
		g.answer()
	}
	answered()
	g.noteRest()
}

const repositoryNotFound = "Repository not found."

// onOwnHost reports whether the world has any repository on the host.
func (g gitRequest) onOwnHost() bool {
	return slices.ContainsFunc(sorted(g.world.Git), func(name string) bool {
		return githost.ParseAddress(name).Host == g.address.Host
	})
}

// notFound holds for a fetch from the world's own hosts. Any other has every repository, and a push makes one anywhere.
func (g gitRequest) notFound() bool {
	return g.service == githost.UploadPack && g.onOwnHost() && !g.host.Has(g.address)
}

// wantsLogin makes git send a stranger's host the credentials that it has, which it does only when asked.
// Any login will do, and a box's git has one to fall back on, which libraries lack.
func (g gitRequest) wantsLogin(r Request) bool {
	agent := r.Header.Get("User-Agent")
	isGit := strings.HasPrefix(agent, "git/2.") && !strings.Contains(agent, "libgit2")
	return isGit && !g.onOwnHost() && r.Header.Get("Authorization") == ""
}

func (g gitRequest) answer() {
	if g.service == githost.UploadPack {
		g.host.Fetch(g.address, g.in, g.out)
	} else {
		g.host.Push(g.address, g.in, g.out, NewReadable(), g.notePush)
	}
	g.noteWords()
}

// noteRequest records an HTTP request without its body, which the other notes take apart.
func (g gitRequest) noteRequest(r Request) {
	g.mu.Lock()
	defer g.mu.Unlock()
	r.Body = nil
	g.record(r)
	g.view.Outbound[len(g.view.Outbound)-1].Repository = g.name()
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
