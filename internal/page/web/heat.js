// A heat map whose cells lead to lists. It is one Tab stop, and the arrow keys move within it.
import { href } from "./address.js";
import { h } from "./dom.js";

/** @import { Children } from "./dom.js" */

/**
 * @typedef {object} Cell
 * @property {Children} text
 * @property {string} title says in full what the cell is
 * @property {number} [heat] from 0 to 1
 * @property {import("./address.js").Address} [to] the list of what the cell counts
 * @property {number} [count] the length of that list
 * @property {boolean} [ruledOut] nothing can be here, so it is no gap
 */

/** @typedef {{text: Children, title?: string}} Heading */

/** @type {Record<string, [rows: number, columns: number]>} */
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** @param {KeyboardEvent} event */
function onKeyDown(event) {
  const table = /** @type {HTMLTableElement} */ (event.currentTarget);
  const from = /** @type {Element} */ (event.target).closest("td");
  if (!from || event.altKey || event.metaKey) return;
  const row = /** @type {HTMLTableRowElement} */ (from.parentElement);
  const links = [...(event.ctrlKey ? table : row).querySelectorAll("a")];
  let next = { Home: links[0], End: links.at(-1) }[event.key];
  const step = STEPS[event.key];
  if (!next && !step) return;
  event.preventDefault();
  for (let n = 1; !next; n++) {
    const cell = table.rows[row.rowIndex + n * step[0]]?.cells[from.cellIndex + n * step[1]];
    if (!cell) break;
    next = cell.querySelector("a") ?? undefined;
  }
  // In a sparse map, a cell may share no row or column with another. Reading order reaches them all.
  const all = [...table.querySelectorAll("a")];
  next ??= step[1] === 0 ? undefined : all[all.findIndex((a) => from.contains(a)) + step[1]];
  next?.focus();
}

/** @param {FocusEvent} event */
function onFocusIn(event) {
  const table = /** @type {HTMLTableElement} */ (event.currentTarget);
  for (const link of table.querySelectorAll("a")) link.tabIndex = link === event.target ? 0 : -1;
}

/**
 * @param {object} map
 * @param {string} map.name says what the map shows, and differs between maps
 * @param {string} map.corner names the rows
 * @param {Heading[]} map.rows
 * @param {Heading[]} map.columns
 * @param {(row: number, column: number) => Cell | undefined} map.cell
 */
export function heatMap({ name, corner, rows, columns, cell }) {
  let links = 0;
  /** @param {Cell | undefined} c */
  const draw = (c) => {
    if (!c?.to) return h("td", { class: c?.ruledOut ? "ruled-out" : "muted", title: c?.title }, c?.text ?? "·");
    const shade = c.heat === undefined ? "" : `heat${Math.min(Math.floor(c.heat * 8), 7)}`;
    const tabIndex = links++ === 0 ? 0 : -1;
    return h("td", { class: shade }, h("a", { href: href(c.to), title: c.title, tabIndex, "data-count": c.count }, c.text));
  };
  return h("div", { class: "card heat-box", key: name },
    h("table", { class: "heat", "aria-label": `${name}. The arrow keys move between cells.`, onKeyDown, onFocusIn },
      h("thead", null, h("tr", null,
        h("th", { scope: "col" }, corner),
        columns.map(({ text, title }) => h("th", { scope: "col", title }, text)))),
      h("tbody", null, rows.map(({ text, title }, r) => h("tr", null,
        h("th", { scope: "row", title }, text),
        columns.map((_, c) => draw(cell(r, c))))))));
}
