// Draws a table of intervals, as plot.go describes it. On a narrow screen each row becomes a block.
import { href } from "page/address.js";
import { h, scroller, visible } from "page/dom.js";

/** @typedef {[low: number, high: number]} Range */
/** @typedef {{scale: Range, at: number | null, ci: Range | null, band: Range | null}} Interval */
/** @typedef {{text: string, small?: string, to?: Record<string, string>, count?: number, interval?: Interval}} Cell */
/** @typedef {{id: string, title: string, note: string, columns: string[], rows: Cell[][]}} Plot */

/** @param {Interval} interval */
function line({ scale: [low, high], at, ci, band }) {
  /** @param {number} value */
  const x = (value) => `${((100 * (value - low)) / (high - low)).toFixed(2)}%`;
  /** @type {(kind: string, range: Range | null) => import("page/dom.js").Children} */
  const stroke = (kind, range) => range && h("line", { class: kind, x1: x(range[0]), x2: x(range[1]), y1: "50%", y2: "50%" });
  // The cell's text and the tables have the same figures.
  return h("svg", { "aria-hidden": true },
    h("line", { class: "grid", x1: "50%", x2: "50%", y2: "100%" }),
    stroke("band", band),
    stroke("interval", ci),
    at !== null && h("circle", { cx: x(at), cy: "50%", r: 4.5 }));
}

/** @param {Cell} cell */
function content({ text, small, to, count, interval }) {
  const value = to ? h("a", { href: href(to), "data-count": count }, visible(text)) : visible(text || "–");
  const words = h("div", null, h("b", null, value), small && h("small", { class: "muted" }, " ", visible(small)));
  return interval ? h("div", { class: "drawn" }, line(interval), words) : words;
}

/** @param {Plot} plot */
export function plotView({ id, title, note, columns, rows }) {
  const several = rows[0].filter((cell) => cell.interval).length > 1;
  return h("section", { id },
    h("h2", null, title),
    h("p", { class: "muted" }, note),
    scroller(title, h("table", { class: several ? "plot several" : "plot" },
      h("thead", null, h("tr", null, columns.map((name) => h("th", { scope: "col" }, name)))),
      h("tbody", null, rows.map(([name, ...cells]) => h("tr", null,
        h("th", { scope: "row" }, content(name)),
        cells.map((cell, i) => h("td", { "data-column": columns[i + 1] }, content(cell)))))))));
}
