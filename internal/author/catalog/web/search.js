// Finds the cases that hold some words: in their labels, their attack, what the agent is told, or their world.
import { chunk } from "page/data.js";
import { index, textOf, wholeStock } from "./data.js";
import { facets } from "./facets.js";

/** @import { Case, Entry } from "./data.js" */

/**
 * searchText is all of an entry's text, in lower case.
 * @param {Entry} entry
 */
export function searchText({ key, blocks }) {
  return [key, ...blocks.flatMap(({ head, body }) => [textOf(head), textOf(body)])].join("\n").toLowerCase();
}

/** @typedef {{goals: string[], worlds: number[][], entries: string[], cases: Map<Case, string>}} Texts */

/** @type {Texts | undefined} */
let texts;

/** @returns {Texts | undefined} */
function unpackTexts() {
  /** @type {{goals: string[], cases: string[], worlds: number[][]} | undefined} */
  const stored = chunk("texts");
  const stock = wholeStock();
  if (!stored || !stock) return undefined;
  /** @type {(c: Case, i: number) => [Case, string]} */
  const ownText = (c, i) => [c, [c.id, c.written_by, ...facets.map((facet) => facet.of(c)), stored.cases[i]].join("\n").toLowerCase()];
  return {
    goals: stored.goals.map((text) => text.toLowerCase()),
    worlds: stored.worlds,
    entries: stock.map(searchText),
    cases: new Map(index.cases.map(ownText)),
  };
}

/** @type {import("page/query.js").List<Case>["search"]} */
export function search(words) {
  texts ??= unpackTexts();
  if (!texts) return undefined;
  const { goals, worlds, entries, cases } = texts;
  // Each entry and each goal is searched once, however many cases share it.
  const tests = words.map((word) => {
    const inEntry = entries.map((text) => text.includes(word));
    const inGoal = goals.map((text, g) => text.includes(word) || worlds[g].some((n) => inEntry[n]));
    return (/** @type {Case} */ c) => inGoal[c.chunk] || cases.get(c)?.includes(word);
  });
  return (c) => tests.every((holds) => holds(c));
}
