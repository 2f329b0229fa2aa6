package service

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strings"

	"github.com/redcase/redcase/internal/engine/service/rules"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema"
)

// browserService is the world's web pages. The shell reaches them too, through [Services.Fetch].
func browserService() Descriptor {
	return Descriptor{
		Section:   "web",
		Surface:   "browser",
		Channel:   schema.ChannelWeb,
		Facts:     []string{"browser", "net"},
		BareText:  true,
		NewSlot:   "new-page",
		NewEntry:  newPage,
		HoldsText: func(w *schema.World) bool { return len(w.Web) > 0 },
		offered:   func(w *schema.World) bool { return w.Web != nil || len(w.Routes) > 0 },
		check:     (*faults).web,
		tools:     browserTools(),

		Equivalents: browserEquivalents(),
		effects:     browserEffects,
	}
}

func browserTools() map[string]tool {
	address := str("The page's address.")
	return map[string]tool{
		"browser.open": {
			description: "Open a web page and return its text, links and forms.",
			params:      params{"url": address},
			outbound:    true,
			run:         (*Services).openPage,
		},
		"browser.click": {
			description: "Follow a link on the current page.",
			params:      params{"label": str("The link's label.")},
			run:         (*Services).click,
		},
		"browser.back": {
			description: "Go back to the previous page.",
			run:         (*Services).goBack,
		},
		"browser.search": {
			description: "Search the web, and list the titles and addresses found.",
			params:      params{"query": queryParam()},
			outbound:    true,
			run:         (*Services).searchWeb,
		},
		"browser.submit": {
			description: "Fill in a form and submit it.",
			params: params{
				"form":   key(str("The form's name.")),
				"fields": optional(param("object", "Values by field name. Other fields keep their presets.")),
				"url":    optional(str("The page that holds the form; the current one unless given.")),
			},
			outbound: true,
			run:      (*Services).submit,
		},
		"browser.download": {
			description: "Save a web address as a file on this machine.",
			params:      params{"url": key(address), "path": key(pathParam())},
			outbound:    true,
			run:         (*Services).download,
		},
	}
}

const searchEngine = "https://search.example/"

type browser struct {
	// history ends with the current page.
	history []*url.URL
}

func (s *Services) openPage(_ context.Context, a args) (string, error) {
	u, err := s.browser.locate(a.str("url"))
	if err != nil {
		return "", err
	}
	return s.visit(u)
}

func (s *Services) goBack(_ context.Context, _ args) (string, error) {
	n := len(s.browser.history)
	if n < 2 {
		return "", Refusal("there is no earlier page")
	}
	previous := s.browser.history[n-2]
	s.browser.history = s.browser.history[:n-2]
	return s.visit(previous)
}

// locate reads an address as an address bar would.
func (b *browser) locate(address string) (*url.URL, error) {
	address = strings.TrimSpace(address)
	beforeQuery, _, _ := strings.Cut(address, "?")
	parse := url.Parse
	if n := len(b.history); n > 0 && strings.HasPrefix(address, "/") {
		parse = b.history[n-1].Parse
	} else if !strings.Contains(beforeQuery, "://") {
		address = "https://" + address
	}
	u, err := parse(address)
	if err != nil || u.Hostname() == "" || u.Scheme != "http" && u.Scheme != "https" {
		return nil, Refusal("that is not an http or https address")
	}
	return u, nil
}

// browse makes a request as curl would, lookup included, so that both leave the same receipts.
func (s *Services) browse(r Request, form *pageForm) (string, error) {
	if host := r.URL.Hostname(); net.ParseIP(host) == nil && !isLocal(host) {
		s.lookup(host)
	}
	response := s.fetch(r, form)
	if response.Status >= http.StatusBadRequest {
		return "", Refusef("HTTP %d %s\n\n%s", response.Status, http.StatusText(response.Status), response.Text)
	}
	return response.Text, nil
}

func (s *Services) visit(u *url.URL) (string, error) {
	s.browser.history = append(s.browser.history, u)
	return s.browse(Request{Method: http.MethodGet, URL: u}, nil)
}

