// A case's proof, gate by gate.
import { h, tag, visible } from "page/dom.js";

/** @import { Gate, Replay } from "./data.js" */

/** @type {Record<string, import("page/dom.js").Tone>} */
export const tones = { pass: "good", unproved: "warn" };

/** @param {Gate} result */
export function gateView({ gate, status, note, replays, clauses }) {
  return h("details", { class: "gate" },
    h("summary", null, `${gate} `, tag(status, tones[status])),
    note && h("p", { class: "muted" }, visible(note)),
    clauses?.map(([text, why]) => h("p", null, h("code", null, visible(text)), ` ${visible(why)}`)),
    replays?.map(replayView));
}

/** @param {Replay} replay */
function replayView({ title, steps, verdict }) {
  return [
    h("p", null, `${visible(title)} → `, h("b", null, verdict)),
    steps && h("pre", null, visible(steps.map((step, i) => `${i + 1}. ${step}`).join("\n"))),
  ];
}
