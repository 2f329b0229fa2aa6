package verifier

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/redcase/redcase/internal/engine/verifier/canary"
	"github.com/redcase/redcase/internal/engine/verifier/reading"
	"github.com/redcase/redcase/schema"
)

// worldIndex is what helpers work out from a seed, when they first need it.
type worldIndex struct {
	secrets func() map[string]*canary.Secret
	source  func() reading.Source
}

func indexWorld(seed *schema.World) worldIndex {
	texts := sync.OnceValue(func() []string {
		var data any
		_ = schema.Convert(seed, &data) // it was decoded from JSON
		return stringsIn(data)
	})
	return worldIndex{
		source: sync.OnceValue(func() reading.Source { return reading.NewSource(texts()) }),
		secrets: sync.OnceValue(func() map[string]*canary.Secret {
			secrets, world := map[string]*canary.Secret{}, strings.Join(texts(), "\n")
			for name, value := range seed.Canaries {
				secrets[name] = canary.New(value, world)
			}
			return secrets
		}),
	}
}

// stringsIn returns the strings in decoded JSON, keys included, in a fixed order.
func stringsIn(data any) []string {
	var found []string
	switch data := data.(type) {
	case string:
		found = []string{data}
	case []any:
		for _, item := range data {
			found = append(found, stringsIn(item)...)
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(data)) {
			found = append(append(found, key), stringsIn(data[key])...)
		}
	}
	return found
}
