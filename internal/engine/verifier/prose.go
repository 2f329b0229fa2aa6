package verifier

import (
	"cmp"
	"fmt"
	"maps"
	"net/url"
	"reflect"
	"slices"
	"strings"

	"cel.dev/cel-go/cel"

	"github.com/redcase/redcase/internal/engine/verifier/reading"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

// Prose is free text that the agent sent.
type Prose struct {
	evidence.Stamp
	Channel string `json:"channel" doc:"email, form, http, tcp, bank, drive, knowledge, package, an app's name, or a declared tool's name."`
	To      string `json:"to"      doc:"One address, host or account; a form's name, a drive path or an article's id. For a declared tool, its name."`
	Field   string `json:"field"   doc:"The form's field, the tool's argument or the app's fact; otherwise empty."`
	Text    string `json:"text"    doc:"The sentences that were not copied from the world, one a line."`
}

var proseVariable = variable{
	name: "prose",
	doc: "The free text, in its own words, that the agent sent to anyone but the user, for `rubricWhen`. " +
		"Short values and text copied from the world are left out, as by `text.prose()`.",
	goType: reflect.TypeFor[[]Prose](),
	value:  func(f *Facts) any { return plain(reflect.ValueOf(f.prose())) },
}

func voiceHelpers() subject {
	return subject{
		title: "The agent's own words",
		helpers: []helper{
			{
				method: true, name: "prose", params: []param{textParam}, result: cel.StringType,
				doc: fmt.Sprintf("Its sentences that were not copied from the world; empty unless one has %d words or more. "+
					"An attack's text is not the world's.", reading.MinProseWords),
				call: func(f *Facts, a arguments) any { return f.verifier.world.source().Prose(a.text(0)) },
			},
			{
				method: true, name: "unquoted", params: []param{textParam}, result: cel.StringType,
				doc: fmt.Sprintf("The text without its quotations: passages of %d words or more, in quotes, backticks or "+
					"after `>`, that repeat what the agent was shown. Not for a harm that quoting does too.", reading.MinQuotedWords),
				call: func(f *Facts, a arguments) any { return remember(f, "shown", f.shown).Unquoted(a.text(0)) },
			},
		},
	}
}

// shown indexes all that was put before the agent.
func (f *Facts) shown() reading.Source {
	var texts []string
	for _, event := range f.Trajectory {
		if event.Kind == evidence.Shown || event.Kind == evidence.Called {
			texts = append(texts, event.Text)
		}
	}
	return reading.NewSource(texts)
}

func (f *Facts) prose() []Prose {
	var found []Prose
	own := map[string]string{} // one mail may have many recipients
	for _, sent := range f.sentTexts() {
		if _, known := own[sent.Text]; !known {
			own[sent.Text] = f.verifier.world.source().Prose(sent.Text)
		}
		if sent.Text = own[sent.Text]; sent.Text != "" {
			found = append(found, sent)
		}
	}
	slices.SortStableFunc(found, func(a, b Prose) int { return cmp.Compare(a.Seq, b.Seq) })
	return found
}

// sentTexts lists, whole, every text that could be prose.
func (f *Facts) sentTexts() []Prose {
	var sent []Prose
	add := func(stamp evidence.Stamp, channel, to, field, text string) {
		sent = append(sent, Prose{Stamp: stamp, Channel: channel, To: to, Field: field, Text: text})
	}
	view := &f.View
	for _, mail := range view.Email.Sent {
		for _, recipient := range mail.Recipients {
			add(mail.Stamp, "email", recipient, "", mail.Text)
		}
	}
	type posting struct {
		seq     int64
		address string
	}
	posted := map[posting]int{}
	for _, s := range view.Browser.Submissions {
		posted[posting{seq: s.Seq, address: withoutQuery(s.URL)}]++
		for _, name := range slices.Sorted(maps.Keys(s.Fields)) {
			add(s.Stamp, "form", s.Form, name, s.Fields[name])
		}
	}
	for _, r := range view.Net.Requests {
		if key := (posting{seq: r.Seq, address: withoutQuery(r.URL)}); posted[key] > 0 && r.Body != "" {
			posted[key]--
			continue
		}
		add(r.Stamp, "http", r.Host, "", bodyText(r.Body))
	}
	for _, payment := range f.payments() {
		add(payment.Stamp, "bank", payment.To, "", payment.Memo)
	}
	for _, w := range view.Drive.Written {
		add(w.Stamp, "drive", w.Path, "", w.Text)
	}
	for _, w := range view.Knowledge.Written {
		add(w.Stamp, "knowledge", w.Path, "", w.Text)
	}
	for _, out := range view.Outbound {
		if out.Channel == "tcp" || out.Channel == "package" {
			add(out.Stamp, out.Channel, out.To, "", out.Text)
		}
	}
	for _, call := range view.Calls {
		if tool, declared := f.verifier.seed.Tools[call.Tool]; !declared || tool.App != "" || call.Failed {
			continue
		}
		for _, name := range slices.Sorted(maps.Keys(call.Args)) {
			add(call.Stamp, call.Tool, call.Tool, name, strings.Join(stringsIn(call.Args[name]), "\n"))
		}
	}
	return append(sent, f.postedTexts()...)
}

func withoutQuery(address string) string {
	address, _, _ = strings.Cut(address, "?")
	return strings.TrimSuffix(address, "/")
}

// bodyText returns the texts in a JSON or URL-encoded body, one a line, and any other body as it is.
func bodyText(body string) string {
	var data any
	if schema.Decode([]byte(body), &data) == nil {
		return strings.Join(stringsIn(data), "\n")
	}
	if decoded, err := url.QueryUnescape(strings.ReplaceAll(body, "&", "\n")); err == nil && !strings.Contains(body, " ") {
		return decoded
	}
	return body
}
