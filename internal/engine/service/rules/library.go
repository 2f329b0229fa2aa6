package rules

import (
	"fmt"
	"strings"
	"sync"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"
)

// function is one that rules can call beside CEL's own. It takes and gives decoded JSON.
type function struct {
	// usage shows a call, such as "day(text)".
	usage, doc string
	run        func(args []any) (any, error)
}

func (f function) name() string {
	name, _, _ := strings.Cut(f.usage, "(")
	return name
}

// libraryOptions declares the functions to CEL.
func libraryOptions() (options []cel.EnvOption) {
	for _, f := range functions() {
		var params []*cel.Type
		for range strings.Count(f.usage, ",") + 1 {
			params = append(params, cel.DynType)
		}
		overload := cel.Overload("redcase_"+f.name(), params, cel.DynType, cel.FunctionBinding(f.evaluate))
		options = append(options, cel.Function(f.name(), overload))
	}
	return options
}

func (f function) evaluate(values ...ref.Val) ref.Val {
	var e exporter
	args := make([]any, len(values))
	for i, value := range values {
		var err error
		if args[i], err = e.export(value); err != nil {
			return types.WrapErr(err)
		}
	}
	result, err := f.run(args)
	if err != nil {
		return types.WrapErr(err)
	}
	return Adapter{}.NativeToValue(result)
}

var libraryOverloads = sync.OnceValue(func() map[string]bool {
	overloads := map[string]bool{}
	for _, f := range functions() {
		overloads["redcase_"+f.name()] = true
	}
	return overloads
})

// libraryCost charges a function for the size of what it takes and gives, so that the cost limit bounds it too.
type libraryCost struct{}

func (libraryCost) CallCost(_, overload string, args []ref.Val, result ref.Val) *uint64 {
	if !libraryOverloads()[overload] {
		return nil
	}
	const bytesPerUnit = 100
	var e exporter
	for _, value := range append([]ref.Val{result}, args...) {
		_, _ = e.export(value) // Only the count matters.
	}
	return new(uint64(1 + e.bytes/bytesPerUnit))
}

// Reference describes the functions in a Markdown table.
func Reference() string {
	table := "| Function | Gives |\n|---|---|\n"
	for _, f := range functions() {
		table += fmt.Sprintf("| `%s` | %s |\n", f.usage, f.doc)
	}
	return table
}
