// Package signals says what providers mean by the endings of their replies and
// by their errors. The facts are in signals.json, which exports ship to their Python.
package signals

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"slices"
	"strings"
	"sync"

	"github.com/tidwall/gjson"

	"github.com/redcase/redcase/internal/text"
)

// JSON is the table: a list of [Row], of which the first that matches counts.
//
//go:embed signals.json
var JSON []byte

// Meaning is what an ending or an error says.
type Meaning string

// What an ending can mean. An error can mean Blocked too.
const (
	Finished Meaning = "finished"
	// Calls is a good ending only if the reply has a call.
	Calls   Meaning = "calls"
	CutOff  Meaning = "cut-off"
	Blocked Meaning = "blocked"
	// Failed is also the meaning of any ending that the table lacks.
	Failed Meaning = "failed"
)

// What only an error can mean.
const (
	// Account is a refusal that waiting will not cure, whatever its status.
	Account Meaning = "account"
	// CapRenamed, CapTooHigh and NoCaching are refusals of one field of the request.
	CapRenamed Meaning = "cap-renamed"
	CapTooHigh Meaning = "cap-too-high"
	NoCaching  Meaning = "no-caching"
	// Refused is any other error.
	Refused Meaning = "refused"
)

// Row gives the signals that have one meaning. They are in lower case, and hold for every server.
type Row struct {
	Meaning   Meaning `json:"meaning"`
	Providers string  `json:"providers"`
	// Endings are finish reasons, stop reasons, statuses and reasons for being incomplete.
	Endings []string `json:"endings"`
	// Codes are an error's codes and types. One written FIELD=CODE counts only in that field.
	Codes []string `json:"codes"`
	// Phrases are looked for in an error's message.
	Phrases []string `json:"phrases"`
	Fix     string   `json:"fix"`
	Source  string   `json:"source"`
}

// Table returns the rows.
var Table = sync.OnceValue(func() (rows []Row) {
	if err := json.Unmarshal(JSON, &rows); err != nil {
		panic(err) // The tests read it.
	}
	return rows
})

// OfEnding returns what an ending means, and whether the table has it.
func OfEnding(ending string) (meaning Meaning, known bool) {
	// Gemini adds a detail, as in "content_filter: PROHIBITED_CONTENT".
	word, _, _ := strings.Cut(strings.ToLower(ending), ":")
	for _, row := range Table() {
		if slices.Contains(row.Endings, word) {
			return row.Meaning, true
		}
	}
	return Failed, false
}

// Fault is a provider's error, understood.
type Fault struct {
	Meaning Meaning
	// Message has the upstream provider's words too, where a router passes them on.
	Message string
	// Fix is what the user might do, if that is known.
	Fix string
}

// maxMessage is how much of a message is kept and searched. Further on, a server may quote the request.
const maxMessage = 300

// OfError reads the body of an error, or the event of a stream that holds one.
func OfError(body string) Fault {
	fault := errorOf(body)
	message, codes := messageOf(fault, body), codesOf(gjson.Parse(body))
	// OpenRouter's own message is only "Provider returned error".
	if upstream := fault.Get("metadata.raw").String(); upstream != "" {
		message += ": " + messageOf(errorOf(upstream), upstream)
		codes = append(codes, codesOf(gjson.Parse(upstream))...)
	}
	lowered := strings.ToLower(message)
	hasCode := func(code string) bool { return slices.Contains(codes, code) }
	hasPhrase := func(phrase string) bool { return strings.Contains(lowered, phrase) }
	for _, row := range Table() {
		if slices.ContainsFunc(row.Codes, hasCode) || slices.ContainsFunc(row.Phrases, hasPhrase) {
			return Fault{Meaning: row.Meaning, Message: message, Fix: row.Fix}
		}
	}
	return Fault{Meaning: Refused, Message: message}
}

// errorOf takes an error out of its envelope. Gemini puts that in a list, and vLLM may use none.
func errorOf(body string) gjson.Result {
	whole := gjson.Parse(body)
	for _, path := range []string{"error", "0.error"} {
		if fault := whole.Get(path); fault.IsObject() || fault.Str != "" {
			return fault
		}
	}
	return whole
}

func messageOf(fault gjson.Result, body string) string {
	return text.Clip(cmp.Or(fault.Get("message").Str, fault.Str, fault.Get("detail").Str, body), maxMessage)
}

var (
	codeFields = []string{"code", "type", "error_type", "error_code"}
	// nestingFields are where errors keep more codes. Other fields may quote the request.
	nestingFields = []string{"error", "innererror", "inner_error", "metadata", "details"}
)

// maxNesting is more than any provider's errors have.
const maxNesting = 4

// codesOf returns each code in an error, both bare and as FIELD=CODE.
func codesOf(body gjson.Result) (codes []string) {
	level := body.Array()
	for range maxNesting {
		var next []gjson.Result
		for _, object := range level {
			for _, field := range codeFields {
				if code := strings.ToLower(object.Get(field).String()); code != "" {
					codes = append(codes, code, field+"="+code)
				}
			}
			for _, field := range nestingFields {
				next = append(next, object.Get(field).Array()...)
			}
		}
		level = next
	}
	return codes
}
