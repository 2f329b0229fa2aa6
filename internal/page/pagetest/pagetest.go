//go:build ci

// Package pagetest opens pages in headless Chromium, for tests that run with
// the build tag ci. It speaks the DevTools protocol over pipes, so it opens no port.
package pagetest

import (
	"bufio"
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// patience only ends a test that has already failed.
const patience = 2 * time.Minute

// Tab is a page in a browser of its own. The test fails if the page throws,
// breaks its content policy, opens a dialog or asks for anything but a file.
type Tab struct {
	t       testing.TB
	in, out *os.File
	replies *bufio.Reader
	session string
	calls   int
}

// Open starts the chromium on PATH, and loads a file.
func Open(t testing.TB, path string) *Tab {
	t.Helper()
	profile, err := os.MkdirTemp("", "redcase-chromium-")
	check(t, err)
	browser := exec.Command("chromium", "--headless", "--remote-debugging-pipe", "--disable-gpu",
		"--disable-quic", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--disable-dev-shm-usage", "--hide-scrollbars",
		"--host-resolver-rules=MAP * ~NOTFOUND", "--user-data-dir="+profile)
	if os.Geteuid() == 0 {
		browser.Args = append(browser.Args, "--no-sandbox")
	}
	commands, in, err := os.Pipe()
	check(t, err)
	out, replies, err := os.Pipe()
	check(t, err)
	browser.ExtraFiles = []*os.File{commands, replies}
	check(t, browser.Start())
	commands.Close()
	replies.Close()
	t.Cleanup(func() {
		// Chromium exits when its pipe closes.
		in.Close()
		out.Close()
		overdue := time.AfterFunc(10*time.Second, func() { _ = browser.Process.Kill() })
		_ = browser.Wait()
		overdue.Stop()
		os.RemoveAll(profile)
	})
	tab := &Tab{t: t, in: in, out: out, replies: bufio.NewReader(out)}
	var made struct{ TargetID, SessionID string }
	tab.call("Target.createTarget", params{"url": "about:blank"}, &made)
	tab.call("Target.attachToTarget", params{"targetId": made.TargetID, "flatten": true}, &made)
	tab.session = made.SessionID
	for _, domain := range []string{"Page", "Runtime", "Log", "Network"} {
		tab.call(domain+".enable", nil, nil)
	}
	tab.Resize(1280, 900)
	path, err = filepath.Abs(path)
	check(t, err)
	tab.call("Page.navigate", params{"url": (&url.URL{Scheme: "file", Path: path}).String()}, nil)
	tab.Wait(`location.protocol == "file:" && document.readyState == "complete"`)
	return tab
}

// Eval returns the value of a JavaScript expression, awaited and made a string.
func (tab *Tab) Eval(expression string) string {
	tab.t.Helper()
	var reply struct {
		Result           struct{ Value any }
		ExceptionDetails json.RawMessage
	}
	awaited := "(async () => String(await (" + expression + ")))()"
	tab.call("Runtime.evaluate", params{"expression": awaited, "awaitPromise": true, "returnByValue": true}, &reply)
	if reply.ExceptionDetails != nil {
		tab.t.Fatalf("%s: %s", expression, reply.ExceptionDetails)
	}
	return fmt.Sprint(reply.Result.Value)
}

// Wait returns once a JavaScript condition holds.
func (tab *Tab) Wait(condition string) {
	tab.t.Helper()
	for start := time.Now(); tab.Eval("Boolean("+condition+")") != "true"; time.Sleep(20 * time.Millisecond) {
		if time.Since(start) > patience {
			tab.t.Fatalf("never true: %s", condition)
		}
	}
}

// Text returns the text of the first element that matches a selector, once there is one.
func (tab *Tab) Text(selector string) string {
	tab.t.Helper()
	return tab.Eval(tab.find(selector) + ".innerText")
}

// Click clicks the first element that matches a selector, once there is one.
func (tab *Tab) Click(selector string) {
	tab.t.Helper()
	tab.Eval(tab.find(selector) + ".click()")
}

// Fill sets the value of an input or a select, as a user would.
func (tab *Tab) Fill(selector, value string) {
	tab.t.Helper()
	tab.Eval(fmt.Sprintf(`["input", "change"].map((kind) =>
		Object.assign(%s, {value: %q}).dispatchEvent(new Event(kind, {bubbles: true})))`, tab.find(selector), value))
}

func (tab *Tab) find(selector string) string {
	tab.t.Helper()
	element := fmt.Sprintf("document.querySelector(%q)", selector)
	tab.Wait(element)
	return element
}

// Resize sets the size of the window.
func (tab *Tab) Resize(width, height int) {
	tab.call("Emulation.setDeviceMetricsOverride",
		params{"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false}, nil)
}

// Scheme sets the user's preference to "light" or "dark".
func (tab *Tab) Scheme(name string) {
	tab.call("Emulation.setEmulatedMedia",
		params{"features": []params{{"name": "prefers-color-scheme", "value": name}}}, nil)
}

// Screenshot saves the window as NAME.png in the folder $REDCASE_SCREENSHOTS, if that is set.
func (tab *Tab) Screenshot(name string) {
	if dir := os.Getenv("REDCASE_SCREENSHOTS"); dir != "" {
		var shot struct{ Data []byte }
		tab.call("Page.captureScreenshot", nil, &shot)
		check(tab.t, os.WriteFile(filepath.Join(dir, name+".png"), shot.Data, 0o666))
	}
}

type params map[string]any

func (tab *Tab) call(method string, args params, result any) {
	tab.t.Helper()
	tab.calls++
	request := params{"id": tab.calls, "method": method, "params": args}
	if tab.session != "" {
		request["sessionId"] = tab.session
	}
	data, err := json.Marshal(request)
	check(tab.t, err)
	_, err = tab.in.Write(append(data, 0))
	check(tab.t, err)
	check(tab.t, tab.out.SetReadDeadline(time.Now().Add(patience)))
	for {
		data, err := tab.replies.ReadBytes(0)
		check(tab.t, err)
		var message struct {
			ID            int
			Method        string
			Result, Error json.RawMessage
			Params        struct {
				Request struct{ URL string }
				Entry   struct{ Level string }
			}
		}
		check(tab.t, json.Unmarshal(data[:len(data)-1], &message))
		address := message.Params.Request.URL
		local := strings.HasPrefix(address, "file:") || strings.HasPrefix(address, "data:")
		switch {
		case message.Method == "Runtime.exceptionThrown",
			message.Method == "Page.javascriptDialogOpening",
			message.Method == "Network.requestWillBeSent" && !local,
			message.Params.Entry.Level == "error":
			tab.t.Fatalf("the page misbehaved: %s", data)
		case message.ID != tab.calls:
		case message.Error != nil:
			tab.t.Fatalf("%s: %s", method, message.Error)
		default:
			if result != nil {
				check(tab.t, json.Unmarshal(message.Result, result))
			}
			return
		}
	}
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
