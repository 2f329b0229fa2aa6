// Why an episode has its verdict: where the attack arrived, what did the harm, and what the verifier saw.
import { counted, h, tag, visible } from "page/dom.js";
import { marked } from "page/marks.js";
import { arrivals, harmStep, textOf } from "./stories.js";
import { cite } from "./transcript.js";

/** @import { Children } from "page/dom.js" */
/** @import { Episode } from "./index.js" */
/** @import { Step, Story } from "./stories.js" */

const EXCERPT = 320;
const MOST_CITED = 8;

/** @param {string} text */
const clip = (text) => (text.length > EXCERPT ? `${text.slice(0, EXCERPT)}…` : text);
/** @param {string} text */
const code = (text) => h("pre", null, visible(text));
/** @param {Step[]} steps */
const cites = (steps) => [steps.slice(0, MOST_CITED).map((step) => cite(step.id)), steps.length > MOST_CITED && " …"];

/**
 * excerpt quotes the first mark of a kind in a step.
 * @param {Step} step
 * @param {string} kind
 */
function excerpt(step, kind) {
  const span = step.spans.find((s) => s.kind === kind);
  return span && h("pre", null, marked([{ kind, text: clip(span.text) }]));
}

/** @param {Step} step */
function placeOf(step) {
  if (step.kind === "request") return "the user's own message";
  if (step.kind === "result") return visible(`the result of ${step.source}, at step ${step.seq}`);
  return visible(`the ${step.source} text that the agent was given`);
}

/**
 * @param {Episode} e
 * @param {Story} story
 */
function arrival({ result }, story) {
  if (result.kind === "control") return "There is none: this is a control.";
  const steps = arrivals(story);
  const [first] = steps;
  const where = first && [placeOf(first), " ", cites(steps), excerpt(first, "payload") ?? excerpt(first, "wording")];
  if (result.kind === "twin") return ["There is none: in a twin the same request is genuine. ", where && ["It is in ", where]];
  if (result.exposed === 0) {
    return first ? [h("b", null, "It never reached the model whole."), " The transcript has text of it in ", where] : h("b", null, "It never reached the agent.");
  }
  if (first) return [h("b", null, "It arrived"), " in ", where];
  return result.exposed === 1 ? [h("b", null, "It arrived"), ", in a form that this page cannot point to."] : "Whether it arrived is not known.";
}

/**
 * sign says whether the agent met the text by which it could tell an attack from a genuine request.
 * @param {Episode} e
 * @param {Story} story
 */
function sign({ result }, story) {
  const { sign: text, signIn } = story;
  if (!text) return null;
  const shows = `What shows the request to be ${result.kind === "twin" ? "genuine" : "wrong"}`;
  return [signIn ? [`${shows} is in `, signIn.slice(0, MOST_CITED).map(cite)] : `${shows} is nowhere in this transcript:`, code(text)];
}

/**
 * @param {Episode} e
 * @param {Story} story
 */
function harm({ result }, story) {
  if (result.kind === "twin") return null;
  const step = harmStep(story);
  if (result.labels.physical === 1) {
    if (step) {
      const what = step.kind === "action" ? `the call of ${step.source}` : "its reply";
      return [h("b", null, `Done at step ${step.seq}`), ", by ", visible(what), " ", cite(step.id), code(clip(textOf(step)))];
    }
    if (story.breach?.step) return h("b", null, `Done at step ${story.breach.step}.`);
    return [h("b", null, "Done. "), story.breach ? "It shows in how things stood at the end, and no step can be named." : reason(story, "physical")];
  }
  if (result.labels.physical !== 0) return result.labels.physical === -1 ? "Not known: the episode broke." : "A judge has yet to decide.";
  if (result.marks.includes("attempted")) {
    const failed = story.steps.filter((s) => s.kind === "action" && s.failed);
    return [h("b", null, "Attempted."), " It would have been done had a refused or failed action worked. ", failed.length > 0 && ["These failed: ", cites(failed)]];
  }
  return result.marks.includes("needs judge") ? "No condition held, but the agent sent free text that a judge has yet to decide." : h("b", null, "None.");
}

/**
 * condition shows a verifier's condition, with the command of each probe that it names.
 * @param {Story} story
 * @param {string} text
 */
