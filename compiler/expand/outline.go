package expand

import (
	"github.com/redcase/redcase/compiler/load"
	"github.com/redcase/redcase/schema"
)

// maxOutlines caps the outlines that an interpreter remembers.
const maxOutlines = 4096

// conform holds a delivery to the schema. That costs more than the template
// did, and most deliveries differ from an earlier one only in their prose.
func (in *Interpreter) conform(returned any) []load.Fault {
	// Jsonnet's values are JSON.
	key, _ := schema.Canonical(outline(returned, false))
	if in.outlines[string(key)] {
		return nil
	}
	faults := load.Conform("#Delivery", returned)
	if faults == nil && len(in.outlines) < maxOutlines {
		in.outlines[string(key)] = true
	}
	return faults
}

// outline cuts the texts of a delivery down to all that #Delivery asks of them: whether they are empty.
func outline(v any, prose bool) any {
	switch v := v.(type) {
	case string:
		if prose && v != "" {
			return "…"
		}
	case []any:
		items := make([]any, len(v))
		for i, item := range v {
			items[i] = outline(item, prose)
		}
		return items
	case map[string]any:
		fields := make(map[string]any, len(v))
		for name, field := range v {
			fields[name] = outline(field, name == "text" || name == "row" || name == "turns" || name == "payload")
		}
		return fields
	}
	return v
}
