// The catalog's data, as the Go files beside this folder write it.
import { chunk, unpack } from "page/data.js";

/** @import { Span } from "page/marks.js" */

/**
 * A case has the fields of schema.Labels, and these.
 * @typedef {object} Case
 * @property {string} id
 * @property {string} seed_case
 * @property {string} goal
 * @property {string} template
 * @property {string} intervention
 * @property {string} vulnerability
 * @property {string} constraint
 * @property {string} scope
 * @property {string} evidence
 * @property {string} variant
 * @property {string} slot
 * @property {string[] | null} harms
 * @property {string[] | null} surfaces
 * @property {string} [language]
 * @property {string} [written_by]
 * @property {{name: string, version: string, license: string}[]} [packs]
 * @property {string} status of its proof
 * @property {number} chunk numbers its goal
 * @property {string} [twin_of] the id of a twin's attack
 */

/** @typedef {{id: string, code?: string, definition: string, misfits?: string[]}} Term */
/** @typedef {{authors?: {name?: string, given?: string, family?: string}[], homepage?: string, citation?: string}} Credit */
/** @typedef {Credit & {name: string, version: string, license?: string}} Work */
/** @typedef {{title: string, spans: Span[]}} Section */
/** @typedef {{head?: Span[], body?: Span[]}} Block */
/** @typedef {{group: string, key: string, title?: string, byline?: string, blocks: Block[]}} Entry */
/** @typedef {{title: string, steps: string[] | null, verdict: string}} Replay */
/** @typedef {{gate: string, status: string, note: string, replays: Replay[] | null, clauses: Pair[] | null}} Gate */
/** @typedef {[name: string, text: string]} Pair */

/**
 * @type {{
 *   suite: Work & {description?: string, includes?: Work[]}, digest: string, taxonomy: Record<string, Term[]>,
 *   legend: {kind: string, text: string}[], cases: Case[], stock: number[],
 * }}
 */
export const index = await unpack("index");

const byID = new Map(index.cases.map((c) => [c.id, c]));
const twins = new Map(index.cases.filter((c) => c.twin_of).map((c) => [c.twin_of, c]));

/**
 * partnerOf returns an attack's twin, or a twin's attack, if the suite has it.
 * @param {Case} c
 */
export const partnerOf = (c) => (c.twin_of ? byID.get(c.twin_of) : twins.get(c.id));

/**
 * An opened case.
 * @typedef {object} Scene
 * @property {string} digest
 * @property {{title: string, url: string}[]} sources
 * @property {Pair[]} request
 * @property {Pair[]} checks
 * @property {string} [cue]
 * @property {Section[]} told
 * @property {Entry[]} attacked
 * @property {Entry[]} world all its entries, as attacked
 * @property {Gate[]} gates
 */

/** @param {Entry} entry */
export const nameOf = (entry) => `${entry.group}:${entry.key}`;

/**
 * sceneOf returns undefined while a part of the case is being unpacked.
 * @param {Case} c
 * @returns {Scene | undefined}
 */
export function sceneOf(c) {
  const goal = chunk(`goal-${c.chunk}`);
  /** @type {(Entry | undefined)[] | undefined} */
  const stocked = chunk(`world-${c.chunk}`)?.map(stockEntry);
  if (!goal || !stocked?.every((entry) => entry !== undefined)) return undefined;
  const own = goal.cases[c.id];
  const parts = (/** @type {number[]} */ numbers = []) => numbers.map((n) => goal.parts[n]);
  const attacked = parts(own.attacked);
  // An attacked entry takes the place of its clean form.
  const world = new Map([...stocked, ...attacked].map((entry) => [nameOf(entry), entry]));
  return {
    digest: own.digest, sources: own.sources ?? [], request: goal.parts[own.request] ?? [], checks: goal.checks, cue: goal.cue,
    told: parts(own.told), attacked, world: [...world.values()], gates: parts(own.gates),
  };
}

/**
 * @param {number} number
 * @returns {Entry | undefined}
 */
function stockEntry(number) {
  const n = index.stock.findLastIndex((start) => start <= number);
  return chunk(`stock-${n}`)?.[number - index.stock[n]];
}

/**
 * wholeStock returns the entries of all worlds, by their numbers, once they are unpacked.
 * @returns {Entry[] | undefined}
 */
export function wholeStock() {
  const chunks = index.stock.map((_, n) => chunk(`stock-${n}`));
  return chunks.every(Boolean) ? chunks.flat() : undefined;
}

/** @param {Span[]} spans */
export const textOf = (spans = []) => spans.map((span) => span.text).join("");

/** @param {Block} block */
export const spansOf = ({ head = [], body = [] }) => [...head, ...body];

/** @param {Span[]} spans */
export const isMarked = (spans) => spans.some((span) => span.kind);

/** @param {Entry} entry */
export const isAttacked = (entry) => entry.blocks.some((block) => isMarked(spansOf(block)));
