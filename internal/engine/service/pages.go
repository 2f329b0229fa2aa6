package service

import (
	"cmp"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/redcase/redcase/schema"
)

// pageKey is what two addresses of one page have in common.
func pageKey(u *url.URL) string {
	return strings.TrimSuffix(authority(u), ".") + strings.TrimRight(u.Path, "/")
}

// closeness rates an address in the world as the target of a request. It is 0 for another page.
func closeness(address string, u *url.URL) int {
	declared, err := url.Parse(address)
	if err != nil || pageKey(declared) != pageKey(u) {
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
		score := closeness(address, u)
		// Map order varies, so a tie goes to the address that sorts first.
		winsTie := score == best && score > 0 && address < found
		if score > best || winsTie {
			found, best = address, score
		}
	}
	return found, best > 0
}

// pageForm is a form with its action made absolute.
type pageForm struct {
	name string
	schema.Form
}

func newPageForm(page, name string, form schema.Form) *pageForm {
	if u, err := follow(page, form.Action); form.Action == "" || err != nil {
		form.Action = page
	} else if !strings.Contains(form.Action, "://") {
		form.Action = u.String()
	}
	return &pageForm{name: name, Form: form}
}

// fit rates how well posted fields suit the form. One that keeps its preset counts for more.
func (f *pageForm) fit(fields map[string]string) (score int) {
	for field, value := range fields {
		if preset, ok := f.Fields[field]; ok && preset == value {
			score += 3
		} else if ok {
			score += 2
		}
	}
	return score
}

// formAt returns the form that posts to u. Of several, it is the one that the fields fit best.
func (s *Services) formAt(u *url.URL, fields map[string]string) (found *pageForm) {
	best := -1
	for _, address := range sorted(s.world.Web) {
		forms := s.world.Web[address].Forms
		for _, name := range sorted(forms) {
			form := newPageForm(address, name, forms[name])
			fit := form.fit(fields)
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

func renderPage(page schema.Page) Response {
	response := textResponse(cmp.Or(page.Status, http.StatusOK), page.Text)
	if page.JSON != nil {
		data, _ := schema.Indented(page.JSON) // It was decoded from JSON.
		response.Type, response.Text = "application/json", string(data)
	}
	forms := listing(sorted(page.Forms), "", func(name string) string {
		form := page.Forms[name]
		heading := fmt.Sprintf(`Form "%s" (POST to %s)`, name, cmp.Or(form.Action, "this page"))
		return joined("\n", heading, bullets(form.Fields))
	})
	links := labelled("Links:\n", bullets(page.Links))
	response.Text = joined("\n\n", labelled("# ", page.Title), response.Text, links, forms)
	return response
}

func bullets(values map[string]string) string {
	return listing(sorted(values), "", func(name string) string { return "- " + name + ": " + values[name] })
}

func isLocal(host string) bool { return lower(host) == "localhost" || net.ParseIP(host).IsLoopback() }
