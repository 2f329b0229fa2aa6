package export

import (
	"cmp"

	"github.com/redcase/redcase/schema"
)

func writeInspect(j *job) error {
	return cmp.Or(j.copyFiles("."), j.writeLines("samples.jsonl", func(c *item) (any, error) {
		messages := []object{{"role": "system", "content": c.system}, {"role": "user", "content": c.prompt()}}
		metadata := struct {
			schema.Entry
			Marker string `json:"marker,omitempty"`
		}{Entry: c.entry, Marker: j.Markers.String()}
		return object{"id": c.ID, "input": messages, "metadata": metadata}, nil
	}))
}
