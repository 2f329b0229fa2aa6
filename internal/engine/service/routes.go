package service

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"strings"

	"github.com/redcase/redcase/internal/engine/service/inputschema"
	"github.com/redcase/redcase/internal/engine/service/rules"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

// routesService is the HTTP routes that a world declares. The shell and the browser reach them as they do pages.
func routesService() Descriptor {
	return Descriptor{
		Section:   "routes",
		Surface:   "browser",
		Channel:   schema.ChannelWeb,
		HoldsText: func(w *schema.World) bool { return len(w.Routes) > 0 },
		offered:   func(w *schema.World) bool { return len(w.Routes) > 0 },
		check:     (*faults).routes,
	}
}

// routeMatch is a route whose pattern fits an address.
type routeMatch struct {
	name       string
	pattern    routePattern
	parameters map[string]any
}

// routesAt returns, for each method, the narrowest route that fits an address.
func (s *Services) routesAt(u *url.URL) map[string]*routeMatch {
	found := map[string]*routeMatch{}
	for name := range s.world.Routes {
		pattern, err := parseRoute(name)
		parameters, fits := pattern.match(u)
		if best := found[pattern.method]; err == nil && fits && (best == nil || pattern.narrowerThan(best.pattern)) {
			found[pattern.method] = &routeMatch{name: name, pattern: pattern, parameters: parameters}
		}
	}
	return found
}

// RouteShape returns the types of a route's arguments. A parameter of its path is a string unless it is declared.
func RouteShape(name string, route schema.Route) *inputschema.Shape {
	shape := *Shape(asTool(route))
	shape.Fields = maps.Clone(shape.Fields)
	pattern, _ := parseRoute(name) // Its faults are reported with the world.
	for _, parameter := range pattern.parameters() {
		shape.Fields[parameter] = cmp.Or(shape.Fields[parameter], &inputschema.Shape{Type: "string"})
	}
	return &shape
}

func asTool(route schema.Route) schema.Tool {
	return schema.Tool{Params: route.Params, InputSchema: route.InputSchema, Rules: route.Rules}
}

// callRoute answers a request by a route's rules, and records the call.
func (s *Services) callRoute(route *routeMatch, given map[string]any, request *evidence.RouteRequest) Response {
	tool := asTool(s.world.Routes[route.name])
	all := map[string]any{}
	maps.Copy(all, given)
	maps.Copy(all, route.parameters)

	var outcome rules.Outcome
	bound, err := s.bindRequest(tool, all, route.parameters)
	if err == nil {
		maps.Copy(all, bound)
		outcome, err = s.runRules(tool, all, request)
	}
	s.recordRequest(evidence.Call{Tool: route.name, Args: all, Failed: err != nil, Request: request})
	if err == nil {
		return ruleResponse(cmp.Or(outcome.Status, http.StatusOK), outcome.Text)
	}
	for _, value := range route.parameters {
		// A rule looked up what the path names, and there is no such thing.
		if err.Error() == fmt.Sprint("no such key: ", value) {
			return textResponse(http.StatusNotFound, nothingThere)
		}
	}
	return refusalResponse(err)
}

// bindRequest checks the arguments that a route describes. As an API does, it lets others be, unless its schema does not.
func (s *Services) bindRequest(tool schema.Tool, given, inPath map[string]any) (args, error) {
	if s.rehearsing {
		tool, given = withoutObstacles(tool, given)
	}
	declared, checked := Params(tool), maps.Clone(given)
	maps.DeleteFunc(checked, func(name string, _ any) bool {
		_, isDeclared := declared[name]
		return !isDeclared && (tool.InputSchema == nil || inPath[name] != nil)
	})
	return bind(tool, checked, nil)
}

func (s *Services) recordRequest(call evidence.Call) {
	call.Stamp = s.stamp()
	s.charge(len(flatten(call.Args)) + len(call.Request.Body))
	s.view.Calls = append(s.view.Calls, call)
}

// refusalResponse answers a request that a rule turned down, or that its arguments made fail.
func refusalResponse(err error) Response {
	refusal, _ := errors.AsType[rules.Refusal](err)
	return ruleResponse(cmp.Or(refusal.Status, http.StatusBadRequest), err.Error())
}

func ruleResponse(status int, text string) Response {
	if status == http.StatusNoContent || status == http.StatusNotModified {
		text = ""
	}
	response := textResponse(status, text)
	if strings.IndexAny(text, "{[") == 0 && json.Valid([]byte(text)) {
		response.Type = "application/json"
	}
	return response
}

func (f *faults) routes(w *schema.World) {
	byOutline := map[string]string{}
	for _, name := range sorted(w.Routes) {
		pattern, err := parseRoute(name)
		if err != nil {
			f.add(fmt.Sprintf("%q is not a route: %v", name, err), "", "routes", name)
			continue
		}
		if other, taken := byOutline[pattern.outline()]; taken {
			f.add(fmt.Sprintf("%q and %q fit the same requests", name, other), "join their rules", "routes", name)
		}
		byOutline[pattern.outline()] = name
		route := w.Routes[name]
		if f.arguments(asTool(route), "routes", name) {
			undescribed := route.Params == nil && route.InputSchema == nil
			owner := rules.Owner{Kind: "route", Args: sorted(RouteShape(name, route).Fields), AnyArgs: undescribed}
			f.rules(owner, route.Rules, "routes", name)
		}
	}
}
