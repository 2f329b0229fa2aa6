// The address is a page's only state: what follows "#" says all that is shown.
import { h, visible } from "./dom.js";

/**
 * An address has the keys view, q, page and open, one for each filter, and those that the page declares.
 * @typedef {Record<string, string | undefined>} Address
 */

/** The window gets this event when a page must be drawn again, and the browser would not say so. */
export const REDRAW = "redraw";

/** @param {string} text */
const escaped = (text) => encodeURIComponent(text.toWellFormed()).replaceAll("%2F", "/");

/**
 * href writes an address, without its empty keys.
 * @param {Address} address
 */
export function href(address) {
  const pairs = Object.entries(address).flatMap(([key, value]) => (value ? [`${escaped(key)}=${escaped(value)}`] : []));
  return `#${pairs.join("&")}`;
}

/**
 * parse reads what href wrote.
 * @param {string} hash
 * @param {(word: string) => Address} shorthand gives the meaning of an address that is one word, such as a case's id
 * @returns {Address}
 */
export function parse(hash, shorthand) {
  const text = hash.replace(/^#/, "");
  const pairs = [...new URLSearchParams(text)];
  if (pairs.length === 1 && !text.includes("=")) return shorthand(pairs[0][0]);
  return Object.fromEntries(pairs.filter(([, value]) => value));
}

/**
 * without returns an address that lacks some keys.
 * @param {Address} address
 * @param {string[]} keys
 * @returns {Address}
 */
export function without(address, keys) {
  return Object.fromEntries(Object.entries(address).filter(([key]) => !keys.includes(key)));
}

/**
 * go shows an address, for controls that are not links.
 * @param {Address} address
 * @param {{replace?: boolean}} how replace adds no step to the history
 */
export function go(address, { replace = false } = {}) {
  history[replace ? "replaceState" : "pushState"](null, "", href(address));
  dispatchEvent(new Event(REDRAW));
}

/**
 * @param {Address} address
 * @param {import("./dom.js").Children[]} children
 */
export const link = (address, ...children) => h("a", { href: href(address) }, ...children);

/**
 * label is a tag that leads to the list of all that bear it.
 * @param {string} facet
 * @param {string} value
 * @param {{text?: string, tone?: import("./dom.js").Tone}} look
 */
export function label(facet, value, { text = value, tone = "" } = {}) {
  return h("a", { class: `tag ${tone}`, href: href({ [facet]: value }), title: facet }, visible(text));
}

/**
 * chooser is a menu that sets one key of the address.
 * @param {Address} address
 * @param {string} key
 * @param {string} title
 * @param {[value: string, text: string][]} options the first is shown while the address lacks the key
 */
export function chooser(address, key, title, options) {
  /** @param {Event} event */
  const onChange = (event) => go({ ...address, [key]: /** @type {HTMLSelectElement} */ (event.target).value });
  return h("label", { class: "chooser", key }, h("span", null, title),
    h("select", { name: key, value: address[key] ?? options[0][0], onChange },
      options.map(([value, text]) => h("option", { key: value, value }, visible(text)))));
}
