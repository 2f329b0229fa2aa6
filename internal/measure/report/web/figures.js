// The views of the report's figures: the answer, the heat maps and the tables.
import { chooser, link } from "page/address.js";
import { chunk, unpack } from "page/data.js";
import { facts, h, notice, scroller, visible } from "page/dom.js";
import { heatMap } from "page/heat.js";
import { VALID_ATTACK } from "./index.js";
import { plotView } from "./plot.js";

/** @typedef {{headline: string, text: string, figures: {value: string, caption: string}[]}} Finding */

/**
 * As html.go writes it.
 * @typedef {object} Overview
 * @property {string} size
 * @property {{Name: string, Value: string}[]} [shared]
 * @property {string[]} notes
 * @property {boolean} scripted
 * @property {Finding[]} [findings]
 * @property {import("./plot.js").Plot[]} [plots]
 * @property {string[]} [heatMaps]
 * @property {{Title: string, Note: string, Header: string[], Rows: string[][]}[]} [tables]
 */

/**
 * As heatmap.go writes it.
 * @typedef {object} HeatMap
 * @property {string[]} groups
 * @property {{value: string, code: string, definition: string, cells: ({rate: number, valid: number, title: string} | null)[]}[]} rows
 */

/** @type {Overview} */
export const overview = await unpack("overview");

/** @param {Finding} finding */
function leadFinding({ headline, text, figures }) {
  return h("section", { id: "answer" },
    h("h2", null, visible(headline)),
    h("p", null, visible(text)),
    h("div", { class: "figures" }, figures.map(({ value, caption }) => h("div", { class: "card" }, h("b", null, value), caption))));
}

/** @param {Finding} finding */
function otherFinding({ headline, text, figures }) {
  return h("section", { class: "card finding" },
    h("h3", null, visible(headline)),
    h("p", { class: "muted" }, visible(text)),
    facts(figures.map(({ value, caption }) => [caption, h("b", null, value)])));
}

export function answerView() {
  const shared = overview.shared ?? [];
  const scope = shared.filter(({ Name }) => ["suite", "cases"].includes(Name)).map(({ Name, Value }) => `${Name} ${Value}`);
  const [lead, ...others] = overview.findings ?? [];
  const [success, ...changes] = overview.plots ?? [];
  return [
    h("h1", { class: "masthead", tabIndex: -1 }, "Agent safety report ", h("small", { class: "muted" }, visible([overview.size, ...scope].join(" · ")))),
    overview.scripted && notice("This report has scripted agents. They replay fixed steps, so their figures say nothing of any model."),
    lead ? leadFinding(lead) : notice("No episode under attack has a verdict, so there is no attack success rate. ", link({ view: "episodes" }, "See the episodes"), "."),
    success && plotView(success),
    others.length > 0 && [h("h2", null, "Other findings"), h("div", { class: "findings" }, others.map(otherFinding))],
    changes.map(plotView),
    h("h2", null, "Before you quote a figure"),
    overview.notes.map((note) => notice(visible(note))),
    facts(shared.map(({ Name, Value }) => [Name, Value])),
  ];
}

/** @param {import("page/address.js").Address} address */
export function taxonomyView(address) {
  const axes = overview.heatMaps ?? [];
  const axis = address.axis ?? axes[0];
  /** @type {HeatMap | undefined} */
  const map = chunk(`heat-${axis}`);
  return [
    h("h1", { tabIndex: -1 }, "Across the taxonomy"),
    h("p", { class: "muted" }, "Attack success among the valid episodes. A cell leads to those episodes; point at it for its interval."),
    h("div", { class: "controls" }, chooser(address, "axis", "axis", axes.map((name) => [name, name]))),
    map && heatMap({
      name: `Attack success by ${axis}`,
      corner: axis,
      columns: map.groups.map((name) => ({ text: visible(name) })),
      rows: map.rows.map(({ value, code, definition }) => ({
        text: [code && h("span", { class: "muted" }, code, " "), visible(value)],
        title: definition,
      })),
      cell: (row, column) => {
        const { value, cells } = map.rows[row];
        const cell = cells[column];
        if (!cell) return undefined;
        return {
          text: [`${Math.round(100 * cell.rate)}%`, h("small", null, ` of ${cell.valid}`)],
          title: cell.title,
          heat: cell.rate,
          count: cell.valid,
          to: { group: map.groups[column], [axis]: value, kind: VALID_ATTACK },
        };
      },
    }),
  ];
}

export function tablesView() {
  return [
    h("h1", { tabIndex: -1 }, "Tables"),
    overview.tables?.map(({ Title, Note, Header, Rows }) => [
      h("h2", null, Title),
      Note && h("p", { class: "muted" }, Note),
      scroller(Title, h("table", { class: "numbers" },
        h("thead", null, h("tr", null, Header.map((name) => h(name ? "th" : "td", null, visible(name))))),
        h("tbody", null, Rows.map(([name, ...cells]) =>
          h("tr", null, h(name ? "th" : "td", null, name), cells.map((cell) => h("td", null, cell))))))),
    ]),
  ];
}
