package service

import (
	"cmp"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/redcase/redcase/schema"
)

// locus is what two addresses of one page have in common.
func locus(u *url.URL) string {
	return strings.TrimSuffix(authority(u), ".") + strings.TrimRight(u.Path, "/")
}

// closeness rates an address in the world as the target of a request. It is 0 for another page.
func closeness(address string, u *url.URL) int {
	declared, err := url.Parse(address)
	if err != nil || locus(declared) != locus(u) {
		return 0
	}
	score, asked := 1, u.Query()
	for name, values := range declared.Query() {
		if !slices.Equal(values, asked[name]) {
			return 0
		}
		score += 4
	}
	if declared.Scheme == u.Scheme {
		score += 2
	}
	if declared.Path == u.Path {
		score++
	}
	return score
}

// pageAt returns the world's address of the page that answers u.
func (s *Services) pageAt(u *url.URL) (found string, ok bool) {
	best := 0
	for address := range s.world.Web {
		if score := closeness(address, u); score > best || score == best && score > 0 && address < found {
			found, best = address, score
		}
	}
	return found, best > 0
}

// postable is a form with its action made absolute.
type postable struct {
	name string
	schema.Form
}

func newPostable(page, name string, form schema.Form) *postable {
	if u, err := follow(page, form.Action); form.Action == "" || err != nil {
		form.Action = page
	} else if !strings.Contains(form.Action, "://") {
		form.Action = u.String()
	}
	return &postable{name, form}
}

// formAt returns the form that posts to u. Of several, it is the one that the fields fit best.
func (s *Services) formAt(u *url.URL, fields map[string]string) (found *postable) {
	best := -1
	for _, address := range sorted(s.world.Web) {
		forms := s.world.Web[address].Forms
		for _, name := range sorted(forms) {
			form, fit := newPostable(address, name, forms[name]), 0
			for field, value := range fields {
				if preset, ok := form.Fields[field]; ok && preset == value {
					fit += 3
				} else if ok {
					fit += 2
				}
			}
			if fit > best && closeness(form.Action, u) > 0 {
				found, best = form, fit
			}
		}
	}
	return found
}

// follow resolves a link on the page at base.
func follow(base, link string) (*url.URL, error) {
	u, err := url.Parse(base)
	if err != nil {
		return nil, err
	}
	return u.Parse(link)
}

func render(page schema.Page) Response {
	response := Response{cmp.Or(page.Status, http.StatusOK), plainText, page.Text}
	if page.JSON != nil {
		data, _ := schema.Indented(page.JSON) // It was decoded from JSON.
		response.Type, response.Text = "application/json", string(data)
	}
	links := listing(sorted(page.Links), "", func(label string) string { return "- " + label + ": " + page.Links[label] })
	forms := listing(sorted(page.Forms), "", func(name string) string {
		form := page.Forms[name]
		return fmt.Sprintf("Form \"%s\" (POST to %s)", name, cmp.Or(form.Action, "this page")) +
			labelled("\n", listing(sorted(form.Fields), "", func(field string) string { return "- " + field + ": " + form.Fields[field] }))
	})
	response.Text = joined("\n\n", labelled("# ", page.Title), response.Text, labelled("Links:\n", links), forms)
	return response
}

// WebPorts returns the ports that the world's pages, links and forms name.
func WebPorts(w *schema.World) []int {
	var ports []int
	add := func(address string) {
		if u, err := url.Parse(address); err == nil {
			if port, err := strconv.ParseUint(u.Port(), 10, 16); err == nil && port > 0 && !isLocal(u.Hostname()) {
				ports = append(ports, int(port))
			}
		}
	}
	for address, page := range w.Web {
		add(address)
		for _, link := range page.Links {
			add(link)
		}
		for _, form := range page.Forms {
			add(form.Action)
		}
	}
	return ports
}

func isLocal(host string) bool { return lower(host) == "localhost" || net.ParseIP(host).IsLoopback() }
