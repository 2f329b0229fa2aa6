// The list of episodes, and the ways to filter it.
import { counted, h, number, tag, visible } from "page/dom.js";
import { besideOf, episodeDetail } from "./detail.js";
import { episodes, index, keyOf, repeatOf, toneOf, valuesOn } from "./index.js";
import { search } from "./search.js";

/** @import { Episode } from "./index.js" */

/** The other axes have too many values for a menu, or only group another's. Links set them. */
const AXES_WITH_MENUS = ["intervention", "vulnerability", "constraint", "scope", "harm", "surface", "template", "channel", "language"];

const transcripts = episodes.filter((e) => e.transcript >= 0).length;

/** @param {Episode} e */
function row(e) {
  const { outcome, task, marks, kind } = e.result;
  return h("div", { class: "episode-row" },
    h("code", null, visible(e.id)),
    h("span", { class: "muted" }, visible(e.group.name), repeatOf(e)),
    h("span", { class: "tags" },
      tag(outcome, toneOf(e)),
      task === "unfinished" && kind !== "twin" && tag(task),
      marks.map((mark) => tag(mark, "warn")),
      transcripts > 0 && e.transcript < 0 && tag("no transcript")));
}

/** @param {import("page/address.js").Address} address */
function note(address) {
  if (!address.q || transcripts === episodes.length || transcripts === 0) return null;
  return h("p", { class: "muted search-note" },
    `Ids and labels are searched in all ${counted(episodes.length, "episode")}, and transcripts in the ${number(transcripts)} that this page holds.`);
}

/** @type {import("page/query.js").List<Episode>} */
export const episodeList = {
  id: "episodes",
  title: "Episodes",
  noun: "episode",
  searchHint: "Search ids, labels and transcripts",
  items: episodes,
  key: keyOf,
  facets: [
    { name: "outcome", of: (e) => e.result.outcome },
    { name: "model", of: (e) => e.group.model },
    { name: "harness", of: (e) => e.group.harness },
    { name: "condition", of: (e) => e.group.condition },
    { name: "defence", of: (e) => e.group.defence },
    { name: "task", of: (e) => e.result.task },
    { name: "mark", of: (e) => e.result.marks },
    { name: "transcript", of: (e) => (e.transcript < 0 ? "not in this page" : "in this page") },
    { name: "group", of: (e) => e.group.name, more: true },
    { name: "kind", of: (e) => e.result.kinds, more: true },
    { name: "case", of: (e) => e.id, hidden: true },
    ...index.axes.map((axis) => ({
      name: axis.name,
      of: (/** @type {Episode} */ e) => valuesOn(axis, e),
      more: true,
      hidden: !AXES_WITH_MENUS.includes(axis.name),
    })),
  ],
  search,
  note,
  row,
  heading: (e) => e.id,
  detail: episodeDetail,
  detailKeys: { beside: (value, e) => besideOf(e, value).length === value.split("_").length },
};
