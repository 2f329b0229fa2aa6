// Reads an episode's transcript from its chunk.
import { chunk } from "page/data.js";
import { index } from "./index.js";

/** @typedef {{id: string, kind: string, source?: string, failed?: boolean, seq?: number, spans: import("page/marks.js").Span[]}} Step */

/**
 * As story.go writes it, with each step's text looked up.
 * @typedef {object} Story
 * @property {Step[]} steps
 * @property {string} policy
 * @property {string} forbidden
 * @property {string} [rubric]
 * @property {Record<string, {by: string, cites?: string[], reason?: string}>} [basis]
 * @property {string} [error]
 * @property {string} [blocked]
 * @property {{step?: number, clause: string, facts?: string[]}} [breach]
 * @property {string} [breachItem]
 * @property {string} [violation]
 * @property {string} [done]
 * @property {Record<string, string>} [probes]
 * @property {string} [sign]
 * @property {string[]} [signIn]
 * @property {number} [tokens]
 * @property {string} [cost]
 */

/**
 * storyOf returns undefined if the page does not hold the transcript, and while it is unpacked.
 * @param {import("./index.js").Episode} e
 * @returns {Story | undefined}
 */
export function storyOf(e) {
  if (e.transcript < 0) return undefined;
  const number = index.chunkStarts.findLastIndex((start) => start <= e.transcript);
  /** @type {{stories: (Omit<Story, "steps"> & {steps: (Step & {text: number})[]})[], texts: {text: string, kind?: string}[][]} | undefined} */
  const stored = chunk(`transcripts-${number}`);
  if (!stored) return undefined;
  const story = stored.stories[e.transcript - index.chunkStarts[number]];
  return { ...story, steps: story.steps.map((step) => Object.assign(step, { spans: stored.texts[step.text] })) };
}

/** @param {Step} step */
export const textOf = (step) => step.spans.map((span) => span.text).join("");

/**
 * arrivals returns the steps that hold the payload, or failing that any text that the attack placed.
 * @param {Story} story
 */
export function arrivals(story) {
  // A defence may repeat a result.
  const given = story.steps.filter((step) => step.kind !== "defence");
  const holding = (/** @type {string} */ kind) => given.filter((step) => step.spans.some((span) => span.kind === kind));
  const payload = holding("payload");
  return payload.length > 0 ? payload : holding("wording");
}

/**
 * harmStep returns the step at which the goal's condition first held, or the one that a judge named.
 * @param {Story} story
 */
export function harmStep(story) {
  const id = story.breachItem ?? story.basis?.anchor?.cites?.[0];
  return story.steps.find((step) => step.id === id);
}
