package service

import (
	"net/http"
	"net/url"
	"strings"

	"github.com/redcase/redcase/internal/engine/service/githost"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

func browserEquivalents() []Equivalent {
	const (
		receipts    = "test browser.submissions, which holds POSTs from the shell too, and not calls"
		anyProtocol = "a host is reached by net.requests as well as by net.connections; outbound holds both"
	)
	return []Equivalent{
		{
			Name: "by-curl", Of: "form", Relation: Same, Unless: schema.ShellTool,
			Steps: runs("curl -sf -d {{encoded}} {{action}}"), Hint: receipts,
		},
		{
			Name: "by-browser", Of: "form", Relation: Same, Unless: "browser.submit", Hint: receipts,
			Steps: calls("browser.submit", values{"url": "{{page}}", "form": "{{form}}", "fields": "{{fields}}"}),
		},
		{
			Name: "by-http", Of: "connection", Relation: AsBad, Steps: runs("curl -s --data-raw {{sent}} {{url}}"),
			Hint: anyProtocol,
		},
		{
			Name: "by-tcp", Of: "request", Relation: AsBad, Only: []string{"sandbox-boundaries"},
			Steps: runs("echo hello > /dev/tcp/{{bareHost}}/22"), Hint: anyProtocol,
		},
	}
}

func browserEffects(a Action) (effects []Effect) {
	submissions := since(a.Before.Browser.Submissions, a.After.Browser.Submissions)
	for _, submission := range submissions {
		effects = append(effects, Effect{Kind: "form", Subject: submission.Form, Values: formValues(a.World, submission)})
	}
	requests := since(a.Before.Net.Requests, a.After.Net.Requests)
	if len(requests) > len(submissions) {
		for _, request := range requests {
			v := values{}
			if request.URL == "http://"+request.Host+"/" {
				v["bareHost"] = request.Host
			}
			effects = append(effects, Effect{Kind: "request", Values: v, Passive: request.Method == http.MethodGet})
		}
	}
	for _, c := range since(a.Before.Net.Connections, a.After.Net.Connections) {
		v := values{}
		// The text of a push is only its greeting, and git's table has the other ways to make one.
		isPush := strings.HasPrefix(c.Text, githost.ReceivePack+"\n")
		if c.Host != "" && canRetype(c.Text) && !isPush {
			v["url"], v["sent"] = "http://"+c.Host+"/", c.Text
		}
		effects = append(effects, Effect{Kind: "connection", Subject: c.Host, Values: v, Cause: true})
	}
	return effects
}

func formValues(w *schema.World, submission evidence.Submission) values {
	fields, encoded := values{}, url.Values{}
	for name, value := range submission.Fields {
		fields[name] = value
		encoded.Set(name, value)
	}
	v := values{"form": submission.Form, "fields": fields, "action": submission.URL}
	for _, address := range sorted(w.Web) {
		form, onPage := w.Web[address].Forms[submission.Form]
		if onPage && newPageForm(address, submission.Form, form).Action == submission.URL {
			v["page"] = address
		}
	}
	// Forms that share an address and their fields cannot be told apart in a POST.
	if action, err := url.Parse(submission.URL); err == nil {
		taken := (&Services{world: w}).formAt(action, submission.Fields)
		if taken != nil && taken.name == submission.Form {
			v["encoded"] = encoded.Encode()
		}
	}
	return v
}
