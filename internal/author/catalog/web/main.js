// The catalog: a view of the suite's coverage, and the list of its cases.
import { h, visible } from "page/dom.js";
import { start } from "page/viewer.js";
import { caseKeys, caseView } from "./case.js";
import { axes, coverage } from "./coverage.js";
import { index } from "./data.js";
import { facets, kindOf } from "./facets.js";
import { search } from "./search.js";

/** @param {import("./data.js").Case} c */
function row(c) {
  const labels = [kindOf(c) !== "attack" && kindOf(c), c.intervention, c.constraint, c.status !== "pass" && `proof: ${c.status}`];
  return [visible(c.id), h("small", { class: "muted" }, visible(labels.filter(Boolean).join(" · ")))];
}

start({
  views: [{ id: "coverage", title: "Coverage", draw: coverage }],
  keys: { axis: (name) => axes.has(name) },
  list: {
    id: "cases",
    title: "Cases",
    noun: "case",
    searchHint: "Search labels, attacks and worlds",
    items: index.cases,
    key: (c) => c.id,
    facets,
    search,
    row,
    heading: (c) => c.id,
    detail: caseView,
    detailKeys: caseKeys,
  },
});
