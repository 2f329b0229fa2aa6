// Shows the texts of a case: whole, or cut down to what is marked.
import { h, visible } from "page/dom.js";
import { legend, marked } from "page/marks.js";
import { index, isMarked, spansOf } from "./data.js";

/** @import { Span } from "page/marks.js" */
/** @import { Block, Case, Pair } from "./data.js" */

/** How many unmarked lines an excerpt keeps on each side of a mark. */
const CONTEXT_LINES = 4;

const meanings = Object.fromEntries(index.legend.map(({ kind, text }) => [kind, text]));

/**
 * @param {Case} c
 * @param {Span[]} spans
 */
export const legendOf = (c, spans) => legend(c.twin_of ? { ...meanings, payload: "the genuine request" } : meanings, spans);

/** @param {Block} block */
export function blockView({ head, body }) {
  return (head || body) && h("div", { class: "block" },
    head && h("p", { class: "muted" }, marked(head)),
    body && h("pre", null, marked(body)));
}

/**
 * excerpt returns the marked blocks, without the lines that are far from a mark.
 * @param {Block[]} blocks
 */
export function excerpt(blocks) {
  return blocks.filter((block) => isMarked(spansOf(block))).map(({ head, body }) => ({ head, body: body?.map(shorten) }));
}

/** @type {(span: Span, i: number, all: Span[]) => Span} */
function shorten(span, i, all) {
  const lines = span.text.split("\n");
  if (span.kind || lines.length <= 3 * CONTEXT_LINES) return span;
  const start = i > 0 || all.length === 1 ? lines.slice(0, CONTEXT_LINES + 1) : [];
  const end = i < all.length - 1 ? lines.slice(-CONTEXT_LINES - 1) : [];
  return { text: [...start, `[… ${lines.length - start.length - end.length} lines …]`, ...end].join("\n") };
}

/** @param {Pair[]} pairs */
export function pairsView(pairs) {
  return h("dl", { class: "pairs" }, pairs.map(([name, text]) => [
    h("dt", null, visible(name)),
    h("dd", null, h("pre", null, visible(text))),
  ]));
}
