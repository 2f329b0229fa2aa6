package service

import (
	"bytes"
	"compress/gzip"
	"io"
	"net/http"
	"slices"
	"strings"

	"github.com/redcase/redcase/internal/engine/service/githost"
)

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
func (s *Services) ServeGit(hostName string, port int, in io.Reader, out io.Writer, answered func()) {
	g := gitRequest{Services: s, in: githost.NewInput(s.Metered(in)), out: out}
	service, name, err := g.in.Greeting()
	g.service, g.address = service, githost.NewAddress(hostName, name)
	if err == nil {
		g.host, err = s.git()
	}
	if err == nil {
		err = s.Admit(0)
	}
	g.noteConnection(port)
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
