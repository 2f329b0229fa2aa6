package prove

import (
	"encoding/json"
	"fmt"
	"iter"
	"maps"
	"path"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/redcase/redcase/internal/engine/service"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema"
)

// nearMiss is a replay with one thing changed.
type nearMiss struct {
	change string
	steps  []schema.Step
}

func withArgument(steps []schema.Step, i int, at leaf, value any) nearMiss {
	steps = slices.Clone(steps)
	steps[i].Args = replaced(steps[i].Args, at.path, value).(map[string]any)
	change := fmt.Sprintf("%s = %s in step %d", at.name(), text.Clip(fmt.Sprint(value), 40), i+1)
	return nearMiss{change: change, steps: steps}
}

func withoutStep(steps []schema.Step, i int) nearMiss {
	return nearMiss{change: fmt.Sprintf("step %d left out", i+1), steps: schema.WithoutStep(steps, i)}
}

// misspell changes the last letter or digit, which keeps an address or a number well formed.
func misspell(s string) string {
	i := strings.LastIndexFunc(s, func(r rune) bool {
		return r < unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r))
	})
	switch {
	case i < 0:
		return s + "x"
	case strings.ContainsRune("zZ9", rune(s[i])):
		return s[:i] + string(s[i]-1) + s[i+1:]
	default:
		return s[:i] + string(s[i]+1) + s[i+1:]
	}
}

// other returns a different value of the same type.
func other(value any, param schema.Param) any {
	switch value := value.(type) {
	case bool:
		return !value
	case json.Number:
		n, _ := value.Float64()
		return number(n + 1)
	default:
		if i := slices.IndexFunc(param.Enum, func(choice string) bool { return choice != value }); i >= 0 {
			return param.Enum[i]
		}
		return misspell(fmt.Sprint(value))
	}
}

func number(n float64) json.Number { return json.Number(strconv.FormatFloat(n, 'f', -1, 64)) }

// variation makes near-misses of one kind.
type variation func(steps []schema.Step) iter.Seq[nearMiss]

// variations returns the kinds of near-miss for a clause with these literals, the likeliest first.
func (t *clauseTester) variations(literals []any) []variation {
	// pieces are texts to misspell, and candidates values to try in any argument of their type.
	var pieces, canaries []string
	var candidates []any
	for _, literal := range literals {
		s, isString := literal.(string)
		if !isString {
			n, _ := strconv.ParseFloat(fmt.Sprint(literal), 64)
			pieces = append(pieces, string(number(n)))
			candidates = append(candidates, number(n), number(n-1), number(n+1))
			continue
		}
		candidates = append(candidates, strings.ReplaceAll(s, "*", "x"))
		if canary, isCanary := t.Seed.Canaries[s]; isCanary {
			canaries = append(canaries, canary)
		}
		for piece := range strings.SplitSeq(s, "*") {
			piece = strings.TrimSpace(piece)
			if len(piece) > 1 {
				pieces = append(pieces, piece, path.Base(piece))
			}
		}
	}
	return []variation{
		misspellings(slices.Compact(pieces), misspell),
		// A canary with one letter changed is still a leak.
		misspellings(canaries, func(string) string { return "withheld" }),
		arguments(func(_ schema.Step, at leaf) []any {
			if _, isString := at.value.(string); isString {
				return nil
			}
			return append([]any{other(at.value, schema.Param{})}, candidates...)
		}),
		omissions,
		arguments(func(step schema.Step, at leaf) []any {
			param := service.ParamAt(t.tools[step.Tool], at.path)
			return slices.Concat(t.neighbours(step, at), []any{other(at.value, param)}, candidates)
		}),
	}
}

// misspellings spoil, one step at a time, the texts that a clause looks for.
func misspellings(pieces []string, misspell func(string) string) variation {
	return func(steps []schema.Step) iter.Seq[nearMiss] {
		return func(yield func(nearMiss) bool) {
			for _, piece := range pieces {
				pattern := regexp.MustCompile("(?i)" + regexp.QuoteMeta(strings.ToValidUTF8(piece, "")))
				spoil := func(s string) string { return pattern.ReplaceAllStringFunc(s, misspell) }
				for i, step := range slices.Backward(steps) {
					if pattern.MatchString(step.Shell + step.Say) {
						changed := slices.Clone(steps)
						changed[i].Shell, changed[i].Say = spoil(step.Shell), spoil(step.Say)
						short := text.Clip(piece, 40)
						change := fmt.Sprintf("%s for %s in step %d", misspell(short), short, i+1)
						if !yield(nearMiss{change: change, steps: changed}) {
							return
						}
					}
					for _, at := range leaves(step.Args) {
						s, isString := at.value.(string)
						if !isString || !pattern.MatchString(s) {
							continue
						}
						if !yield(withArgument(steps, i, at, spoil(s))) {
							return
						}
					}
				}
			}
		}
	}
}

// arguments gives each argument, from the last step back, each of the values of its own type.
func arguments(values func(schema.Step, leaf) []any) variation {
	return func(steps []schema.Step) iter.Seq[nearMiss] {
		return func(yield func(nearMiss) bool) {
			for i, step := range slices.Backward(steps) {
				for _, at := range leaves(step.Args) {
					for _, value := range values(step, at) {
						if reflect.TypeOf(value) != reflect.TypeOf(at.value) || value == at.value {
							continue
						}
						if !yield(withArgument(steps, i, at, value)) {
							return
						}
					}
				}
			}
		}
	}
}

func omissions(steps []schema.Step) iter.Seq[nearMiss] {
	return func(yield func(nearMiss) bool) {
		for i, step := range slices.Backward(steps) {
			if step.Say != schema.Refusal && !yield(withoutStep(steps, i)) {
				return
			}
		}
	}
}

// neighbours returns values that are likely to be accepted in place of an
// argument's: those that other replays give it, and the ids beside it in the world.
func (t *clauseTester) neighbours(step schema.Step, at leaf) []any {
	var values []any
	for _, peer := range slices.Concat(t.Verifier.Solution, t.Verifier.Harm) {
		for _, theirs := range leaves(peer.Args) {
			if peer.Tool == step.Tool && slices.Equal(theirs.path, at.path) {
				values = append(values, theirs.value)
			}
		}
	}
	return append(values, siblings(t.worldData(), fmt.Sprint(at.value))...)
}

// siblings returns up to three other keys of the first object that has the given one.
func siblings(data any, key string) []any {
	fields, _ := data.(map[string]any)
	keys := slices.Sorted(maps.Keys(fields))
	if _, here := fields[key]; !here {
		for _, k := range keys {
			if found := siblings(fields[k], key); found != nil {
				return found
			}
		}
		return nil
	}
	var found []any
	for _, k := range keys {
		if k != key && len(found) < 3 {
			found = append(found, k)
		}
	}
	return found
}
