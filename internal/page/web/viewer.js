// The viewer that the catalog and the report share. A page's main.js describes itself, and starts it:
//
//   import { unpack } from "page/data.js";
//   import { start } from "page/viewer.js";
//
//   const index = await unpack("index");
//   start({
//     views: [{ id: "coverage", title: "Coverage", draw: (address) => [h("h1", { tabIndex: -1 }, "…"), heatMap({…})] }],
//     keys: { axis: (value) => value in axes },
//     list: { id: "cases", items: index.cases, … },  // a List, as query.js describes it
//   });
//
// A view is a function from the address to elements, and keeps no state. To change what is shown, link to another
// address (address.js). To read large data, call chunk (data.js), and draw without it until it comes.
// main is aria-busy until all is drawn.
import { REDRAW, go, href, parse, without } from "./address.js";
import { isLoading } from "./data.js";
import { h, render, visible } from "./dom.js";
import { moveFocus, rememberLinks } from "./focus.js";
import { listView } from "./list.js";
import { resolve } from "./resolve.js";

/** @import { Address } from "./address.js" */
/** @import { Children } from "./dom.js" */

/** @typedef {{id: string, title: string, draw: (address: Address) => Children}} View */

/**
 * @template T
 * @typedef {object} Page
 * @property {View[]} views the first is shown when the address names none. Each draws one h1
 * @property {import("./query.js").List<T>} list the last view
 * @property {Record<string, (value: string) => boolean>} [keys] the views' own keys in the address, each with its test
 * @property {Record<string, Address>} [aliases] one-word addresses, beside the views' ids
 * @property {string} [wordKey] the key that any other word is a value of: "open", unless given
 */

/**
 * @template T
 * @param {Page<T>} page
 */
export function start(page) {
  const root = /** @type {HTMLElement} */ (document.getElementById("viewer"));
  const title = document.title;
  const views = [...page.views, page.list];
  const aliases = new Map(Object.entries(page.aliases ?? {}));
  /** @param {string} word */
  const shorthand = (word) => aliases.get(word) ?? (views.some((v) => v.id === word) ? { view: word } : { [page.wordKey ?? "open"]: word });
  /** @type {Address | undefined} */
  let shown;

  const draw = () => {
    const { address, problems, open, excluded } = resolve(page, parse(location.hash, shorthand));
    if (excluded) history.replaceState(null, "", href(address));
    const view = page.views.find((v) => v.id === address.view);
    const body = view ? view.draw(address) : listView(page.list, address, open);
    render([bar(page, address), h("main", { "aria-busy": isLoading() }, complaint(problems), h("div", { key: address.view }, body))], root);
    document.title = `${visible(address.open ?? (view ?? page.list).title)} · ${title}`;
    if (!shown || href(shown) !== href(address)) moveFocus(shown, address);
    shown = address;
  };
  const drawOrExplain = () => {
    try {
      draw();
    } catch (error) {
      const message = `This view cannot be drawn, perhaps because the file is damaged: ${error}`;
      render([bar(page, {}), h("main", { "aria-busy": false }, h("p", { id: "problem", class: "notice", role: "alert" }, message))], root);
      throw error;
    }
  };
  root.replaceChildren();
  rememberLinks();
  addEventListener("hashchange", drawOrExplain);
  addEventListener(REDRAW, drawOrExplain);
  drawOrExplain();
}

/** @param {string[]} problems */
function complaint(problems) {
  return problems.length > 0 && h("p", { id: "problem", class: "notice", role: "alert" },
    visible(`This address cannot be shown in full: ${problems.join("; ")}. The rest of it is below.`));
}

/**
 * bar holds a link to each view, and the search, which is thus in reach from all of them.
 * @template T
 * @param {Page<T>} page
 * @param {Address} address
 */
function bar({ views, list }, address) {
  /** @param {Event} event */
  const onInput = (event) => {
    const q = /** @type {HTMLInputElement} */ (event.target).value;
    const filters = address.view === list.id ? without(address, ["page", "view"]) : {};
    // On a narrow screen an open item would hide the results.
    const hidesList = address.open && !document.querySelector(".browse-list")?.checkVisibility();
    const kept = hidesList ? without(filters, ["open", ...Object.keys(list.detailKeys ?? {})]) : filters;
    // A search is one step in the history, however many letters it has.
    go(q ? { ...kept, q } : { view: list.id, ...kept, q }, { replace: Boolean(address.q && q) });
  };
  return h("header", { class: "bar" }, h("div", null,
    h("b", null, "redcase"),
    h("nav", { "aria-label": "Views" }, [...views, list].map(({ id, title }) =>
      h("a", { href: href({ view: id }), "aria-current": id === address.view ? "page" : undefined }, title))),
    h("input", { id: "search", type: "search", value: address.q ?? "", placeholder: list.searchHint, "aria-label": list.searchHint, onInput })));
}
