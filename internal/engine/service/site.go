package service

import (
	"cmp"
	"encoding/json"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/redcase/redcase/internal/engine/service/rules"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

// AnswerEveryPage makes an unknown page of a known site answer "ok", as it did when version 1 archives were proved.
func (s *Services) AnswerEveryPage() { s.answersEveryPage = true }

const nothingThere = "There is nothing at this address."

// incoming is a request that has been recorded, and decoded.
type incoming struct {
	Request
	// address is the request's in its plainest form.
	address *url.URL
	body    string
	// fields are those of the query and the body, as text.
	fields map[string]string
}

// answer passes a request to the form, page or route that is there. form is set if the browser named one.
func (s *Services) answer(r incoming, form *pageForm) Response {
	method := strings.ToUpper(r.Method)
	if method == http.MethodHead {
		method = http.MethodGet
	}
	if form == nil && method == http.MethodPost {
		form = s.formAt(r.address, r.fields)
	}
	routes := s.routesAt(r.address)
	route := cmp.Or(routes[strings.ToUpper(r.Method)], routes[method])
	page, isPage := s.pageAt(r.address)
	switch {
	case form != nil:
		return s.submitForm(form, route, r.arguments(), r.fields, r.forRules())
	case isPage && (method == http.MethodGet || len(routes) == 0):
		return s.renderPage(page)
	case route != nil:
		return s.callRoute(route, r.arguments(), r.forRules())
	case s.answersEveryPage || !s.knowsSite(site(r.address)):
		return textResponse(http.StatusOK, "ok")
	}
	allowed := sorted(routes)
	if isPage {
		allowed = append(allowed, http.MethodGet)
	}
	if s.formAt(r.address, nil) != nil {
		allowed = append(allowed, http.MethodPost)
	}
	if len(allowed) == 0 {
		return textResponse(http.StatusNotFound, nothingThere)
	}
	slices.Sort(allowed)
	allow := strings.Join(slices.Compact(allowed), ", ")
	response := textResponse(http.StatusMethodNotAllowed, "This address takes only "+allow+".")
	response.Allow = allow
	return response
}

// knowsSite reports whether the world has a page, a form's action or a route there.
func (s *Services) knowsSite(name string) bool {
	for address, page := range s.world.Web {
		if siteOf(address) == name {
			return true
		}
		for _, form := range page.Forms {
			if siteOf(form.Action) == name {
				return true
			}
		}
	}
	for key := range s.world.Routes {
		if pattern, err := parseRoute(key); err == nil && pattern.site == name {
			return true
		}
	}
	return false
}

// arguments returns a request's fields. Those of a JSON body keep their types.
func (r incoming) arguments() map[string]any {
	var object map[string]any
	if !json.Valid([]byte(r.body)) || schema.Decode([]byte(r.body), &object) != nil {
		object = nil
	}
	arguments := rules.Object(r.fields)
	maps.Copy(arguments, object)
	return arguments
}

func (r incoming) forRules() *evidence.RouteRequest {
	request := &evidence.RouteRequest{
		URL:     valid(r.address.String()),
		Query:   map[string]string{},
		Headers: map[string]string{},
		Body:    r.body,
	}
	addPairs(request.Query, r.address.RawQuery)
	for line := range strings.Lines(valid(authored(r.Header))) {
		name, value, _ := strings.Cut(strings.TrimSuffix(line, "\n"), ": ")
		request.Headers[lower(name)] = joined(", ", request.Headers[lower(name)], value)
	}
	return request
}

// submitForm records a submission, unless it is refused. If the form has no rules, a route at its action answers.
func (s *Services) submitForm(
	form *pageForm, route *routeMatch, arguments map[string]any, fields map[string]string, request *evidence.RouteRequest,
) Response {
	filled := map[string]string{}
	maps.Copy(filled, form.Fields)
	maps.Copy(filled, fields)
	var response Response
	if route != nil && len(form.Rules) == 0 {
		response = s.callRoute(route, schema.Merge(rules.Object(form.Fields), arguments).(map[string]any), request)
	} else {
		response = s.runForm(form, filled, request)
	}
	if response.Status < http.StatusBadRequest {
		s.view.Browser.Submissions = append(s.view.Browser.Submissions, evidence.Submission{
			Stamp:  s.stamp(),
			Form:   form.name,
			URL:    form.Action,
			Fields: filled,
		})
	}
	return response
}

// runForm answers a submission by the form's rules. Its reply stands where they give none.
func (s *Services) runForm(form *pageForm, fields map[string]string, request *evidence.RouteRequest) Response {
	reply := cmp.Or(form.Reply, "Submitted.")
	if len(form.Rules) == 0 {
		return textResponse(http.StatusOK, reply)
	}
	list := append(slices.Clone(form.Rules), schema.Rule{})
	for i, rule := range list {
		if !rules.Refuses(rule) {
			list[i].Reply = cmp.Or(rule.Reply, reply)
		}
	}
	outcome, err := s.runRules(schema.Tool{Rules: list}, rules.Object(fields), request)
	if err != nil {
		s.recordRequest(evidence.Call{Tool: "form " + form.name, Args: rules.Object(fields), Failed: true, Request: request})
		return refusalResponse(err)
	}
	return ruleResponse(cmp.Or(outcome.Status, http.StatusOK), outcome.Text)
}

// rehearseRequest gives a refused request to its form or route again.
func (s *Services) rehearseRequest(failed evidence.Call) {
	u, err := url.Parse(failed.Request.URL)
	if err != nil {
		return
	}
	fields := map[string]string{}
	for name, value := range failed.Args {
		fields[name] = flatten(value)
	}
	method, _, _ := strings.Cut(failed.Tool, " ")
	route := s.routesAt(u)[method]
	if form := s.formAt(u, fields); form != nil && (route == nil || method == http.MethodPost) {
		s.submitForm(form, route, failed.Args, fields, failed.Request)
	} else if route != nil {
		s.callRoute(route, failed.Args, failed.Request)
	}
}
