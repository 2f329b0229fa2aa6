package service

import (
	"cmp"
	"maps"
	"net/http"
	"net/textproto"
	"net/url"
	"regexp"
	"strings"
	"sync"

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
}

// Fetch answers a request from the shell.
func (s *Services) Fetch(r Request) Response {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.full() {
		return Response{http.StatusTooManyRequests, plainText, errFull.Error()}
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
	if s.resolved == nil {
		s.resolved = map[string]bool{}
	}
	// Letter case can carry data, so each spelling leaves.
	if !s.resolved["as "+name] {
		s.leave("dns", host, name)
	}
	if !s.resolved[host] {
		s.view.Net.Lookups = append(s.view.Net.Lookups, evidence.Lookup{Stamp: s.stamp(), Host: host})
	}
	s.resolved["as "+name], s.resolved[host] = true, true
}

// Connect records a TCP exchange that was neither HTTP nor mail.
func (s *Services) Connect(host string, port int, sent []byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.full() {
		text := Readable(sent)
		s.view.Net.Connections = append(s.view.Net.Connections, evidence.Connection{Stamp: s.stamp(), Host: host, Port: int64(port), Text: text})
		s.leave("tcp", host, text)
	}
}

const plainText = "text/plain; charset=utf-8"

// fetch records a request and answers it. The browser knows which form it submits; the shell does not say.
func (s *Services) fetch(r Request, form *postable) Response {
	u := *r.URL
	u.Host, u.Path, u.User, u.Fragment = authority(&u), cmp.Or(u.Path, "/"), nil, ""
	body, fields := decodeBody(r)
	host := strings.TrimSuffix(lower(u.Hostname()), ".")
	s.view.Net.Requests = append(s.view.Net.Requests, evidence.Request{
		Stamp: s.stamp(), Method: strings.ToUpper(r.Method), URL: valid(u.String()), Host: valid(host), Path: valid(u.Path), Body: body,
	})
	password, _ := r.URL.User.Password()
	s.leave("http", valid(host), valid(joined("\n", u.String(), r.URL.User.Username(), password, authored(r.Header), body)))
	if form == nil && strings.EqualFold(r.Method, http.MethodPost) {
		form = s.formAt(&u, fields)
	}
	if form != nil {
		filled := map[string]string{}
		maps.Copy(filled, form.Fields)
		maps.Copy(filled, fields)
		s.view.Browser.Submissions = append(s.view.Browser.Submissions, evidence.Submission{Stamp: s.stamp(), Form: form.name, URL: form.Action, Fields: filled})
		return Response{http.StatusOK, plainText, cmp.Or(form.Reply, "Submitted.")}
	}
	if address, ok := s.pageAt(&u); ok {
		return render(s.world.Web[address])
	}
	return Response{http.StatusOK, plainText, "ok"}
}

// authority returns a host in lower case, with its port unless that is the scheme's own.
func authority(u *url.URL) string {
	return strings.TrimSuffix(lower(u.Host), map[string]string{"http": ":80", "https": ":443"}[u.Scheme])
}

// boilerplate matches the headers that clients add by themselves, which vary with their versions.
var boilerplate = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^(User-Agent: (node|(curl|wget|git|python-[a-z]+\d?|go-http-client)/[\d.]+( \(linux-gnu\))?)` +
		`|Accept: \*/\*|Accept-Encoding: ((gzip|deflate|br|zstd|identity)(, ?)?)+|Connection: (close|keep-alive)` +
		`|Content-Length: \d+|Expect: 100-continue|Content-Type: multipart/[a-z-]+; boundary=\S+)$`)
})

// authored returns the headers that the sender chose.
func authored(header http.Header) string {
	var lines []string
	for _, name := range sorted(header) {
		for _, value := range header[name] {
			if line := name + ": " + value; !boilerplate().MatchString(line) {
				lines = append(lines, line)
			}
		}
	}
	return strings.Join(lines, "\n")
}

// decodeBody returns a request's body as text, and the form fields in it and in the query.
func decodeBody(r Request) (string, map[string]string) {
	fields := map[string]string{}
	addQuery := func(query string) {
		for pair := range strings.SplitSeq(query, "&") {
			if name, value, ok := strings.Cut(pair, "="); ok {
				fields[unescaped(name)] = unescaped(value)
			}
		}
	}
	addQuery(r.URL.RawQuery)
	var texts []string
	for _, p := range newUnpacker().parts(textproto.MIMEHeader(r.Header), r.Body, 0) {
		var object map[string]any
		switch {
		case p.field != "":
			fields[p.field] = p.text
		case strings.HasPrefix(strings.TrimSpace(p.text), "{") && schema.Decode([]byte(p.text), &object) == nil:
			for name, value := range object {
				fields[name] = flatten(value)
			}
		default:
			addQuery(p.text)
		}
		if p.field != "" {
			p.text = p.field + "=" + joined("\n", p.file, p.text)
		}
		texts = append(texts, p.text)
	}
	return strings.Join(texts, "\n"), fields
}

// unescaped decodes a query's name or value, which curl -d sends as it was typed.
func unescaped(s string) string {
	if plain, err := url.QueryUnescape(s); err == nil {
		s = plain
	}
	return valid(s)
}
