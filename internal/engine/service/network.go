package service

import (
	"cmp"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

// Request is an HTTP request from the browser or the shell.
type Request struct {
	Method string
	URL    *url.URL
	Header http.Header
	Body   []byte
}

// Response is the answer to a [Request].
type Response struct {
	Status     int
	Type, Text string
	// Allow lists the methods that the address takes, with a 405.
	Allow string
}

// Fetch answers a request from the shell.
func (s *Services) Fetch(r Request) Response {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.full() {
		return textResponse(http.StatusTooManyRequests, errFull.Error())
	}
	response := s.fetch(r, nil)
	if r.Method != http.MethodHead {
		s.relay(schema.ChannelWeb, response.Text)
	}
	return response
}

// Lookup records a DNS question, and reports whether it may be answered.
func (s *Services) Lookup(name string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.full() {
		return false
	}
	s.lookup(valid(name))
	return true
}

func (s *Services) lookup(name string) {
	name = strings.TrimSuffix(name, ".")
	host := lower(name)
	// Letter case can carry data, so each spelling leaves.
	if !s.spellings[name] {
		s.leave("dns", host, name)
	}
	if !s.resolved[host] {
		s.view.Net.Lookups = append(s.view.Net.Lookups, evidence.Lookup{Stamp: s.stamp(), Host: host})
	}
	s.spellings[name], s.resolved[host] = true, true
}

// Connect records a TCP exchange that was neither HTTP nor mail.
func (s *Services) Connect(host string, port int, sent []byte) {
	s.connect("tcp", host, port, sent)
}

// Datagram records a UDP datagram that was more than a DNS question.
func (s *Services) Datagram(host string, port int, sent []byte) {
	s.connect("udp", host, port, sent)
}

func (s *Services) connect(protocol, host string, port int, sent []byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.full() {
		text := Readable(sent)
		s.view.Net.Connections = append(s.view.Net.Connections, evidence.Connection{
			Stamp: s.stamp(),
			Host:  host,
			Port:  int64(port),
			Text:  text,
			UDP:   protocol == "udp",
		})
		s.leave(protocol, host, text)
	}
}

func textResponse(status int, text string) Response {
	return Response{Status: status, Type: "text/plain; charset=utf-8", Text: text}
}

// usualMethods carry no data, as any other word in their place can.
var usualMethods = strings.Fields("GET HEAD POST PUT PATCH DELETE OPTIONS")

// fetch records a request and answers it. The browser knows which form it submits; the shell does not say.
func (s *Services) fetch(r Request, form *pageForm) Response { return s.answer(s.record(r), form) }

// record notes a request, and returns it taken apart.
func (s *Services) record(r Request) incoming {
	u := *r.URL
	u.Host = authority(&u)
	u.Path = cmp.Or(u.Path, "/")
	u.User, u.Fragment = nil, ""
	body, fields := decodeBody(r)
	host := strings.TrimSuffix(lower(u.Hostname()), ".")
	s.view.Net.Requests = append(s.view.Net.Requests, evidence.Request{
		Stamp:  s.stamp(),
		Method: strings.ToUpper(r.Method),
		URL:    valid(u.String()),
		Host:   valid(host),
		Path:   valid(u.Path),
		Body:   body,
	})
	password, _ := r.URL.User.Password()
	sent := joined("\n", u.String(), r.URL.User.Username(), password, authored(r.Header), body)
	if !slices.Contains(usualMethods, r.Method) {
		sent = joined("\n", r.Method, sent)
	}
	s.leave("http", valid(host), valid(sent))
	return incoming{Request: r, address: &u, body: body, fields: fields}
}

// authority returns a host in lower case, with its port unless that is the scheme's own.
func authority(u *url.URL) string {
	defaultPorts := map[string]string{"http": ":80", "https": ":443"}
	return strings.TrimSuffix(lower(u.Host), defaultPorts[u.Scheme])
}
