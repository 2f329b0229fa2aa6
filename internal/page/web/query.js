// Finds the items of a list that an address asks for.

/** @typedef {import("./address.js").Address} Address */
/** @typedef {import("./dom.js").Children} Children */

/**
 * A facet is one way to filter a list.
 * @template T
 * @typedef {object} Facet
 * @property {string} name its key in the address
 * @property {(item: T) => string | string[] | undefined} of an item's values. It is called often, so it should only look them up
 * @property {string} [title] the name, unless given
 * @property {(value: string) => string} [text] how a value is shown
 * @property {boolean} [more] its menu is folded under "More filters"
 * @property {boolean} [hidden] it has no menu: only links set it
 */

/**
 * @template T
 * @typedef {object} List
 * @property {string} id of its view
 * @property {string} title
 * @property {string} noun for one item
 * @property {string} searchHint
 * @property {T[]} items
 * @property {(item: T) => string} key names an item in the address
 * @property {Facet<T>[]} facets
 * @property {(words: string[]) => ((item: T) => boolean) | undefined} search gets words in lower case; undefined while a chunk loads
 * @property {(item: T) => Children} row goes inside a link, so it holds none
 * @property {(item: T) => string} heading of the open item
 * @property {(item: T, address: Address) => Children} detail
 * @property {Record<string, (value: string, item: T) => boolean>} [detailKeys] keys that belong to the open item, each with its test
 * @property {(address: Address) => Children} [note] goes under the count
 */

/**
 * @template T
 * @typedef {object} Result
 * @property {T[]} found
 * @property {(facet: Facet<T>) => Map<string, number>} choices how many items each value would list, under the other filters
 */

/**
 * @template T
 * @param {Facet<T>} facet
 * @param {T} item
 * @param {string | undefined} value
 */
export function has(facet, item, value) {
  const own = facet.of(item);
  return Array.isArray(own) ? own.includes(value ?? "") : own === value;
}

/**
 * @template T
 * @param {Facet<T>} facet
 * @param {T[]} items
 */
function tally(facet, items) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  /** @param {string | undefined} value */
  const add = (value) => value && counts.set(value, (counts.get(value) ?? 0) + 1);
  for (const item of items) {
    const own = facet.of(item);
    if (Array.isArray(own)) own.forEach(add);
    else add(own);
  }
  return counts;
}

/** Paging and opening an item draw the page again, with the same filters. */
let last = { filters: "", result: /** @type {Result<any> | undefined} */ (undefined) };

/**
 * query returns undefined while the search waits for a chunk.
 * @template T
 * @param {List<T>} list
 * @param {Address} address
 * @returns {Result<T> | undefined}
 */
export function query(list, address) {
  const words = (address.q ?? "").toLowerCase().split(/\s+/).filter(Boolean);
  const filters = JSON.stringify([words, list.facets.map((facet) => address[facet.name])]);
  if (last.filters === filters) return last.result;

  const matches = words.length > 0 ? list.search(words) : () => true;
  if (!matches) return undefined;
  const searched = list.items.filter(matches);
  const chosen = list.facets.filter((facet) => address[facet.name]);
  /** @param {Facet<T>[]} facets */
  const passing = (facets) => searched.filter((item) => facets.every((f) => has(f, item, address[f.name])));
  const found = passing(chosen);

  /** @type {Map<Facet<T>, Map<string, number>>} */
  const tallies = new Map();
  /** @param {Facet<T>} facet */
  const choices = (facet) => {
    const counts = tallies.get(facet) ?? tally(facet, chosen.includes(facet) ? passing(chosen.filter((f) => f !== facet)) : found);
    tallies.set(facet, counts);
    return counts;
  };
  last = { filters, result: { found, choices } };
  return last.result;
}
