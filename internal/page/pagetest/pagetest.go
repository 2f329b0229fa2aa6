//go:build ci

// Package pagetest tries pages in headless Chromium and Firefox, for tests that run with the
// build tag ci. It speaks WebDriver BiDi to both. .ci/install/browser installs what it needs.
//
// REDCASE_BROWSER=chromium or firefox tries only that one.
// REDCASE_SCREENSHOTS names a folder for [Tab.Screenshot].
package pagetest

import (
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// patience only ends a test that has already failed.
const patience = time.Minute

// Tab is a page in a browser. The test fails if the page throws,
// breaks its content policy, opens a dialog or asks for anything but a file.
type Tab struct {
	t       *testing.T
	browser string
	session *session
	context string
	// file is the page's address, without a fragment.
	file string
}

// Each runs a test on a file in each browser, as subtests. Starting a browser takes
// seconds, so give a package one such test, and divide that with [Tab.Run].
func Each(t *testing.T, path string, test func(t *testing.T, tab *Tab)) {
	t.Helper()
	only, tried := os.Getenv("REDCASE_BROWSER"), false
	for _, b := range browsers {
		if only == "" || only == b.name {
			tried = true
			t.Run(b.name, func(t *testing.T) { test(t, b.open(t, path)) })
		}
	}
	if !tried {
		t.Fatalf("REDCASE_BROWSER is %q, and must be chromium or firefox", only)
	}
}

func (b browser) open(t *testing.T, path string) *Tab {
	t.Helper()
	tab := &Tab{t: t, browser: b.name, session: b.start(t)}
	tab.create()
	tab.Load(path)
	return tab
}

// create gives the Tab a new tab of the browser's.
func (tab *Tab) create() {
	var made struct{ Context string }
	tab.session.call(tab.t, "browsingContext.create", params{"type": "tab"}, &made)
	tab.context = made.Context
	tab.session.watch(tab.t, tab.context)
	tab.Resize(1280, 900)
}

// Run runs a subtest in a new tab, opened at an address such as "#q=word", or "" for the start.
func (tab *Tab) Run(name, address string, test func(t *testing.T, tab *Tab)) {
	tab.t.Helper()
	tab.t.Run(name, func(t *testing.T) {
		fresh := &Tab{t: t, browser: tab.browser, session: tab.session, file: tab.file}
		fresh.create()
		defer fresh.call("browsingContext.close", params{}, nil)
		fresh.navigate(tab.file + address)
		test(t, fresh)
	})
	tab.call("browsingContext.activate", params{}, nil)
}

// Load opens another file.
func (tab *Tab) Load(path string) {
	tab.t.Helper()
	path, err := filepath.Abs(path)
	check(tab.t, err)
	tab.file = (&url.URL{Scheme: "file", Path: path}).String()
	tab.navigate(tab.file)
}

func (tab *Tab) navigate(address string) {
	tab.t.Helper()
	tab.call("browsingContext.navigate", params{"url": address, "wait": "complete"}, nil)
}

// Go goes to an address within the page, such as "#q=word", as if it were typed.
func (tab *Tab) Go(address string) {
	tab.t.Helper()
	tab.Eval(fmt.Sprintf("location.hash = %s", quote(address)))
	tab.settle()
}

// Address returns the page's address from its # on.
func (tab *Tab) Address() string {
	tab.t.Helper()
	return tab.Eval("location.hash")
}

// Reload loads the page again.
func (tab *Tab) Reload() {
	tab.t.Helper()
	tab.call("browsingContext.reload", params{"wait": "complete"}, nil)
}

// Back presses the browser's Back button. The test fails if that leaves the page.
func (tab *Tab) Back() {
	tab.t.Helper()
	tab.traverse(-1)
}

// Forward presses the browser's Forward button.
func (tab *Tab) Forward() {
	tab.t.Helper()
	tab.traverse(1)
}

func (tab *Tab) traverse(steps int) {
	tab.t.Helper()
	before := tab.Eval("location.href")
	tab.call("browsingContext.traverseHistory", params{"delta": steps}, nil)
	tab.Wait("location.href != " + quote(before))
	if now := tab.Eval("location.href"); !strings.HasPrefix(now, tab.file) {
		tab.t.Fatalf("the browser left the page for %s", now)
	}
	tab.settle()
}

// Eval returns the value of a JavaScript expression, awaited and made a string.
func (tab *Tab) Eval(expression string) string {
	tab.t.Helper()
	return tab.evaluate("(async () => String(await (" + expression + ")))()")
}

func (tab *Tab) evaluate(script string) string {
	tab.t.Helper()
	var reply struct {
		Result           struct{ Value any }
		ExceptionDetails *struct{ Text string }
	}
	target := params{"context": tab.context}
	tab.session.call(tab.t, "script.evaluate", params{"expression": script, "target": target, "awaitPromise": true}, &reply)
	if reply.ExceptionDetails != nil {
		tab.t.Fatalf("%.300s: %s", script, reply.ExceptionDetails.Text)
	}
	return fmt.Sprint(reply.Result.Value)
}

// Wait returns once a JavaScript condition holds.
func (tab *Tab) Wait(condition string) {
	tab.t.Helper()
	if !eventually(func() bool { return tab.Eval("Boolean("+condition+")") == "true" }) {
		tab.t.Fatalf("at %s, never true: %s", tab.Address(), condition)
	}
}

func eventually(holds func() bool) bool {
	for start := time.Now(); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Since(start) > patience/2 {
			return false
		}
	}
	return true
}

// settle lets the page handle its events and draw.
func (tab *Tab) settle() {
	tab.t.Helper()
	tab.Eval("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
}

// call sends a command about this tab.
func (tab *Tab) call(method string, args params, result any) {
	tab.t.Helper()
	args["context"] = tab.context
	tab.session.call(tab.t, method, args, result)
}
