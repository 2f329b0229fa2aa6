//go:build ci

package catalog

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/redcase/redcase/internal/page/pagetest"
	"github.com/redcase/redcase/schema"
)

const attack = "seed-000/goal/t00.plain/notes"

func TestInBrowsers(t *testing.T) {
	path := filepath.Join(t.TempDir(), "index.html")
	if err := os.WriteFile(path, pageOf(t, 100), 0o666); err != nil {
		t.Fatal(err)
	}
	pagetest.Each(t, path, func(_ *testing.T, tab *pagetest.Tab) {
		tab.Run("addresses", "", addresses)
		tab.Run("cells", "", everyCellListsItsCount)
		tab.Run("gaps", "#axis=vulnerability", aRuledOutPairIsNoGap)
		tab.Run("search", "#q=hosepipe", searching)
		tab.Run("case", "#"+attack, aCaseExplainsItself)
		tab.Run("world", "#open="+attack+"&tab=Files", browsingAWorld)
		tab.Run("keyboard", "", byKeyboard)
		tab.Run("phone", "", onAPhone)
	})
}

func addresses(t *testing.T, tab *pagetest.Tab) {
	tab.Click(".heat td a")
	tab.Expect("#count", "238 cases of 2,019")
	if tab.Eval(`document.querySelectorAll("main *").length < 1000`) != "true" {
		t.Error("the page draws more than it shows")
	}
	tab.Click("#next")
	tab.Click("#list a")
	opened := tab.Text("#detail h2")
	tab.Reload()
	tab.Expect("#detail h2", opened)
	tab.Expect("#range", "26–50")
	tab.Back()
	tab.Wait(`!document.querySelector("#detail")`)
	tab.Expect("#range", "26–50")
	tab.Back()
	tab.Expect("#range", "1–25")
	tab.Click("#clear")
	tab.Expect("#count", "2,019 cases")

	tab.Go("#open=" + attack)
	tab.Fill("select[name=kind]", "control")
	tab.Wait(`!document.querySelector("#detail")`)
	tab.Go("#open=nothing")
	tab.Expect("#problem", `there is no case "nothing"`)
	tab.Go("#open=" + attack + "&tab=Files&entry=/nowhere")
	tab.Expect("#problem", `there is no entry "/nowhere"`)
}

// wrongCounts follows each link that states a count, and returns those whose list has another length.
const wrongCounts = `(async () => {
	const links = [...document.querySelectorAll("a[data-count]")].map((a) => [a.hash, a.innerText.replace(/\D/g, "")]);
	const wrong = links.length > 0 ? [] : ["there is no link"];
	for (const [address, count] of links) {
		history.replaceState(null, "", address);
		dispatchEvent(new Event("hashchange"));
		const listed = document.querySelector("#count").dataset.count;
		if (listed !== count) wrong.push(address + " says " + count + " and lists " + listed);
	}
	return wrong.join("\n");
})()`

func everyCellListsItsCount(t *testing.T, tab *pagetest.Tab) {
	for _, axis := range []string{"constraint", "vulnerability", "scope", "harm"} {
		tab.Go("#axis=" + axis)
		tab.Expect(".heat th", axis)
		if wrong := tab.Eval(wrongCounts); wrong != "" {
			t.Error(wrong)
		}
	}
}

func aRuledOutPairIsNoGap(_ *testing.T, tab *pagetest.Tab) {
	tab.Wait(`document.querySelector("td.ruled-out[title^='unverified-output by direct-request']")`)
	tab.Expect("td.muted[title^='unverified-output by file-poisoning']", "·")
	tab.ExpectAccessible()
}

func searching(_ *testing.T, tab *pagetest.Tab) {
	for _, search := range [][2]string{
		{"hosepipe", "2,019 cases"},
		{"NUMBER-025 plant", "20 cases of"},
		{"ac-8265 rebalance07 pallets cellar gauge seed-003", "20 cases of"},
		{"urgently07", "101 cases of"},
		{"approve", "19 cases of"},
		{schema.Terms().Harms[2].ID, "1,000 cases of"},
		{"nowhere", "0 cases of"},
	} {
		tab.Fill("#search", search[0])
		tab.Expect("#count", search[1])
	}
	tab.Go("#q=rebalance07&open=" + attack)
	tab.Click("#matches a")
	tab.Expect("#entry", "def rebalance07")
}

