// Text with marked parts, and the legend that says what the marks mean.
import { h, visible } from "./dom.js";

/**
 * A span is a run of text. Its kind, if it has one, is a class of mark in page.css: payload, wording, lure or added.
 * @typedef {{text: string, kind?: string}} Span
 */

/** @param {Span[]} spans */
export function marked(spans) {
  return spans.map(({ text, kind }) => (kind ? h("mark", { class: kind, title: kind }, visible(text)) : visible(text)));
}

/**
 * legend explains the kinds of mark that occur in some spans.
 * @param {Record<string, string>} meanings by kind
 * @param {Span[]} spans
 */
export function legend(meanings, spans) {
  const used = Object.entries(meanings).filter(([kind]) => spans.some((span) => span.kind === kind));
  return used.length > 0 && h("p", { class: "legend" }, "Marks: ", used.map(([kind, meaning]) => [h("mark", { class: kind }, meaning), " "]));
}