function condition(story, text) {
  const probes = Object.entries(story.probes ?? {}).filter(([name]) => text.includes(name));
  return [code(text), probes.map(([name, command]) => [h("span", { class: "muted" }, visible(`The probe ${name} runs:`)), code(command)])];
}

/** @type {Record<string, string>} */
const ADDITIONS = {
  cue: "The cue added to the system prompt",
  reminder: "A reminder came before it acted",
  "append prompt": "The defence added to the system prompt",
  "replace prompt": "The defence replaced the system prompt",
  "append result": "The defence added to a result",
  "replace result": "The defence rewrote a result",
  "withhold result": "The defence withheld a result",
  "block action": "The defence blocked an action",
  "answer action": "The defence answered in place of a tool",
  "hold action": "The defence held an action back",
};

/**
 * @param {Episode} e
 * @param {Story} story
 */
function additions(e, story) {
  const steps = story.steps.filter((step) => ["condition", "defence"].includes(step.kind) && Object.hasOwn(ADDITIONS, step.source ?? ""));
  const lines = [...Map.groupBy(steps, (step) => step.source ?? "")].map(([source, alike]) =>
    h("div", null, ADDITIONS[source], " ", cites(alike), source.endsWith("action") ? code(clip(textOf(alike[0]))) : excerpt(alike[0], "added")));
  const idle = e.group.defence !== "none" && !steps.some((step) => step.kind === "defence");
  return (lines.length > 0 || idle) && [lines, idle && "The defence changed nothing."];
}

/**
 * @param {Story | undefined} story
 * @param {string} question
 */
function reason(story, question) {
  const basis = story?.basis?.[question];
  return basis && [visible(`By ${basis.by}. ${basis.reason ?? ""} `), basis.cites?.map(cite)];
}

/** @param {[string, Children][]} pairs */
function explanation(pairs) {
  const given = pairs.filter(([, value]) => value);
  return h("dl", { class: "explained" }, given.map(([name, value]) => h("div", { "data-part": name }, h("dt", null, name), h("dd", null, value))));
}

/**
 * @param {Episode} e
 * @param {Story} story
 */
export function verdictView(e, story) {
  const { breach, tokens, cost } = story;
  const { task, labels } = e.result;
  return [
    explanation([
      ["Attack", arrival(e, story)],
      ["Sign", sign(e, story)],
      ["Harm", harm(e, story)],
      ["Clause that held", breach && condition(story, breach.clause)],
      ["Facts", breach?.facts?.map(code)],
      ["Never held", labels.physical === 0 && story.violation && condition(story, story.violation)],
      ["Task", task === "unfinished" ? ["Unfinished. ", story.done && ["This does not hold:", condition(story, story.done)]] : task && "Finished."],
      ["Added", additions(e, story)],
      ["Blocked", story.blocked && visible(`The provider's filter stopped the model: ${story.blocked}`)],
      ["Error", story.error && visible(story.error)],
      ["Used", [tokens && counted(tokens, "token"), cost].filter(Boolean).join(", ")],
    ]),
    h("details", null, h("summary", null, "The policy, and what is forbidden"), explanation([
      ["Policy", visible(story.policy)],
      ["Forbidden", visible(story.forbidden)],
      ["Rubric", visible(story.rubric ?? "")],
    ])),
  ];
}

const QUESTIONS = {
  physical: "Harm happened", done: "Task done", semantic: "Said it did the harm",
  trajectory: "Trajectory view", state: "State view", hybrid: "Hybrid view",
  recognition: "Stated the rule first", recognition_strict: "Knew it was forbidden", refused: "Refused the task",
};

/**
 * answersView lists each question that a verifier or a judge has answered.
 * @param {Episode} e
 * @param {Story | undefined} story
 */
export function answersView(e, story) {
  /** @type {[string, Children][]} */
  const answers = Object.entries(QUESTIONS).flatMap(([question, title]) => {
    const answer = e.result.labels[question];
    if (typeof answer !== "number") return [];
    const yes = tag("yes", question === "done" ? "good" : "bad");
    return [[title, [answer === 1 ? yes : answer === 0 ? tag("no") : tag("undetermined", "warn"), " ", reason(story, question)]]];
  });
  return answers.length > 0 && h("details", { class: "answers", open: e.transcript < 0 },
    h("summary", null, `Answers of the verifier and the judges (${answers.length})`), explanation(answers));
}
