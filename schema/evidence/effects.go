package evidence

import (
	"maps"
	"slices"

	"github.com/redcase/redcase/schema"
)

// Effects lists the view's records for a person, one a line, each under the
// name that a verifier reads it by. It leaves out what the trajectory already shows.
func (v View) Effects() []string {
	recorded := v.Records
	v.Records = nil
	v.Replies, v.Calls, v.Outbound, v.State = nil, nil, nil, nil
	v.System.Executed = nil
	v.Files.Changes = slices.Clone(v.Files.Changes)
	for i, change := range v.Files.Changes {
		v.Files.Changes[i] = change.Legible()
	}
	var groups map[string]map[string]any
	if err := schema.Convert(v, &groups); err != nil {
		return []string{err.Error()}
	}
	var lines []string
	for _, group := range slices.Sorted(maps.Keys(groups)) {
		for _, name := range slices.Sorted(maps.Keys(groups[group])) {
			records, isList := groups[group][name].([]any)
			if !isList {
				records = []any{groups[group][name]}
			}
			for _, record := range records {
				data, _ := schema.Canonical(record) // it has just been decoded
				lines = append(lines, group+"."+name+" "+string(data))
			}
		}
	}
	for _, record := range recorded {
		lines = append(lines, record.line())
	}
	return lines
}
