package rules

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"

	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// MaxExpressions is how many expressions one page may show.
const MaxExpressions = 100

// Page is what a page is drawn from.
type Page struct {
	State map[string]any
	// Last has each form's fields as they were last submitted, or else its presets. Submitted lists every submission.
	Last, Submitted map[string]any
}

// ifEmpty gives what stands on a page until a field has been filled in.
var ifEmpty = cel.Function("ifEmpty", cel.MemberOverload("string_ifEmpty_string",
	[]*cel.Type{cel.StringType, cel.StringType}, cel.StringType,
	cel.BinaryBinding(func(value, otherwise ref.Val) ref.Val {
		if value == types.String("") {
			return otherwise
		}
		return value
	})))

// Draw replaces each {{expression}} in a template with its value. What it puts in is never read again.
func Draw(template string, page Page) (string, error) {
	if strings.Count(template, "{{") > MaxExpressions {
		return "", fmt.Errorf("a page shows at most %d expressions", MaxExpressions)
	}
	c := call{variables: map[string]any{
		"state":     Adapter{}.NativeToValue(page.State),
		"last":      Adapter{}.NativeToValue(page.Last),
		"submitted": Adapter{}.NativeToValue(page.Submitted),
	}}
	var out strings.Builder
	for {
		literal, rest, opened := strings.Cut(template, "{{")
		out.WriteString(literal)
		if !opened {
			return out.String(), nil
		}
		expression, rest, closed := strings.Cut(rest, "}}")
		if !closed {
			return "", errors.New("a {{ is not closed by }}")
		}
		shown, err := c.show(source{text: expression}, page)
		if err != nil {
			return "", fmt.Errorf("{{%s}}: %w", text.Clip(expression, 80), err)
		}
		startsLine := out.Len() == 0 || strings.HasSuffix(out.String(), "\n")
		if shown == "" && startsLine {
			// An expression that stands alone and has nothing to show leaves no blank line.
			if rest == "" {
				return strings.TrimSuffix(out.String(), "\n"), nil
			}
			rest = strings.TrimPrefix(rest, "\n")
		}
		out.WriteString(shown)
		template = rest
	}
}

// show returns a string as it is, a list of strings one to a line, and any other value as JSON.
func (c *call) show(src source, page Page) (string, error) {
	compiled, err := compile(src)
	if err != nil {
		return "", err
	}
	if compiled.reads["args"] != nil || compiled.reads["request"] != nil {
		return "", errors.New("a page reads only state, last and submitted")
	}
	for _, form := range slices.Concat(compiled.reads["last"], compiled.reads["submitted"]) {
		if page.Last[form] == nil {
			hint := diag.Suggest(form, slices.Sorted(maps.Keys(page.Last)))
			return "", fmt.Errorf("there is no form %q: %s", form, cmp.Or(hint, "give a key of some page's forms"))
		}
	}
	value, err := c.eval(src)
	if err != nil {
		return "", err
	}
	items, isList := value.([]any)
	if !isList {
		items = []any{value}
	}
	lines := make([]string, len(items))
	for i, item := range items {
		line, isText := item.(string)
		if !isText {
			data, err := schema.Indented(value)
			return string(data), err
		}
		lines[i] = line
	}
	return strings.Join(lines, "\n"), nil
}
