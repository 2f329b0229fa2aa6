// The controls of a list: a menu for each facet, and the filters in force.
import { chooser, href, without } from "./address.js";
import { h, number, visible } from "./dom.js";

/** @import { Address } from "./address.js" */
/** @import { Facet, List, Result } from "./query.js" */

const byName = new Intl.Collator("en", { numeric: true }).compare;

/**
 * menus offers only choices that list something, and only menus that can narrow the list.
 * @template T
 * @param {List<T>} list
 * @param {Result<T>} result
 * @param {Address} address
 */
export function menus(list, result, address) {
  /** @param {Facet<T>} facet */
  const menu = (facet) => {
    const counts = result.choices(facet);
    const chosen = address[facet.name];
    const narrows = [...counts.values()].some((n) => n < result.found.length);
    // A menu that is in use stays, so that the focus is not lost.
    const inUse = chosen || document.activeElement?.getAttribute("name") === facet.name;
    if (!narrows && !inUse) return null;
    const values = [...new Set([...counts.keys(), ...(chosen ? [chosen] : [])])].toSorted(byName);
    /** @type {[string, string][]} */
    const options = values.map((value) => [value, `${facet.text?.(value) ?? value} (${number(counts.get(value) ?? 0)})`]);
    return chooser(without(address, ["page"]), facet.name, facet.title ?? facet.name, [["", "any"], ...options]);
  };
  const offered = list.facets.filter((facet) => !facet.hidden);
  const more = offered.filter((facet) => facet.more).map(menu);
  return h("div", { class: "filters", role: "group", "aria-label": "Filters" },
    offered.filter((facet) => !facet.more).map(menu),
    more.some(Boolean) && h("details", null, h("summary", null, "More filters"), h("div", { class: "filters" }, more)));
}

/**
 * inForce shows each filter as a link that lifts it, and a link that lifts them all.
 * @template T
 * @param {List<T>} list
 * @param {Address} address
 */
export function inForce(list, address) {
  /** @type {Omit<Facet<T>, "of">[]} */
  const all = [{ name: "q", title: "search" }, ...list.facets];
  const chosen = all.filter((facet) => address[facet.name]);
  const lifting = (/** @type {string[]} */ keys) => href(without(address, [...keys, "page"]));
  const chips = chosen.map(({ name, title = name, text }) => {
    const value = address[name] ?? "";
    const words = visible(`${title}: ${text?.(value) ?? value}`);
    return h("a", { key: name, class: "tag chip", href: lifting([name]), "aria-label": `Remove ${words}` }, words, " ×");
  });
  return chosen.length > 0 && [chips, h("a", { id: "clear", href: href({ view: list.id }) }, "Clear filters")];
}
