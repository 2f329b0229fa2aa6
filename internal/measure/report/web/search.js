// Finds episodes by words in their case's id and labels, their group, their result and their transcript.
import { chunk } from "page/data.js";
import { episodes, index, results } from "./index.js";

/** @import { Episode } from "./index.js" */

/**
 * inTranscripts returns 1 for the number of each transcript that has a word, or has it within a longer one.
 * @param {{words: string[], gaps: number[][]}} concordance as transcripts.go writes it
 * @param {string} word
 */
function inTranscripts({ words, gaps }, word) {
  const found = new Uint8Array(episodes.length);
  words.forEach((candidate, i) => {
    if (!candidate.includes(word)) return;
    let transcript = 0;
    for (const gap of gaps[i]) {
      transcript += gap;
      found[transcript] = 1;
    }
  });
  return found;
}

/**
 * @param {string[]} words in lower case. An episode must have them all
 * @returns {((e: Episode) => boolean) | undefined}
 */
export function search(words) {
  const concordance = chunk("words");
  if (!concordance) return undefined;
  // A search that is the very name of an outcome or a mark, such as "not played", also finds those that bear it.
  const phrase = words.join(" ");
  const named = new Set(results.filter((r) => [r.outcome, r.task, ...r.marks].includes(phrase)));
  const tests = words.map((word) => {
    const has = (/** @type {string} */ text) => text.toLowerCase().includes(word);
    const cases = index.cases.map(has);
    for (const axis of index.axes) {
      const values = axis.values.map((list) => list.some(has));
      if (!values.includes(true)) continue;
      axis.of.forEach((n, caseNumber) => (cases[caseNumber] ||= values[n]));
    }
    const groups = index.groups.map((group) => has(group.name));
    const transcripts = inTranscripts(concordance, word);
    return (/** @type {Episode} */ e) => cases[e.caseNumber] || groups[e.groupNumber] || (e.transcript >= 0 && transcripts[e.transcript] === 1);
  });
  return (e) => named.has(e.result) || tests.every((test) => test(e));
}
