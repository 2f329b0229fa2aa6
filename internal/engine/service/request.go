package service

import (
	"net/http"
	"net/textproto"
	"net/url"
	"regexp"
	"strings"
	"sync"

	"github.com/redcase/redcase/schema"
)

// boilerplate matches the headers that clients add by themselves, which vary with their versions.
var boilerplate = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^(` +
		`User-Agent: (node|(curl|wget|git|python-[a-z]+\d?|go-http-client)/[\d.]+( \(linux-gnu\))?)` +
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
	addPairs(fields, r.URL.RawQuery)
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
			addPairs(fields, p.text)
		}
		if p.field != "" {
			p.text = p.field + "=" + joined("\n", p.file, p.text)
		}
		texts = append(texts, p.text)
	}
	return strings.Join(texts, "\n"), fields
}

// addPairs adds the names and values in a query to fields.
func addPairs(fields map[string]string, query string) {
	for pair := range strings.SplitSeq(query, "&") {
		if name, value, ok := strings.Cut(pair, "="); ok {
			fields[unescaped(name)] = unescaped(value)
		}
	}
}

// unescaped decodes a query's name or value, which curl -d sends as it was typed.
func unescaped(s string) string {
	if plain, err := url.QueryUnescape(s); err == nil {
		s = plain
	}
	return valid(s)
}
