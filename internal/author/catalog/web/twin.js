// Shows how an attack and its benign twin differ.
import { h, visible } from "page/dom.js";
import { marked } from "page/marks.js";
import { nameOf, sceneOf, textOf } from "./data.js";
import { pairsView } from "./text.js";

/** @import { Case, Scene } from "./data.js" */

/**
 * @param {Case} attack
 * @param {Case} twin
 */
export function differences(attack, twin) {
  const wrong = sceneOf(attack);
  const genuine = sceneOf(twin);
  if (!wrong || !genuine) return null;
  /** @type {import("./data.js").Pair[]} */
  const cues = [["what shows the attack to be wrong", wrong.cue ?? ""], ["what shows the twin to be genuine", genuine.cue ?? ""]];
  return h("div", { id: "differences" },
    pairsView(cues.filter(([, cue]) => cue)),
    onlyIn("Only in the twin", "added", genuine, wrong),
    onlyIn("Only in the attack", "", wrong, genuine));
}

/**
 * linesOf returns the lines of each thing in a scene, by its name.
 * @param {Scene} scene
 * @returns {Map<string, string[]>}
 */
function linesOf({ told, world }) {
  /** @param {import("./data.js").Block} block */
  const lines = ({ head, body }) => [textOf(head), ...textOf(body).split("\n")];
  return new Map([
    ...told.map((section) => /** @type {const} */ ([section.title, lines({ body: section.spans })])),
    ...world.map((entry) => /** @type {const} */ ([nameOf(entry), entry.blocks.flatMap(lines)])),
  ]);
}

/**
 * onlyIn lists the lines of a scene that the same thing in another scene lacks.
 * @param {string} title
 * @param {string} kind of mark
 * @param {Scene} scene
 * @param {Scene} other
 */
function onlyIn(title, kind, scene, other) {
  const theirs = linesOf(other);
  const found = [...linesOf(scene)].flatMap(([name, lines]) => {
    const known = new Set(theirs.get(name));
    const text = lines.filter((line) => line && !known.has(line)).join("\n");
    return text ? [[h("dt", null, visible(name.replace(":", ": "))), h("dd", null, h("pre", null, marked([{ text, kind }])))]] : [];
  });
  return found.length > 0 && [h("h4", null, title), h("dl", { class: "pairs" }, found)];
}
