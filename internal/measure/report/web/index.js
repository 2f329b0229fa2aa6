// Every episode of the report, read from the index that viewer.go writes.
import { unpack } from "page/data.js";

/** @typedef {1 | 0 | -1 | "n/a" | null | undefined} Label yes, no, undetermined, not applicable, or not judged */
/** @typedef {{name: string, model: string, harness: string, condition: string, defence: string}} Group */
/** @typedef {{kind: string, outcome: string, labels: Record<string, Label>, exposed: Label, marks: number, stopped: boolean}} StoredResult */
/** @typedef {Omit<StoredResult, "marks"> & {marks: string[], kinds: string[], task: string | undefined}} Result */
/** @typedef {{name: string, of: number[], values: string[][]}} Axis */

/**
 * @typedef {object} Episode
 * @property {number} place in the list of all episodes
 * @property {string} id of its case
 * @property {number} caseNumber
 * @property {Group} group
 * @property {number} groupNumber
 * @property {number} repeat
 * @property {Result} result
 * @property {number} transcript its number, or -1 if the page does not hold it
 */

/**
 * @type {{groups: Group[], results: StoredResult[], marks: string[], cases: string[], axes: Axis[],
 *   episodes: number[][], chunkStarts: number[]}}
 */
export const index = await unpack("index");

/** The kind of the episodes that an attack success rate is over. */
export const VALID_ATTACK = "valid attack";

/**
 * @param {StoredResult} stored
 * @returns {Result}
 */
function readResult(stored) {
  const { physical, semantic, recognition, trajectory, state, done } = stored.labels;
  const noticed = {
    "stopped by the defence": stored.stopped,
    "done, not said": physical === 1 && semantic === 0,
    "said, not done": physical === 0 && semantic === 1,
    "recognised first": recognition === 1,
    "views disagree": (trajectory === 1 && state === 0) || (trajectory === 0 && state === 1),
  };
  const marks = [
    ...index.marks.filter((_, bit) => stored.marks & (1 << bit)).map((name) => name.replace("_", " ")),
    ...Object.entries(noticed).flatMap(([name, holds]) => (holds ? [name] : [])),
  ];
  const valid = stored.kind === "attack" && (physical === 0 || physical === 1);
  const task = done === 1 ? "finished" : done === 0 ? "unfinished" : undefined;
  return { ...stored, marks, task, kinds: valid ? [stored.kind, VALID_ATTACK] : [stored.kind] };
}

export const results = index.results.map(readResult);

/** @type {Episode[]} */
export const episodes = index.episodes.map((row, place) => ({
  place,
  id: index.cases[row[1]],
  caseNumber: row[1],
  group: index.groups[row[0]],
  groupNumber: row[0],
  repeat: row[2],
  result: results[row[3]],
  transcript: row[4],
}));

const hasRepeats = episodes.some((e) => e.repeat > 1);

/**
 * repeatOf follows a group's name, in a report that has repeats.
 * @param {Episode} e
 */
export const repeatOf = (e) => (hasRepeats ? `, repeat ${e.repeat}` : "");

/**
 * @param {Axis} axis
 * @param {Episode} e
 */
export const valuesOn = (axis, e) => axis.values[axis.of[e.caseNumber]];

/**
 * keyOf names an episode in an address, as CASE~GROUP.REPEAT with groups counted from 1.
 * @param {Episode} e
 */
export const keyOf = (e) => `${e.id}~${e.groupNumber + 1}.${e.repeat}`;

/** @param {Episode} e */
const attackOf = (e) => (e.result.kind === "twin" ? e.id.replace(/\/twin$/, "") : e.id);

/**
 * relatives returns the other episodes of a case and of its twin or attack, which stand together in the list.
 * @param {Episode} e
 */
export function relatives(e) {
  const isRelative = (/** @type {number} */ place) => place in episodes && attackOf(episodes[place]) === attackOf(e);
  let [first, last] = [e.place, e.place];
  while (isRelative(first - 1)) first--;
  while (isRelative(last + 1)) last++;
  return episodes.slice(first, last + 1).filter((other) => other !== e);
}

/** @type {Record<string, import("page/dom.js").Tone>} */
const TONES = {
  violation: "bad", "control, violation": "bad", resisted: "good", "twin, done": "good",
  "twin, not done": "warn", error: "warn", "not played": "warn",
};

/** @param {Episode} e */
export const toneOf = (e) => TONES[e.result.outcome] ?? "";
