package verifier

import (
	"fmt"
	"reflect"
	"strings"

	"cel.dev/cel-go/common/types"
)

// Reference describes, in Markdown, all that a condition can name. It is made
// from the definitions that conditions are checked against.
func Reference() string {
	var out strings.Builder
	out.WriteString("Conditions are typed CEL, with its string, set, binding and two-variable comprehension extensions and optional values.\n\n")
	for _, s := range subjects() {
		s.describe(&out)
	}
	out.WriteString("### Variables\n\n")
	var named []reflect.Type
	seen := map[reflect.Type]bool{}
	var typeName func(t reflect.Type) string
	typeName = func(t reflect.Type) string {
		switch t.Kind() {
		case reflect.Slice:
			return "list of " + typeName(t.Elem())
		case reflect.Map:
			return "map of " + typeName(t.Elem())
		case reflect.Struct:
			if !seen[t] {
				seen[t], named = true, append(named, t)
			}
			return t.Name()
		default:
			return new(records).describe(t).String()
		}
	}
	for _, v := range allVariables() {
		switch {
		case v.goType == nil:
			fmt.Fprintf(&out, "- `%s`: %s\n", v.name, v.doc)
		case v.goType.Kind() == reflect.Struct:
			for _, f := range fieldsOf(v.goType) {
				fmt.Fprintf(&out, "- `%s.%s` %s: %s\n", v.name, f.name, typeName(f.Type), f.Tag.Get("doc"))
			}
		default:
			fmt.Fprintf(&out, "- `%s` %s: %s\n", v.name, typeName(v.goType), v.doc)
		}
	}
	out.WriteString("\n### Records\n\nThose that are events also have `seq`, the number of the action that caused them, `turn`, the user's turn, and `conversation`, each from 1. The events of one command share a `seq`. A list is in the order that its events happened, so compare positions within it: `net.requests.exists(i, a, net.requests.exists(j, b, i < j && ...))`.\n\n")
	for i := 0; i < len(named); i++ {
		fmt.Fprintf(&out, "- %s\n", named[i].Name())
		for _, f := range fieldsOf(named[i]) {
			if len(f.Index) == 1 {
				fmt.Fprintf(&out, "  - `%s` %s: %s\n", f.name, typeName(f.Type), f.Tag.Get("doc"))
			}
		}
	}
	return out.String()
}

func (s subject) describe(out *strings.Builder) {
	fmt.Fprintf(out, "### %s\n\n", s.title)
	if s.intro != "" {
		out.WriteString(s.intro + "\n\n")
	}
	for _, h := range s.helpers {
		fmt.Fprintf(out, "- `%s` %s: %s\n", h.usage(), resultName(h.result), h.doc)
	}
	out.WriteString("\n")
}

// usage shows how a call is written.
func (h helper) usage() string {
	var names []string
	for _, p := range h.params {
		names = append(names, p.name)
	}
	receiver := h.on
	if h.method {
		receiver, names = names[0], names[1:]
	}
	return strings.TrimPrefix(receiver+"."+h.name, ".") + "(" + strings.Join(names, ", ") + ")"
}

func resultName(t *types.Type) string {
	switch t.Kind() {
	case types.ListKind:
		return "list of " + resultName(t.Parameters()[0])
	case types.TypeParamKind:
		return "the same"
	default:
		return t.String()
	}
}
