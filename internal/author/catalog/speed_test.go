//go:build ci && speed

package catalog

import (
	"flag"
	"fmt"
	"testing"

	"github.com/redcase/redcase/internal/page/pagetest"
)

var measured = flag.String("page", "", "the `index.html` of a catalog to time")

// untilDrawn is how many milliseconds it takes from now until an address is unpacked and drawn.
const untilDrawn = `(async (address) => {
	const start = performance.now();
	location.hash = address;
	await new Promise((done) => addEventListener("hashchange", done, {once: true}));
	while (document.querySelector("main").ariaBusy !== "false") await new Promise((done) => setTimeout(done, 2));
	document.body.getBoundingClientRect();
	return Math.round(performance.now() - start);
})`

// TestSpeed times a real catalog and checks its cells. Times are printed, and never fail it.
func TestSpeed(t *testing.T) {
	pagetest.Each(t, *measured, func(t *testing.T, tab *pagetest.Tab) {
		tab.Reload()
		tab.Text(".heat")
		t.Logf("open: %s ms", tab.Eval("Math.round(performance.now())"))
		for _, address := range []string{"#cases", "#evidence=state", "#q=the", "#q=the+account"} {
			t.Logf("%s: %s ms", address, tab.Eval(fmt.Sprintf("%s(%q)", untilDrawn, address)))
		}
		t.Logf("a case: %s ms", tab.Eval(untilDrawn+`(document.querySelector("#list a").hash)`))
		everyCellListsItsCount(t, tab)
	})
}
