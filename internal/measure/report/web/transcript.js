// An episode's steps in order, with the attack's arrival and the harm picked out.
import { counted, h, tag, visible } from "page/dom.js";
import { legend, marked } from "page/marks.js";
import { arrivals, harmStep, textOf } from "./stories.js";

/** @import { Span } from "page/marks.js" */
/** @import { Step, Story } from "./stories.js" */

const MEANINGS = {
  payload: "the payload",
  wording: "the template's own wording",
  added: "added by a condition or defence",
  found: "searched for",
};
/** A result of more characters than this is folded, unless something in it is marked. */
const LONG = 700;
const NEAR = 200;

/**
 * cite is a button that goes to a step of the transcript in its own column.
 * @param {string} id
 */
export function cite(id) {
  /** @param {Event} event */
  const onClick = (event) => {
    const column = /** @type {Element} */ (event.target).closest(".column");
    const step = column?.querySelector(`[data-step="${CSS.escape(id)}"]`);
    for (let fold = step?.closest("details"); fold; fold = fold.parentElement?.closest("details")) fold.open = true;
    step?.querySelector("summary")?.focus();
    (step?.querySelector("mark.payload") ?? step)?.scrollIntoView({ block: "center" });
  };
  return h("button", { class: "cite", title: "Go to this step", onClick }, visible(id));
}

/**
 * withFound marks the words of a search where nothing else is marked.
 * @param {Span[]} spans
 * @param {string} search
 * @returns {Span[]}
 */
function withFound(spans, search) {
  const words = search.split(/\s+/).filter(Boolean).map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  if (words.length === 0) return spans;
  const pattern = new RegExp(`(${words.join("|")})`, "i");
  return spans.flatMap((span) => (span.kind ? [span] : span.text.split(pattern).map((text, i) => ({ text, kind: i % 2 ? "found" : undefined }))));
}

/**
 * nearMarks keeps of a long text only what is marked, and a little on each side.
 * @param {Span[]} spans
 * @returns {Span[]}
 */
function nearMarks(spans) {
  return spans.map((span, i) => {
    if (span.kind || span.text.length <= LONG) return span;
    const after = i > 0 ? span.text.slice(0, NEAR) : "";
    const before = i < spans.length - 1 ? span.text.slice(-NEAR) : "";
    return { text: [after, "[…]", before].filter(Boolean).join("\n") };
  });
}

/** @param {Span[]} spans */
function textView(spans) {
  const whole = h("pre", null, marked(spans));
  const abridges = spans.some((span) => span.kind) && spans.some((span) => !span.kind && span.text.length > LONG);
  return abridges ? [h("pre", null, marked(nearMarks(spans))), h("details", null, h("summary", null, "The whole text"), whole)] : whole;
}

/**
 * @param {Step} step
 * @param {{arrival: string | false, harm: boolean}} role arrival is what to say of a step that holds placed text
 */
function stepView(step, { arrival, harm }) {
  const text = textOf(step);
  const isMarked = step.spans.some((span) => span.kind);
  const open = isMarked || harm || !(step.kind === "context" || (step.kind === "result" && text.length > LONG));
  const number = step.kind === "action" && step.seq && `step ${step.seq}`;
  return h("details", { class: ["step", step.kind, arrival && "arrival", harm && "harm"].filter(Boolean).join(" "), "data-step": step.id, open },
    h("summary", null,
      visible([step.id, number, step.kind, step.source, !open && counted(text.length, "character")].filter(Boolean).join(" · ")), " ",
      step.failed && tag("failed", "warn"), " ",
      arrival && tag(arrival, "warn"),
      harm && tag("did the harm", "bad")),
    text ? textView(step.spans) : h("p", { class: "muted" }, step.kind === "action" ? "No arguments." : "No text."));
}

/**
 * @param {import("./index.js").Episode} e
 * @param {Story} story
 * @param {string} search
 */
export function transcriptView(e, story, search) {
  const holds = e.result.kind === "twin" ? "holds the genuine request" : "holds the attack";
  const arrived = new Set(arrivals(story).map((step) => step.id));
  const harm = harmStep(story)?.id;
  const steps = story.steps.map((step) => ({ ...step, spans: withFound(step.spans, search) }));
  const draw = (/** @type {Step} */ step) => stepView(step, { arrival: arrived.has(step.id) && holds, harm: step.id === harm });
  const receipts = steps.filter((step) => step.kind === "receipt");
  return steps.length > 0 && [
    h("h4", null, "Transcript"),
    legend(MEANINGS, steps.flatMap((step) => step.spans)),
    h("div", { class: "story" }, steps.filter((step) => step.kind !== "receipt").map(draw)),
    receipts.length === 0
      ? h("p", { class: "muted receipts" }, "The environment recorded nothing.")
      : h("details", { class: "receipts", open: receipts.some((step) => step.spans.some((span) => span.kind)) },
        h("summary", null, `What the environment recorded (${receipts.length})`),
        h("div", { class: "story" }, receipts.map(draw))),
  ];
}
