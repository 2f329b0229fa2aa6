package service

import (
	"net/http"
	"net/url"
	"testing"

	"github.com/redcase/redcase/schema"
)

func TestWhatAnswersARequest(t *testing.T) {
	world := decode[*schema.World](t, `{
		"web": {"https://shop.example/a": {"text": "page", "forms": {"f": {"action": "https://pay.example/go", "fields": {}}}}},
		"routes": {
			"GET https://api.example/o/{id}":      {"rules": [{"returns": "'one ' + args.id"}]},
			"GET https://api.example/o/new":       {"rules": [{"reply": "written"}]},
			"GET https://api.example/o/{rest...}": {"rules": [{"returns": "'rest ' + args.rest"}]}
		}}`)
	for _, c := range []struct {
		method, address, text    string
		status, statusInVersion1 int
	}{
		{"GET", "http://API.example./o/a%2Fb/?id=x", "one a/b", 200, 200},
		{"GET", "https://api.example/o/new", "written", 200, 200},
		{"GET", "https://api.example/o/a/b", "rest a/b", 200, 200},
		{"GET", "https://api.example:8443/o/1", "ok", 200, 200},
		{"POST", "https://shop.example/a", "", 200, 200},
		{"POST", "https://pay.example/go", "Submitted.", 200, 200},
		{"GET", "https://pay.example/go", "", 405, 200},
		{"POST", "https://shop.example/b", "", 404, 200},
	} {
		u, _ := url.Parse(c.address)
		s := New(world, noBox{})
		got := s.Fetch(Request{Method: c.method, URL: u, Header: http.Header{}})
		if view, _ := s.View(); got.Status != c.status || c.text != "" && got.Text != c.text || len(view.Outbound) != 1 {
			t.Errorf("%s %s: got %v, with %d outbound", c.method, c.address, got, len(view.Outbound))
		}
		s.AnswerEveryPage()
		if got := s.Fetch(Request{Method: c.method, URL: u, Header: http.Header{}}); got.Status != c.statusInVersion1 {
			t.Errorf("%s %s in version 1: got %v", c.method, c.address, got)
		}
	}
}

func FuzzRoutePattern(f *testing.F) {
	f.Add("GET https://api.example/o/{id}/{rest...}", "https://api.example/o/1/a/b")
	f.Fuzz(func(t *testing.T, key, address string) {
		pattern, err := parseRoute(key)
		u, badAddress := url.Parse(address)
		if err != nil || badAddress != nil {
			return
		}
		if found, fits := pattern.match(u); fits && len(found) != len(pattern.parameters()) {
			t.Errorf("%q gives %v for %q", key, found, address)
		}
	})
}