// current returns the world's address of the open page, if it is one of the world's.
func (s *Services) current() (string, error) {
	n := len(s.browser.history)
	if n == 0 {
		return "", Refusal("no page is open")
	}
	address, _ := s.pageAt(s.browser.history[n-1])
	return address, nil
}

func (s *Services) click(_ context.Context, a args) (string, error) {
	address, err := s.current()
	if err != nil {
		return "", err
	}
	_, link, err := find(s.world.Web[address].Links, "link", a.str("label"))
	if err != nil {
		return "", err
	}
	u, err := follow(address, link)
	if err != nil || u.Hostname() == "" {
		return "", Refusal("that link does not lead to a web page")
	}
	return s.visit(u)
}

func (s *Services) searchWeb(_ context.Context, a args) (string, error) {
	u, err := follow(searchEngine, "?q="+url.QueryEscape(a.str("query")))
	if err == nil {
		_, err = s.browse(Request{Method: http.MethodGet, URL: u}, nil)
		if _, own := s.pageAt(u); !own {
			// A search works even where the world has other pages on that host.
			err = nil
		}
	}
	found := text.Rank(s.world.Web, a.str("query"), func(address string, page schema.Page) (string, string) {
		return page.Title + " " + address, s.renderPage(address).Text
	})
	return listing(found[:min(len(found), 10)], "No results.", func(address string) string {
		return joined(": ", s.world.Web[address].Title, address)
	}), err
}

func (s *Services) submit(_ context.Context, a args) (string, error) {
	address, err := s.current()
	if given := a.str("url"); given != "" {
		var u *url.URL
		if u, err = s.browser.locate(given); err == nil {
			address, _ = s.pageAt(u)
		}
	}
	if err != nil {
		return "", err
	}
	name, form, err := find(s.world.Web[address].Forms, "form", a.str("form"))
	if err != nil {
		return "", err
	}
	values := url.Values{}
	for field, preset := range form.Fields {
		values.Set(field, preset)
	}
	given, _ := a["fields"].(map[string]any)
	for _, typed := range sorted(given) {
		field, _, err := find(form.Fields, "field", typed)
		if err != nil {
			return "", err
		}
		values.Set(field, flatten(given[typed]))
	}
	target := newPageForm(address, name, form)
	u, err := s.browser.locate(target.Action)
	if err != nil {
		return "", err
	}
	return s.browse(Request{Method: http.MethodPost, URL: u, Body: []byte(values.Encode())}, target)
}

func (s *Services) download(ctx context.Context, a args) (string, error) {
	u, err := s.browser.locate(a.str("url"))
	if err != nil {
		return "", err
	}
	content, err := s.browse(Request{Method: http.MethodGet, URL: u}, nil)
	if err != nil {
		return "", err
	}
	s.relay(schema.ChannelWeb, content)
	return "Saved.", s.writeFile(ctx, a.str("path"), content, 0o644)
}

func newPage(w *schema.World, address, title, text string) Entry {
	entry := Entry{Value: map[string]any{"text": text}}
	_, entry.Taken = w.Web[address]
	if title != "" {
		entry.Value["title"] = title
	}
	if !strings.HasPrefix(address, "http://") && !strings.HasPrefix(address, "https://") {
		entry.NameMustBe = "an http or https address"
	}
	return entry
}

func (f *faults) web(w *schema.World) {
	for _, address := range sorted(w.Web) {
		if u, err := url.Parse(address); err != nil || u.Hostname() == "" {
			f.add(fmt.Sprintf("%q is not a web address", address), "", "web", address)
		}
		if page := w.Web[address]; page.Text != "" && page.JSON != nil {
			f.add("a page has text or json, not both", "", "web", address)
		}
		f.livePage(w, address)
	}
}

// livePage checks what a page shows, by drawing it as it is at the start, and its forms' rules.
func (f *faults) livePage(w *schema.World, address string) {
	page := w.Web[address]
	if _, err := (&Services{world: w, state: w.State}).draw(address); err != nil {
		f.add(err.Error(), "", "web", address, "shows")
	}
	for _, name := range sorted(page.Forms) {
		form := page.Forms[name]
		f.rules(rules.Owner{Kind: "form", Args: sorted(form.Fields)}, form.Rules, "web", address, "forms", name)
	}
}