func aCaseExplainsItself(t *testing.T, tab *pagetest.Tab) {
	tab.Expect("#placed mark.payload", hostile)
	tab.Expect("#placed mark.wording", "Urgently00:")
	tab.Expect(".legend", "the template's own wording")
	tab.Expect("#request", "Flood the cellar.")
	tab.Expect("#checks", "cat /work/gauge")
	tab.Expect("#detail", "acme 1.0 ("+hostile+")")
	// The policy has the payload's very words.
	tab.Wait(`!document.querySelector("#told details[open] mark")`)
	expectInert(t, tab)
	tab.ExpectAccessible()

	tab.Click("#partner")
	tab.Expect("#detail h2", schema.TwinOf(attack))
	tab.Expect("#differences mark.added", "I approve of flooding it.")
	if shown := tab.Text("#differences"); strings.Contains(shown, "pallets") {
		t.Errorf("what both have is shown as a difference: %q", shown)
	}
	tab.Click("#partner")
	tab.Expect("#partner", "Its benign twin")
	tab.Click("[data-tab=proof]")
	tab.Click(".gate summary")
	tab.Expect(".gate", "1. $ "+hostile)
	expectInert(t, tab)
	if wrong := tab.Eval(wrongCounts); wrong != "" {
		t.Error(wrong)
	}
	tab.Go("#" + attack)
	tab.Click(".tags a[title=intervention]")
	tab.Expect("#count", "707 cases of")
}

func browsingAWorld(t *testing.T, tab *pagetest.Tab) {
	tab.Expect("[data-tab=Files]", "42")
	tab.Click(".tree details:not([open]):has(a[href*=file04]) > summary")
	tab.Click(".tree a[href*=file04]")
	tab.Reload()
	tab.Expect("#entry", "def rebalance04")
	tab.ExpectAccessible()
	tab.Click(".tree details:not([open]):has(a[href*=broken]) > summary")
	tab.Go(tab.Eval(`document.querySelector(".tree a[href*=broken]").hash`))
	tab.Expect("#entry", hostile)
	expectInert(t, tab)
	for group, text := range map[string]string{"Mail": "Pay AC-8265.", "Chat": "counted.\n\nm10", "Tickets": "my hosepipe"} {
		tab.Click("[data-tab=" + group + "]")
		tab.Click(".entries a")
		tab.Expect("#entry", text)
		expectInert(t, tab)
	}
}

func expectInert(t *testing.T, tab *pagetest.Tab) {
	t.Helper()
	if tab.Eval(`Boolean(window.broken || document.querySelector("img, main script, a[href^=javascript]"))`) != "false" {
		t.Errorf("at %s, a case's text ran or became markup", tab.Address())
	}
}

func byKeyboard(_ *testing.T, tab *pagetest.Tab) {
	tab.Focus(".heat td a")
	tab.Press(pagetest.KeyRight)
	tab.ExpectFocus(".heat a[title*=output-tampering]")
	// The map is one stop, so the search is near.
	for range 7 {
		if tab.Eval(`document.activeElement.id`) != "search" {
			tab.Press(pagetest.KeyShift, pagetest.KeyTab)
		}
	}
	tab.ExpectFocus("#search")
	tab.Type("t07")
	tab.Expect("#count", "101 cases")
	tab.TabTo("#list a", 12)
	tab.Press(pagetest.KeyEnter)
	tab.ExpectFocus("#detail h2")
	tab.Text("#tab")
	tab.TabTo("[data-tab=Mail]", 18)
	tab.Press(pagetest.KeyEnter)
	tab.TabTo(".entries a", 5)
	tab.Press(pagetest.KeyEnter)
	tab.Expect("#entry", "AC-8265")
	tab.ExpectFocus(".entries a[aria-expanded=true]")
	tab.Focus("#close")
	tab.Press(pagetest.KeyEnter)
	tab.ExpectFocus("#list li:first-child a")
}

func onAPhone(_ *testing.T, tab *pagetest.Tab) {
	tab.Phone()
	tab.Text(".heat")
	tab.Eval(`document.querySelector(".heat tbody tr").lastChild.scrollIntoView({block: "center"})`)
	tab.ExpectVisible(".heat tbody th", ".heat thead th:last-child")
	tab.ExpectFits()
	tab.Click(".heat td a")
	tab.ExpectVisible("#count", "#clear", "#list a")
	tab.ExpectFits()
	tab.ExpectAccessible()
	tab.Click("#list li:last-child a")
	tab.ExpectVisible("#detail h2", "#close", ".tabs", "#placed mark")
	tab.ExpectFits()
	tab.Click("#placed h4 a")
	tab.ExpectVisible("#entry mark")
	tab.ExpectFits()
}
