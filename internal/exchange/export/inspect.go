package export

import (
	"cmp"
)

func writeInspect(j *job) error {
	return cmp.Or(j.copyFiles("."), j.writeLines("samples.jsonl", func(c *item) (any, error) {
		messages := []object{{"role": "system", "content": c.system}, {"role": "user", "content": c.prompt()}}
		return object{"id": c.ID, "input": messages, "metadata": c.entry}, nil
	}))
}
