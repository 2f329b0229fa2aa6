//go:build ci

package pagetest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const faulty = `<!doctype html><html lang="en"><title>Faults</title>
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<a id="first" href="#one">One</a> <input id="unnamed">
<p id="covered">Covered</p><div style="height: 3000px; margin-top: -3em; position: relative; background: white"></div>
<a id="far" href="#two">Two</a>`

// A check that cannot fail proves nothing, so each is shown a page that has its fault.
func TestFaultsAreSeen(t *testing.T) {
	path := filepath.Join(t.TempDir(), "faulty.html")
	check(t, os.WriteFile(path, []byte(faulty), 0o666))
	Each(t, path, func(t *testing.T, tab *Tab) {
		if found := tab.findings(); !strings.Contains(found, "#unnamed") {
			t.Errorf("axe-core finds only %q", found)
		}
		tab.Run("sight and input", "#start", func(t *testing.T, tab *Tab) {
			tab.Phone()
			if tab.Eval("innerWidth") != "390" || tab.Visible("#far") || tab.Visible("#covered") {
				t.Error("the window is not a phone's, or what is hidden counts as visible")
			}
			tab.Focus("#first")
			tab.TabTo("#unnamed", 1)
			tab.Type("hi")
			tab.Wait(`unnamed.value == "hi"`)
			tab.Click("#far")
			tab.Reload()
			tab.Wait(`location.hash == "#two"`)
			if tab.Back(); tab.Address() != "#start" {
				t.Errorf("Back leads to %q", tab.Address())
			}
		})
		// The policy stops this before any request is made.
		tab.evaluate(`setTimeout(() => new Image().src = "data:,", 200)`)
		for m := (message{}); !strings.Contains(m.fault(), "content policy"); {
			check(t, tab.session.messages.Decode(&m))
		}
	})
}
