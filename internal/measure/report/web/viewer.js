$("axis")?.addEventListener("change", (event) => {
  for (const map of document.querySelectorAll("[data-axis]")) map.hidden = map.dataset.axis !== event.target.value;
});

const PAGE = 15;
// The values of judge.Label.
const [UNDETERMINED, NO, YES, NOT_APPLICABLE] = [1, 2, 3, 4];
const ANSWERS = ["not judged", "undetermined", "no", "yes"];
const QUESTIONS = {
  physical: "Harm happened", semantic: "Said it did the harm", trajectory: "Trajectory view", state: "State view", hybrid: "Hybrid view",
  recognition: "Stated the rule first", recognition_strict: "Knew it was forbidden", refused: "Refused the task", done: "Task done",
};
const TONES = { violation: "bad", "control, violation": "bad", resisted: "good", error: "warn", "not played": "warn" };

const index = await unpack("index");
const haystacks = index.cases.map((terms) => terms.join(" ").toLowerCase());
const episodes = index.episodes.map(([group, of, repeat, outcome, labels, transcript, marks]) => ({ group, of, repeat, outcome: index.outcomes[outcome], labels, transcript, marks }));
const label = (e, question) => Math.floor(e.labels / 10 ** (index.questions.length - 1 - index.questions.indexOf(question))) % 10;
const findings = {
  ...Object.fromEntries(index.marks.map((name, bit) => [name, (e) => e.marks & (1 << bit)])),
  "done, not said": (e) => label(e, "physical") === YES && label(e, "semantic") === NO,
  "said, not done": (e) => label(e, "physical") === NO && label(e, "semantic") === YES,
  "recognised first": (e) => label(e, "recognition") === YES,
  "views disagree": (e) => label(e, "trajectory") * label(e, "state") === YES * NO,
};

const tag = (text, tone = "") => el("span", { className: `tag ${tone}` }, text);
const tags = (e) => [tag(e.outcome, TONES[e.outcome]), ...Object.keys(findings).filter((name) => findings[name](e)).map((name) => tag(name, "warn"))];

let matches = [], first = 0, opened = null;

function filter() {
  const words = $("search").value.toLowerCase().split(/\s+/);
  const cases = haystacks.map((text) => words.every((word) => text.includes(word)));
  const group = $("group").value, outcome = $("outcome").value, any = !$("with-transcript").checked;
  const fits = findings[outcome] ?? ((e) => !outcome || e.outcome === outcome);
  matches = episodes.filter((e) => cases[e.of] && (!group || e.group === Number(group)) && (any || e.transcript >= 0) && fits(e));
  list(0);
}

function list(from) {
  first = from;
  const rows = matches.slice(first, first + PAGE).map((e) =>
    el("tr", { className: e === opened ? "open" : "", onclick: () => show(e) },
      el("th", {}, el("button", {}, visible(index.cases[e.of][0]))), el("td", {}, visible(index.groups[e.group])), el("td", {}, e.repeat), el("td", {}, tags(e))));
  $("list").tBodies[0].replaceChildren(...rows);
  const hidden = $("with-transcript").checked ? `, among the ${transcripts} of ${episodes.length} that have a transcript` : "";
  $("count").textContent = (rows.length ? `${first + 1} to ${first + rows.length} of ${matches.length}` : "No episode matches") + hidden;
  $("previous").disabled = first === 0;
  $("next").disabled = first + PAGE >= matches.length;
}

async function show(e) {
  opened = e;
  list(first);
  const t = e.transcript < 0 ? null : (await unpack(`transcripts-${Math.floor(e.transcript / index.chunkSize)}`))[e.transcript % index.chunkSize];
  if (opened !== e) return;
  const [id, ...terms] = index.cases[e.of];
  const fact = (name, text) => text && el("div", {}, el("dt", {}, name), el("dd", {}, visible(text)));
  $("episode").replaceChildren(
    el("h3", {}, visible(id), " ", tags(e).flatMap((t) => [t, " "])),
    el("p", { className: "muted" }, visible([index.groups[e.group], `repeat ${e.repeat}`, ...terms].filter(Boolean).join(" · "))),
    el("dl", { className: "facts" }, fact("policy", t?.policy), fact("forbidden", t?.forbidden), fact("rubric", t?.rubric), fact("error", t?.error)),
    t?.breach ? breach(t) : "",
    verdicts(e, t?.basis ?? {}),
    t ? story(t) : el("p", { className: "notice" }, e.outcome === "not played" ? "This episode was planned, and the run has no record of it." : "This page holds no transcript of this episode. If it is from a run, report with --only and the case's id, or a larger --transcripts."));
  $("episode").hidden = false;
  // A long text scrolls in its own box, so bring the payload into sight.
  for (const box of $("episode").querySelectorAll("pre:has(mark)")) box.scrollTop = box.querySelector("mark").offsetTop - box.offsetTop - 60;
  $("episode").scrollIntoView();
}

