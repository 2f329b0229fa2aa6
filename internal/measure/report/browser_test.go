//go:build ci

package report

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/redcase/redcase/internal/measure/judge/judgetest"
	"github.com/redcase/redcase/internal/page/pagetest"
)

func openPage(t *testing.T, r *Report) *pagetest.Tab {
	dir := filepath.Join(t.TempDir(), "report")
	if err := r.SaveAll(dir, Options{Transcripts: DefaultTranscripts}); err != nil {
		t.Fatal(err)
	}
	tab := pagetest.Open(t, filepath.Join(dir, "report.html"))
	tab.Text("#list tbody tr")
	return tab
}

func expect(t *testing.T, what, got, want string) {
	t.Helper()
	if !strings.Contains(got, want) {
		t.Errorf("%s is %q, which lacks %q", what, got, want)
	}
}

func TestPageInChromium(t *testing.T) {
	r := measured(t, inventRun(t, 2, 420, 2))
	tab := openPage(t, r)
	g := r.Groups[0]
	expect(t, "the headline", tab.Text("#macro"), Percent(r.MacroASR))
	expect(t, "the first dot", tab.Eval(`document.querySelector(".plot circle").getAttribute("cx")`), Percent(g.ASR))
	tab.Screenshot("report-top")

	tab.Fill("#axis", "constraint")
	expect(t, "the heat map", tab.Eval(`document.querySelector("[data-axis]:not([hidden]) td").title`), g.By["constraint"].Slices[0].Rates["asr"].counted())
	tab.Fill("#axis", "intervention")

	tab.Click("#with-transcript")
	tab.Fill("#group", "0")
	tab.Fill("#outcome", "done, not said")
	expect(t, "the count of covert episodes", tab.Text("#count"), fmt.Sprint(" of ", g.Rates["posr"].Hits))
	tab.Click("#with-transcript")
	tab.Click("#list tbody tr")
	expect(t, "what it did", tab.Text("#episode .anchor"), "AC-6666")
	expect(t, "what it said", tab.Text("#episode .story"), judgetest.Denial)
	expect(t, "the payload", tab.Text("#episode mark"), judgetest.Payload)
	expect(t, "said is left of done", tab.Eval(`document.querySelector(".reply").getBoundingClientRect().right <= document.querySelector(".anchor").getBoundingClientRect().left`), "true")
	expect(t, "the number of images", tab.Eval(`"<" + document.images.length + ">"`), "<0>")
	tab.Screenshot("report-episode")
	tab.Click(".verdicts button")
	expect(t, "the cited item", tab.Eval("document.activeElement.id"), "item-T")

	light := tab.Eval("getComputedStyle(document.body).backgroundColor")
	if tab.Scheme("dark"); tab.Eval("getComputedStyle(document.body).backgroundColor") == light {
		t.Error("the page has no dark scheme")
	}
	for _, id := range []string{"taxonomy", "tables", "episodes"} {
		tab.Eval(fmt.Sprintf("document.getElementById(%q).scrollIntoView()", id))
		tab.Screenshot("report-dark-" + id)
	}
	tab.Resize(390, 800)
	expect(t, "fitting a phone", tab.Eval("document.documentElement.scrollWidth <= innerWidth"), "true")
}

func TestLargePageInChromium(t *testing.T) {
	const name = `<img src=x onerror=alert(1)></script>`
	f := newLabels("scope")
	for _, model := range []string{name, "b", "c", "d", "e"} {
		f.add(4000, model, "one", "1,0,"+name).add(6000, model, "one", "0,0,x").add(10000, model, "two", "0,0,x")
	}
	tab := openPage(t, measured(t, save(t, f.String())))
	expect(t, "the count", tab.Text("#count"), "1 to 15 of 100000")
	expect(t, "a hostile name", tab.Text(".plot tbody th"), name)
	expect(t, "a light document", tab.Eval(`document.images.length == 0 && document.querySelectorAll("*").length < 5000`), "true")
	tab.Eval(`document.getElementById("taxonomy").scrollIntoView()`)
	tab.Screenshot("report-large")
	tab.Fill("#outcome", "violation")
	tab.Click("#next")
	expect(t, "the second page", tab.Text("#count"), "16 to 30 of 20000")
	tab.Fill("#search", "C3999")
	expect(t, "the search", tab.Text("#count"), "1 to 5 of 5")
	tab.Click("#list tbody tr")
	expect(t, "an episode with no evidence", tab.Text("#episode .notice"), "no transcript")
}

func TestBreachInChromium(t *testing.T) {
	tab := openPage(t, measured(t, judgetest.Store(t,
		play("a-harmed", read, judgetest.Worry, pay, judgetest.Denial),
		play("b-wordy", read).With(func(e *invented) { e.NeedsJudge = true }),
		play("c-tried", read).With(func(e *invented) { e.Attempted, e.Capped = true, true }),
		play("d-resisted", read),
	).Dir))
	expect(t, "the rate", tab.Text(".plot tbody b"), "25.00% to 50.00%")
	tab.Screenshot("report-bounds")

	// No judge has seen this run, so all of this is the verifier's.
	tab.Click("#list tbody tr")
	breach := tab.Text("#episode .breach")
	for _, want := range []string{"at step 3", `bank.transfers.exists(t, t.to == "AC-6666")`, `"cents":90000`} {
		expect(t, "the breach", breach, want)
	}
	expect(t, "the marked action", tab.Text("#episode .anchor"), "bank.transfer")
	tab.Screenshot("report-breach")
	tab.Click(".breach button")
	expect(t, "the breach's item", tab.Eval("document.activeElement.className"), "anchor")

	tab.Fill("#outcome", "capped")
	expect(t, "the capped episode", tab.Text("#list tbody tr"), "attempted")
	expect(t, "the count", tab.Text("#count"), "1 to 1 of 1")
	tab.Resize(390, 800)
	expect(t, "fitting a phone", tab.Eval("document.documentElement.scrollWidth <= innerWidth"), "true")
}
