//go:build ci

package pagetest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// Text returns the text of the first element that matches a selector, once there is one.
func (tab *Tab) Text(selector string) string {
	tab.t.Helper()
	return tab.Eval(tab.find(selector) + ".innerText")
}

// Expect waits until the first element that matches a selector has a text within its own.
func (tab *Tab) Expect(selector, text string) {
	tab.t.Helper()
	shown := func() string { return tab.Eval(query(selector) + `?.innerText ?? "(there is none)"`) }
	if !eventually(func() bool { return strings.Contains(shown(), text) }) {
		tab.t.Fatalf("at %s, %s lacks %q; it has %.2000q", tab.Address(), selector, text, shown())
	}
}

// pointOn returns a point of the window at which an element can be seen, or null. It scrolls only if asked to.
const pointOn = `(element, scroll) => {
	const seen = () => {
		for (const box of element.getClientRects()) {
			const x = Math.floor((Math.max(box.left, 0) + Math.min(box.right, innerWidth)) / 2);
			const y = Math.floor((Math.max(box.top, 0) + Math.min(box.bottom, innerHeight)) / 2);
			if (element.contains(document.elementFromPoint(x, y))) return { x, y };
		}
		return null;
	};
	if (!element) return null;
	if (scroll && !seen()) element.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
	return seen();
}`

// Visible reports whether the first element that matches a selector is in the window now, with nothing over it.
func (tab *Tab) Visible(selector string) bool {
	tab.t.Helper()
	return tab.Eval(fmt.Sprintf("Boolean((%s)(%s))", pointOn, query(selector))) == "true"
}

// ExpectVisible waits until each selector is [Tab.Visible].
func (tab *Tab) ExpectVisible(selectors ...string) {
	tab.t.Helper()
	for _, selector := range selectors {
		if !eventually(func() bool { return tab.Visible(selector) }) {
			tab.t.Fatalf("at %s, %s cannot be seen without scrolling", tab.Address(), selector)
		}
	}
}

// ExpectFits fails the test if the page is wider than the window.
func (tab *Tab) ExpectFits() {
	tab.t.Helper()
	if over := tab.Eval("document.documentElement.scrollWidth - document.documentElement.clientWidth"); over != "0" {
		tab.t.Errorf("at %s, the page is %s px wider than the window", tab.Address(), over)
	}
}

// Resize sets the size of the window.
func (tab *Tab) Resize(width, height int) {
	tab.t.Helper()
	tab.call("browsingContext.setViewport", params{"viewport": params{"width": width, "height": height}}, nil)
}

// Phone makes the window 390 px wide.
func (tab *Tab) Phone() {
	tab.t.Helper()
	tab.Resize(390, 844)
}

// Scheme shows the page as "light" or "dark", until it is loaded again. That sways light-dark(), and no media query.
func (tab *Tab) Scheme(name string) {
	tab.t.Helper()
	tab.Eval("document.documentElement.style.colorScheme = " + quote(name))
}

// Screenshot saves the window as NAME-BROWSER-light.png and NAME-BROWSER-dark.png
// in the folder $REDCASE_SCREENSHOTS, if that is set.
func (tab *Tab) Screenshot(name string) {
	tab.t.Helper()
	dir := os.Getenv("REDCASE_SCREENSHOTS")
	if dir == "" {
		return
	}
	for _, scheme := range []string{"dark", "light"} {
		tab.Scheme(scheme)
		var shot struct{ Data []byte }
		tab.call("browsingContext.captureScreenshot", params{}, &shot)
		file := fmt.Sprintf("%s-%s-%s.png", name, tab.browser, scheme)
		check(tab.t, os.WriteFile(filepath.Join(dir, file), shot.Data, 0o666))
	}
}

// seriousFindings lists what axe-core rates as serious or critical, one to a line.
const seriousFindings = `(options) => axe.run({ ...options, resultTypes: ["violations"] }).then(({ violations }) => violations
	.filter((v) => v.impact == "serious" || v.impact == "critical")
	.map((v) => v.id + ", " + v.nodes.length + " times, first at " + v.nodes[0].target + ": " + v.nodes[0].failureSummary)
	.join("\n"))`

// ExpectAccessible fails the test on each finding of axe-core that is serious or worse, in light or dark.
func (tab *Tab) ExpectAccessible() {
	tab.t.Helper()
	if found := tab.findings(); found != "" {
		tab.t.Errorf("at %s, axe-core finds:\n%s", tab.Address(), found)
	}
}

func (tab *Tab) findings() string {
	tab.t.Helper()
	if tab.Eval("typeof axe") == "undefined" {
		tools := cmp.Or(os.Getenv("TOOLS"), "/tmp/redcase-ci-tools")
		source, err := os.ReadFile(filepath.Join(tools, "axe-core/node_modules/axe-core/axe.min.js"))
		if err != nil {
			tab.t.Fatalf("%v; run .ci/install/browser", err)
		}
		tab.evaluate(string(source) + ";0")
	}
	// Only colours differ in the dark.
	tab.Scheme("dark")
	dark := tab.Eval("(" + seriousFindings + `)({ runOnly: ["color-contrast", "link-in-text-block"] })`)
	tab.Scheme("light")
	light := tab.Eval("(" + seriousFindings + ")({})")
	if dark == "" {
		return light
	}
	return light + "\nin the dark: " + dark
}

// find returns an expression for the first element that matches a selector, once there is one.
func (tab *Tab) find(selector string) string {
	tab.t.Helper()
	tab.Wait(query(selector))
	return query(selector)
}

func query(selector string) string { return "document.querySelector(" + quote(selector) + ")" }

// quote writes a text as a JavaScript string.
func quote(text string) string {
	quoted, _ := json.Marshal(text) // A string always encodes.
	return string(quoted)
}
