package yamlfile

import (
	"math/big"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"
)

// The tags of the scalars that [Parse] returns. They say what a scalar is in a field that takes anything.
const (
	Text  = "!!str"
	Int   = "!!int"
	Float = "!!float"
	Bool  = "!!bool"
	Null  = "!!null"
)

var (
	decimal   = regexp.MustCompile(`^[-+]?(\d[\d_]*(\.[\d_]*)?|\.\d[\d_]*)([eE][-+]?\d+)?$`)
	otherBase = regexp.MustCompile(`^[-+]?0[xXoObB][[:xdigit:]_]+$`)
	// A postcode or a file's mode starts with a zero, and a number does not.
	leadingZero = regexp.MustCompile(`^[-+]?0[\d_]`)
	// In a number, underscores part the thousands. 2024_01_15 is a name.
	thousands = regexp.MustCompile(`^[-+]?\d+(_\d{3})*(\.[\d_]*)?([eE].*)?$`)
	// A telephone number, a colour or an address may be written in these ways.
	numberOrCode = regexp.MustCompile(`^(\+\d+|0[xXbB].*)$`)
)

func tagOf(node *yaml.Node) string {
	switch tag := node.ShortTag(); tag {
	case Null:
		return Null
	case Bool:
		if _, ok := truths[strings.ToLower(node.Value)]; ok {
			return Bool
		}
	case Int, Float:
		number, ok := inDecimal(node.Value)
		oddUnderscores := strings.Contains(node.Value, "_") && decimal.MatchString(node.Value) &&
			!thousands.MatchString(node.Value)
		switch {
		case !ok, oddUnderscores, leadingZero.MatchString(node.Value):
			return Text
		case strings.ContainsAny(number, ".eE"):
			return Float
		}
		return Int
	}
	return Text
}

// inDecimal spells a number with no base, plus sign, underscore or leading zero. It never takes one for octal.
func inDecimal(written string) (string, bool) {
	plain := strings.TrimPrefix(strings.ReplaceAll(written, "_", ""), "+")
	base := 10
	switch {
	case otherBase.MatchString(written):
		base = 0
	case !decimal.MatchString(written):
		return "", false
	case strings.ContainsAny(plain, ".eE"):
		return plain, !leadingZero.MatchString(plain)
	}
	// Converting takes quadratic time, and no field holds a number so long.
	const maxDigits = 400
	if len(plain) > maxDigits {
		return "", false
	}
	whole, ok := new(big.Int).SetString(plain, base)
	if !ok {
		return "", false
	}
	return whole.String(), true
}

// Number returns a scalar in decimal, for a field that takes a number. Text in quotes is none.
func Number(node *yaml.Node) (string, bool) {
	if node.Kind != yaml.ScalarNode || node.Tag == Text && node.Style != 0 {
		return "", false
	}
	return inDecimal(node.Value)
}

var truths = map[string]bool{"true": true, "yes": true, "on": true, "false": false, "no": false, "off": false}

// Truth returns a scalar for a field that takes true or false. Only there do yes, no, on and off mean those.
func Truth(node *yaml.Node) (truth, ok bool) {
	if node.Kind != yaml.ScalarNode || node.Tag == Text && node.Style != 0 {
		return false, false
	}
	truth, ok = truths[strings.ToLower(node.Value)]
	return truth, ok
}

// Ambiguous reports whether a number might as well be text, so that only its field's type can decide.
func Ambiguous(node *yaml.Node) bool {
	return node.Tag == Int && node.Style == 0 && numberOrCode.MatchString(node.Value)
}
