// The list view: the count, the filters, a page of items, and the open item.
import { href, without } from "./address.js";
import { counted, h, number, visible } from "./dom.js";
import { inForce, menus } from "./filters.js";
import { query } from "./query.js";

/** @import { Address } from "./address.js" */
/** @import { List } from "./query.js" */

export const PAGE_SIZE = 25;

/**
 * itemKeys are the keys of an address that mean nothing once its item is closed.
 * @template T
 * @param {List<T>} list
 */
export const itemKeys = (list) => ["open", ...Object.keys(list.detailKeys ?? {})];

/**
 * @template T
 * @param {List<T>} list
 * @param {Address} address
 * @param {T | undefined} open
 */
export function listView(list, address, open) {
  const result = query(list, address);
  const found = result?.found ?? [];
  const pageOfOpen = open === undefined ? 1 : Math.floor(Math.max(found.indexOf(open), 0) / PAGE_SIZE) + 1;
  const page = Number(address.page ?? pageOfOpen);
  const first = (page - 1) * PAGE_SIZE;
  const shown = found.slice(first, first + PAGE_SIZE);
  const closed = { ...without(address, itemKeys(list)), page: page > 1 ? String(page) : undefined };

  /** @param {T} item */
  const row = (item) => {
    const key = list.key(item);
    return h("li", { key },
      h("a", { href: href({ ...closed, open: key }), "data-key": key, "aria-current": item === open }, list.row(item)));
  };
  /** @type {(id: string, text: string, to: number) => import("./dom.js").Children} */
  const turn = (id, text, to) => {
    const exists = to >= 1 && (to - 1) * PAGE_SIZE < found.length;
    return h("a", { id, class: "button", href: exists ? href({ ...address, page: String(to) }) : undefined }, text);
  };
  const total = found.length < list.items.length ? ` of ${number(list.items.length)}` : "";

  return h("div", { class: open === undefined ? "browse" : "browse opened" },
    h("div", { class: "browse-head" },
      h("h1", { tabIndex: -1 }, list.title),
      h("div", { class: "summary" },
        h("b", { id: "count", role: "status", tabIndex: -1, "data-count": result && found.length },
          result ? counted(found.length, list.noun) + total : "Searching…"),
        inForce(list, address)),
      list.note?.(address),
      result && menus(list, result, address)),
    h("div", { class: "browse-list" },
      found.length > PAGE_SIZE && h("nav", { class: "pager", "aria-label": "Pages" },
        turn("previous", "Previous", page - 1),
        h("span", { id: "range", class: "muted" }, `${number(first + 1)}–${number(first + shown.length)}`),
        turn("next", "Next", page + 1)),
      shown.length > 0 && h("ul", { id: "list", class: "card" }, shown.map(row)),
      result && found.length === 0 && h("p", { class: "muted" }, `No ${list.noun} matches. Remove a filter or a word.`)),
    open !== undefined && h("article", { id: "detail", class: "card", key: address.open },
      h("a", { id: "close", href: href(closed) }, "← Back to the list"),
      h("h2", { tabIndex: -1 }, visible(list.heading(open))),
      list.detail(open, address)));
}
