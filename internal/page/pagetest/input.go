//go:build ci

package pagetest

import (
	"encoding/json"
	"fmt"
	"strings"
)

// Keys for [Tab.Press], as WebDriver writes them.
const (
	KeyTab    = "\uE004"
	KeyEnter  = "\uE007"
	KeyShift  = "\uE008"
	KeyEscape = "\uE00C"
	KeyLeft   = "\uE012"
	KeyUp     = "\uE013"
	KeyRight  = "\uE014"
	KeyDown   = "\uE015"
)

// Click scrolls to the first element that matches a selector, and clicks it with the mouse.
// It waits until there is one that nothing covers.
func (tab *Tab) Click(selector string) {
	tab.t.Helper()
	var found string
	if !eventually(func() bool {
		found = tab.Eval(fmt.Sprintf("JSON.stringify((%s)(%s, true))", pointOn, query(selector)))
		return found != "null"
	}) {
		tab.t.Fatalf("at %s, %s is missing, hidden or covered", tab.Address(), selector)
	}
	var point struct{ X, Y int }
	check(tab.t, json.Unmarshal([]byte(found), &point))
	tab.perform("pointer", []params{
		{"type": "pointerMove", "x": point.X, "y": point.Y},
		{"type": "pointerDown", "button": 0},
		{"type": "pointerUp", "button": 0},
	})
}

// Fill sets the value of an input or a select in one go. [Tab.Type] presses each key.
func (tab *Tab) Fill(selector, value string) {
	tab.t.Helper()
	tab.Eval(fmt.Sprintf(`((field) => ["input", "change"].map((kind) =>
		Object.assign(field, {value: %s}).dispatchEvent(new Event(kind, {bubbles: true}))))(%s)`, quote(value), tab.find(selector)))
	tab.settle()
}

// Type types into whatever has the focus.
func (tab *Tab) Type(text string) {
	tab.t.Helper()
	for _, key := range strings.Split(text, "") {
		tab.Press(key)
	}
}

// Press presses keys together, as in Press(KeyShift, KeyTab).
func (tab *Tab) Press(keys ...string) {
	tab.t.Helper()
	var down, up []params
	for i, key := range keys {
		down = append(down, params{"type": "keyDown", "value": key})
		up = append(up, params{"type": "keyUp", "value": keys[len(keys)-1-i]})
	}
	tab.perform("key", append(down, up...))
}

func (tab *Tab) perform(device string, actions []params) {
	tab.t.Helper()
	tab.call("input.performActions", params{"actions": []params{{"type": device, "id": device, "actions": actions}}}, nil)
	tab.settle()
}

// Focus gives the focus to the first element that matches a selector.
func (tab *Tab) Focus(selector string) {
	tab.t.Helper()
	tab.Eval(tab.find(selector) + ".focus()")
}

// ExpectFocus waits until what has the focus matches a selector.
func (tab *Tab) ExpectFocus(selector string) {
	tab.t.Helper()
	if !eventually(func() bool { return tab.hasFocus(selector) }) {
		tab.t.Fatalf("the focus is not on %s, but on %.200s", selector, tab.Eval("document.activeElement.outerHTML"))
	}
}

func (tab *Tab) hasFocus(selector string) bool {
	tab.t.Helper()
	return tab.Eval(fmt.Sprintf("document.activeElement.matches(%s)", quote(selector))) == "true"
}

// TabTo presses Tab until what has the focus matches a selector. The test fails if that takes more than most presses.
func (tab *Tab) TabTo(selector string, most int) {
	tab.t.Helper()
	for range most {
		if tab.Press(KeyTab); tab.hasFocus(selector) {
			return
		}
	}
	tab.t.Fatalf("%d Tabs do not reach %s, but %.200s", most, selector, tab.Eval("document.activeElement.outerHTML"))
}
