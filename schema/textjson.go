package schema

import (
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"
)

const byteOrderMark = "\uFEFF"

// ParseJSON returns the value that a text file holds, if it holds JSON.
func ParseJSON(text string) (value any, ok bool) {
	data := []byte(strings.TrimPrefix(text, byteOrderMark))
	if !json.Valid(data) {
		return nil, false
	}
	err := Decode(data, &value)
	return value, err == nil
}

// placeInJSON returns a JSON text with one value changed. The bytes around that value stay as they are.
func (p Placement) placeInJSON(text string, path []any) (string, error) {
	body := strings.TrimLeft(strings.TrimPrefix(text, byteOrderMark), " \t\r\n")
	if !json.Valid([]byte(body)) {
		return "", errors.New("the file is not JSON")
	}
	start, raw := len(text)-len(body), strings.TrimRight(body, " \t\r\n")
	for _, step := range path {
		child := jsonChild(raw, fmt.Sprint(step))
		if !child.Exists() {
			return "", fmt.Errorf("there is no %q", fmt.Sprint(step))
		}
		start, raw = start+child.Index, child.Raw
	}
	var old, next any
	if err := Decode([]byte(raw), &old); err != nil {
		return "", err
	}
	if err := p.change(old, &next); err != nil {
		return "", err
	}
	encoded, err := Indented(next)
	line := text[strings.LastIndexByte(text[:start], '\n')+1 : start]
	newline := "\n" + line[:len(line)-len(strings.TrimLeft(line, " \t"))]
	if strings.Contains(text, "\r\n") {
		newline = "\r" + newline
	}
	return text[:start] + strings.ReplaceAll(string(encoded), "\n", newline) + text[start+len(raw):], err
}

// jsonChild returns a field or an item. Of two fields with one name it takes the last, as decoding does.
func jsonChild(raw, key string) (child gjson.Result) {
	parent := gjson.Parse(raw)
	if !parent.IsObject() && !parent.IsArray() {
		return child
	}
	index := 0
	parent.ForEach(func(name, value gjson.Result) bool {
		if parent.IsObject() && name.Str == key || parent.IsArray() && strconv.Itoa(index) == key {
			child = value
		}
		index++
		return true
	})
	return child
}
