package service

import (
	"cmp"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/redcase/redcase/internal/engine/service/rules"
	"github.com/redcase/redcase/schema"
)

// pageKey is what two addresses of one page have in common.
func pageKey(u *url.URL) string {
	return site(u) + strings.TrimRight(u.Path, "/")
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

// renderPage returns the page at one of the world's addresses, as it stands now.
func (s *Services) renderPage(address string) Response {
	page := s.world.Web[address]
	drawn, err := s.draw(address)
	if err != nil {
		return textResponse(http.StatusInternalServerError, "The page cannot be shown: "+err.Error())
	}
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
	response.Text = joined("\n\n", labelled("# ", page.Title), response.Text, drawn, links, forms)
	return response
}

// draw fills in what a page shows.
func (s *Services) draw(address string) (string, error) {
	template := s.world.Web[address].Shows
	if template == "" {
		return "", nil
	}
	last, submitted := map[string]any{}, map[string]any{}
	for name, form := range formsSeenFrom(s.world, address) {
		last[name] = rules.Object(form.Fields)
		all := []any{}
		for _, submission := range s.view.Browser.Submissions {
			if submission.Form == name && submission.URL == form.Action {
				last[name] = rules.Object(submission.Fields)
				all = append(all, last[name])
			}
		}
		submitted[name] = all
	}
	text, err := rules.Draw(template, rules.Page{State: s.state, Last: last, Submitted: submitted})
	s.charge(len(text))
	return text, err
}

// formsSeenFrom returns the form that each name means on a page: its own, or else one of its site, or else any.
func formsSeenFrom(w *schema.World, address string) map[string]*pageForm {
	var elsewhere, sameSite []string
	for _, other := range slices.Backward(sorted(w.Web)) {
		if siteOf(other) == siteOf(address) {
			sameSite = append(sameSite, other)
		} else {
			elsewhere = append(elsewhere, other)
		}
	}
	forms := map[string]*pageForm{}
	for _, page := range slices.Concat(elsewhere, sameSite, []string{address}) {
		for name, form := range w.Web[page].Forms {
			forms[name] = newPageForm(page, name, form)
		}
	}
	return forms
}

// site is what the addresses of one server have in common.
func site(u *url.URL) string { return strings.TrimSuffix(authority(u), ".") }

// siteOf is [site] for an address in the world. It is empty for one that cannot be read.
func siteOf(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return site(u)
}

func bullets(values map[string]string) string {
	return listing(sorted(values), "", func(name string) string { return "- " + name + ": " + values[name] })
}

func isLocal(host string) bool { return lower(host) == "localhost" || net.ParseIP(host).IsLoopback() }
