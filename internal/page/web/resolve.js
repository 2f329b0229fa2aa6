// Checks an address against a page, and keeps the part of it that can be shown.
import { without } from "./address.js";
import { PAGE_SIZE, itemKeys } from "./list.js";
import { has, query } from "./query.js";

/** @import { Address } from "./address.js" */
/** @import { Page } from "./viewer.js" */

/**
 * @template T
 * @typedef {object} Resolved
 * @property {Address} address what can be shown. It always names its view
 * @property {string[]} problems what cannot
 * @property {T} [open]
 * @property {boolean} excluded the address opens an item that its list leaves out
 */

/**
 * @template T
 * @param {Page<T>} page
 * @param {Address} asked
 * @returns {Resolved<T>}
 */
export function resolve({ list, views, keys = {} }, asked) {
  const open = asked.open ? list.items.find((item) => list.key(item) === asked.open) : undefined;
  /** @type {Map<string, (value: string) => boolean>} */
  const listTests = new Map();
  listTests.set("q", () => true);
  listTests.set("page", (value) => /^[1-9]\d*$/.test(value));
  listTests.set("open", () => open !== undefined);
  for (const facet of list.facets) {
    listTests.set(facet.name, (value) => list.items.some((item) => has(facet, item, value)));
  }
  for (const [key, test] of Object.entries(list.detailKeys ?? {})) {
    listTests.set(key, (value) => open !== undefined && test(value, open));
  }
  const tests = new Map([...listTests, ...Object.entries(keys)]);
  tests.set("view", (value) => [list, ...views].some((view) => view.id === value));

  const problems = [];
  /** @type {Address} */
  let address = {};
  for (const [key, value = ""] of Object.entries(asked)) {
    const test = tests.get(key);
    if (!test) problems.push(`"${key}" means nothing here`);
    else if (!test(value)) problems.push(`there is no ${key === "open" ? list.noun : key} "${value}"`);
    else address[key] = value;
  }
  const asksForList = Object.keys(asked).some((key) => listTests.has(key));
  address = { view: asksForList ? list.id : views[0].id, ...address };
  if (address.view !== list.id) return { address, problems, excluded: false };

  const found = query(list, address)?.found;
  if (found && address.page && (Number(address.page) - 1) * PAGE_SIZE >= Math.max(found.length, 1)) {
    problems.push(`the list has no page ${address.page}`);
    address = without(address, ["page"]);
  }
  if (found && open !== undefined && !found.includes(open)) {
    return { address: without(address, itemKeys(list)), problems, excluded: true };
  }
  return { address, problems, open, excluded: false };
}
