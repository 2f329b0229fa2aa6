// Elements, and the small parts that every view is made of.

/** @typedef {import("preact").ComponentChildren} Children */

/** h describes an element. Strings among its children become text, never markup. */
export const h = preact.h;
export const render = preact.render;

/**
 * visible spells out the characters that would hide or reorder text. Pass all text of a case or an agent through it.
 * @param {string} text
 */
export function visible(text) {
  return text.replace(/(?![\n\t])[\p{Cc}\p{Cf}]/gu, (c) => `\\u{${c.codePointAt(0)?.toString(16)}}`);
}

const numbers = new Intl.NumberFormat("en");

/** @param {number} n */
export const number = (n) => numbers.format(n);

/**
 * @param {number} n
 * @param {string} noun in the singular
 */
export const counted = (n, noun) => `${number(n)} ${noun}${n === 1 ? "" : "s"}`;

/** @typedef {"" | "good" | "bad" | "warn"} Tone */

/**
 * @param {string} text
 * @param {Tone} tone
 */
export const tag = (text, tone = "") => h("span", { class: `tag ${tone}` }, visible(text));

/** @param {Children[]} children */
export const notice = (...children) => h("p", { class: "notice" }, ...children);

/**
 * scroller is a box for what may be too wide or long. The keyboard can scroll it.
 * @param {string} name for screen readers
 * @param {Children[]} children
 */
export function scroller(name, ...children) {
  return h("div", { class: "card long", tabIndex: 0, role: "group", "aria-label": name }, ...children);
}

/**
 * facts lists names with their values, and leaves out those that have none.
 * @param {[string, Children][]} pairs
 */
export function facts(pairs) {
  const known = pairs.filter(([, value]) => value);
  return h("dl", { class: "facts" }, known.map(([name, value]) =>
    h("div", null, h("dt", null, name), h("dd", null, typeof value === "string" ? visible(value) : value))));
}
