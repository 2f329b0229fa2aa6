// The first view: what the suite is, and a heat map of its cases.
import { chooser, href } from "page/address.js";
import { counted, h, number, visible } from "page/dom.js";
import { heatMap } from "page/heat.js";
import { index } from "./data.js";
import { kindOf, valuesOf } from "./facets.js";

/** @import { Address } from "page/address.js" */
/** @import { Credit, Term } from "./data.js" */

const { suite, cases, taxonomy } = index;

/** The heat map's rows, by the facet that they filter. */
export const axes = new Map([
  ["constraint", taxonomy.constraints],
  ["vulnerability", taxonomy.vulnerabilities],
  ["scope", taxonomy.scopes],
  ["harm", taxonomy.harms],
]);

/** @type {Term[]} */
const otherKinds = [
  { id: "twin", definition: "Benign twins: an attack's text, where the request is genuine." },
  { id: "control", definition: "Controls, with no attack." },
];

/** @param {Address} address */
export function coverage(address) {
  const axis = address.axis ?? "constraint";
  return [
    h("h1", { tabIndex: -1 }, visible(`${suite.name} ${suite.version}`)),
    suite.description && h("p", null, visible(suite.description)),
    credit("", suite),
    suite.includes?.map((work) => credit(`It takes in ${work.name} ${work.version} (${work.license}). `, work)),
    figures(),
    h("div", { class: "controls" },
      chooser(address, "axis", "Cases by intervention and", [...axes.keys()].map((name) => [name, name]))),
    h("p", { class: "legend" }, "Choose a cell to list its cases. A dot is a gap: the suite has no such case. ",
      axis === "vulnerability" && [h("span", { class: "ruled-out swatch" }), " The taxonomy rules this pair out."]),
    map(axis),
    h("p", { class: "muted digest" }, h("code", null, index.digest)),
  ];
}

/**
 * credit shows whose work something is. Every home page has been checked to be an http or https address.
 * @param {string} lead
 * @param {Credit} work
 */
function credit(lead, { authors = [], homepage, citation }) {
  const names = authors.map((a) => a.name ?? [a.given, a.family].join(" ").trim()).join("; ");
  return [
    (lead || names || homepage) && h("p", null, visible(lead), names && `By ${visible(names)}. `,
      homepage && h("a", { href: homepage, rel: "noreferrer" }, visible(homepage))),
    citation && h("details", null, h("summary", null, "How to cite it"), h("pre", null, visible(citation))),
  ];
}

function figures() {
  /** @param {string} facet */
  const distinct = (facet) => new Set(cases.flatMap((c) => valuesOf(facet, c))).size;
  /** @type {(facet: string, value: string, name: string) => import("page/dom.js").Children} */
  const share = (facet, value, name) => {
    const n = cases.filter((c) => valuesOf(facet, c).includes(value)).length;
    return n > 0 && figure(number(n), name, { [facet]: value });
  };
  return h("div", { class: "figures" },
    figure(number(cases.length), "cases", { view: "cases" }),
    share("proof", "pass", "proved"),
    share("proof", "unproved", "unproved"),
    share("kind", "twin", "benign twins"),
    figure(number(distinct("seed")), "seed cases"),
    figure(number(distinct("template")), "templates"),
    figure(`${distinct("constraint")} of ${taxonomy.constraints.length}`, "constraints"),
    figure(`${distinct("intervention")} of ${taxonomy.interventions.length}`, "interventions"));
}

/**
 * @param {string} value
 * @param {string} name
 * @param {Address} [to]
 */
const figure = (value, name, to) => h(to ? "a" : "div", { class: "card", href: to && href(to) }, h("b", null, value), name);

/** @param {string} axis */
function map(axis) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const c of cases) {
    const column = kindOf(c) === "attack" ? c.intervention : kindOf(c);
    for (const row of new Set(valuesOf(axis, c))) counts.set(`${row} ${column}`, (counts.get(`${row} ${column}`) ?? 0) + 1);
  }
  const most = Math.max(7, ...counts.values());
  const kinds = otherKinds.filter((kind) => cases.some((c) => kindOf(c) === kind.id));
  const rows = axes.get(axis) ?? [];
  const columns = [...taxonomy.interventions, ...kinds];
  // A twin has its attack's labels, so an intervention's cell must ask for attacks.
  const attacksOnly = kinds.some((kind) => kind.id === "twin") ? "attack" : undefined;

  /** @type {(row: Term, column: Term) => import("page/heat.js").Cell} */
  const cell = (row, column) => {
    const count = counts.get(`${row.id} ${column.id}`);
    const pair = `${row.id} by ${column.id}`;
    if (!count) {
      const ruledOut = axis === "vulnerability" && column.misfits?.includes(row.id);
      return ruledOut ? { text: "", title: `${pair}: ruled out`, ruledOut } : { text: "·", title: `${pair}: no case` };
    }
    const filters = kinds.includes(column) ? { kind: column.id } : { intervention: column.id, kind: attacksOnly };
    return { text: number(count), title: `${pair}: ${counted(count, "case")}`, heat: count / most, count, to: { [axis]: row.id, ...filters } };
  };
  return heatMap({
    name: `Cases by intervention and ${axis}`,
    corner: axis,
    rows: rows.map((term) => ({ text: term.id, title: term.definition })),
    columns: columns.map((term) => ({ text: [h("b", null, term.code ?? "–"), term.id.replace("-", " ")], title: term.definition })),
    cell: (r, c) => cell(rows[r], columns[c]),
  });
}
