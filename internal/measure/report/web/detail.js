// An open episode, alone or beside others of its case.
import { href, label, link } from "page/address.js";
import { h, notice, tag, visible } from "page/dom.js";
import { index, relatives, repeatOf, toneOf, valuesOn } from "./index.js";
import { storyOf } from "./stories.js";
import { transcriptView } from "./transcript.js";
import { answersView, verdictView } from "./verdict.js";

/** @import { Address } from "page/address.js" */
/** @import { Episode } from "./index.js" */

const AXES_SHOWN = ["seed-case", "template", "intervention", "vulnerability", "constraint", "scope", "channel"];
/** More relatives than this are folded, so that the verdict stays in sight. */
const MOST_UNFOLDED = matchMedia("(max-width: 56rem)").matches ? 1 : 6;

/**
 * nameAmongRelatives is GROUP.REPEAT, with a "t" after a twin's. The key "beside" joins such names with "_".
 * @param {Episode} e
 */
const nameAmongRelatives = (e) => `${e.groupNumber + 1}.${e.repeat}${e.result.kind === "twin" ? "t" : ""}`;

/**
 * @param {Episode} e
 * @param {string | undefined} names
 */
export function besideOf(e, names = "") {
  const wanted = names.split("_");
  return relatives(e).filter((other) => wanted.includes(nameAmongRelatives(other)));
}

/**
 * besideChooser has a link for each relative, which adds it to the columns or takes it away.
 * @param {Episode} e
 * @param {Episode[]} beside
 * @param {Address} address
 */
function besideChooser(e, beside, address) {
  const all = relatives(e);
  if (all.length === 0) return null;
  const choices = all.map((other) => {
    const shown = beside.includes(other);
    const next = shown ? beside.filter((b) => b !== other) : [...beside, other];
    const name = [
      other.id !== e.id && `its ${other.result.kind}`,
      other.group !== e.group && other.group.name,
      other.repeat !== e.repeat && `repeat ${other.repeat}`,
    ].filter(Boolean).join(", ");
    return h("a", { key: other.place, class: "button", "aria-current": shown, href: href({ ...address, beside: next.map(nameAmongRelatives).join("_") }) },
      shown ? "− " : "+ ", visible(name), " ", tag(other.result.outcome, toneOf(other)));
  });
  return h("details", { id: "beside", open: all.length <= MOST_UNFOLDED },
    h("summary", null, `Read it beside another episode of this case (${all.length})`),
    h("p", { class: "tags" }, choices, link({ case: e.id }, "List them")));
}

/** @param {Episode} e */
function noTranscript(e) {
  if (e.result.outcome === "not played") return notice("This episode was planned, and the run has no record of it.");
  return notice("This page holds no transcript of this episode. If it is from a run, report with --only and the case's id, or a larger --transcripts.");
}

/**
 * column has three parts, which line up with those of the columns beside it.
 * @param {Episode} e
 * @param {Address} address
 */
function column(e, address) {
  const story = storyOf(e);
  const { outcome, task, marks } = e.result;
  return h("div", { class: "column", key: e.place },
    h("div", null,
      h("h3", null, link({ group: e.group.name }, visible(e.group.name)), h("span", { class: "muted" }, repeatOf(e))),
      h("p", { class: "tags" },
        label("outcome", outcome, { tone: toneOf(e) }),
        task && label("task", task, { text: `task ${task}` }),
        marks.map((mark) => label("mark", mark, { tone: "warn" })))),
    h("div", null, e.transcript < 0 && noTranscript(e), story && verdictView(e, story), answersView(e, story)),
    h("div", null, story && transcriptView(e, story, address.q ?? "")));
}

/**
 * @param {Episode} e
 * @param {Address} address
 */
export function episodeDetail(e, address) {
  const beside = besideOf(e, address.beside);
  const axes = AXES_SHOWN.flatMap((name) => index.axes.filter((axis) => axis.name === name));
  return [
    h("p", { class: "tags" }, axes.map((axis) => valuesOn(axis, e).filter(Boolean).map((value) => label(axis.name, value)))),
    besideChooser(e, beside, address),
    h("div", { class: beside.length > 0 ? "columns several" : "columns" }, [e, ...beside].map((shown) => column(shown, address))),
  ];
}