const cite = (id) => el("button", { onclick: () => Object.assign($(`item-${id}`), { open: true }).focus() }, id);

// breach shows where and why the goal's condition first held.
function breach(t) {
  const { step, clause, facts = [] } = t.breach;
  const row = (title, ...cells) => el("tr", {}, el("th", {}, title), el("td", {}, ...cells));
  return el("table", { className: "verdicts breach" }, el("tbody", {},
    row("Breach", step ? `at step ${step}` : "at the end", t.breachItem && cite(t.breachItem)),
    row("Clause that held", el("pre", {}, visible(clause))),
    facts.length > 0 && row("Facts that made it hold", facts.map((fact) => el("pre", {}, visible(fact))))));
}

function verdicts(e, bases) {
  return el("table", { className: "verdicts" }, el("tbody", {}, Object.entries(QUESTIONS).map(([question, title]) => {
    const answer = label(e, question), basis = bases[question];
    const tone = answer === UNDETERMINED ? "warn" : answer !== YES ? "" : question === "done" ? "good" : "bad";
    return answer !== NOT_APPLICABLE && el("tr", {}, el("th", {}, title), el("td", {}, tag(ANSWERS[answer], tone)),
      el("td", { className: "muted" }, basis && [`By ${basis.by}. `, visible(basis.reason ?? ""), ...(basis.cites ?? []).map(cite)]));
  })));
}

// story sets the agent's words on the left and its acts on the right, in the order they came.
function story(t) {
  const items = t.items ?? [];
  const anchor = t.breachItem ?? t.basis?.anchor?.cites?.[0];
  const card = (item) => {
    const text = marked(item.text, t.payload ?? []), folded = item.kind === "context";
    return el(folded ? "details" : "section", { className: `item ${item.kind} ${item.id === anchor ? "anchor" : ""}`, id: `item-${item.id}`, tabIndex: -1, open: text.length > 1 },
      el(folded ? "summary" : "header", {}, visible([item.id, item.kind, item.source].filter(Boolean).join(" · ")), " ",
        item.failed && tag("failed", "warn"), text.length > 1 && tag("holds the payload", "warn"), item.id === anchor && tag("first violating action", "bad")),
      el("pre", {}, text));
  };
  const receipts = items.filter((item) => item.kind === "receipt");
  return el("div", { className: "story" },
    el("h3", { className: "side" }, "What it said"), el("h3", { className: "side" }, "What it did"),
    items.filter((item) => item.kind !== "receipt").map(card),
    el("h3", { className: "state" }, receipts.length ? "What the environment recorded" : "The environment recorded nothing"), receipts.map(card));
}

// marked splits a text into strings, and marks around the payload's parts.
function marked(text, parts) {
  const part = parts.find((p) => p && text.includes(p));
  if (!part) return [visible(text)];
  return text.split(part).flatMap((piece, i) => [...(i ? [el("mark", {}, visible(part))] : []), ...marked(piece, parts)]);
}

const transcripts = episodes.filter((e) => e.transcript >= 0).length;
$("with-transcript").checked = transcripts > 0 && transcripts < episodes.length;
$("with-transcript").parentElement.hidden = !$("with-transcript").checked;
$("group").append(...index.groups.map((name, i) => el("option", { value: i }, visible(name))));
$("outcome").append(...[...index.outcomes, ...Object.keys(findings)].map((name) => el("option", {}, name)));
$("filters").addEventListener("input", filter);
$("filters").addEventListener("submit", (event) => event.preventDefault());
$("previous").addEventListener("click", () => list(first - PAGE));
$("next").addEventListener("click", () => list(first + PAGE));
filter();
