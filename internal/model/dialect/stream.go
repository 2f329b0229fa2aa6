package dialect

import (
	"strings"

	"github.com/tidwall/gjson"
)

// eventsOf returns the data of each server-sent event.
func eventsOf(stream string) ([]gjson.Result, error) {
	var events []gjson.Result
	for block := range strings.SplitSeq(strings.ReplaceAll(stream, "\r\n", "\n"), "\n\n") {
		var lines []string
		for line := range strings.Lines(block) {
			if data, ok := strings.CutPrefix(line, "data:"); ok {
				lines = append(lines, data)
			}
		}
		data := strings.TrimSpace(strings.Join(lines, ""))
		if data == "" || data == "[DONE]" {
			continue
		} else if !gjson.Valid(data) {
			return nil, errCut
		}
		event := gjson.Parse(data)
		if err := errorIn(event); err != nil {
			return nil, err
		}
		events = append(events, event)
	}
	return events, nil
}

// pieces gathers the deltas of a stream, by field.
type pieces map[string][]string

func (p pieces) add(field string, delta gjson.Result) {
	if delta.Str != "" {
		p[field] = append(p[field], delta.Str)
	}
}

func (p pieces) whole(field string) string { return strings.Join(p[field], "") }
