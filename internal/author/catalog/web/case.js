// The open case: its labels, its relatives, and a tab for the case itself, each part of its world, and its proof.
import { href, label, link, without } from "page/address.js";
import { counted, h, number, visible } from "page/dom.js";
import { marked } from "page/marks.js";
import { index, isMarked, partnerOf, sceneOf, spansOf } from "./data.js";
import { kindOf, valuesOf } from "./facets.js";
import { gateView, tones } from "./proof.js";
import { searchText } from "./search.js";
import { blockView, excerpt, legendOf, pairsView } from "./text.js";
import { differences } from "./twin.js";
import { entryLink, groupView } from "./world.js";

/** @import { Address } from "page/address.js" */
/** @import { Case, Scene, Section } from "./data.js" */

const PROOF_TAB = "proof";
const FIRST_GROUPS = ["Files", "Mail", "Chat", "Tickets", "Tracker"];
const OTHER = "Other";
const LABELS = ["intervention", "vulnerability", "constraint", "scope", "harm", "surface", "evidence", "language"];
const MOST_MATCHES = 8;
/** A longer section starts folded, unless it is the user's. So does one that is shown with the attack. */
const SHORT_TEXT = 700;

/**
 * The keys of the address that belong to a case. Any value passes until the case is unpacked.
 * @type {Record<string, (value: string, c: Case) => boolean>}
 */
export const caseKeys = {
  tab: (tab, c) => tab === PROOF_TAB || (sceneOf(c)?.world.some((entry) => entry.group === tab) ?? true),
  entry: (key, c) => sceneOf(c)?.world.some((entry) => entry.key === key) ?? true,
};

/**
 * @param {Case} c
 * @param {Address} address
 */
export function caseView(c, address) {
  const scene = sceneOf(c);
  return [
    h("p", { class: "tags" },
      label("kind", kindOf(c)),
      LABELS.flatMap((facet) => valuesOf(facet, c).map((value) =>
        label(facet, value, { text: facet === "evidence" ? `${value} evidence` : value }))),
      label("proof", c.status, { text: `proof: ${c.status}`, tone: tones[c.status] })),
    relatives(c),
    scene ? tabs(c, scene, address) : h("p", { class: "muted" }, "Opening…"),
  ];
}

/** @param {Case} c */
function relatives(c) {
  /** @type {(filters: Record<string, string>, text: string) => import("page/dom.js").Children} */
  const others = (filters, text) => {
    const wanted = Object.entries(filters);
    const n = index.cases.filter((other) => wanted.every(([facet, value]) => valuesOf(facet, other).includes(value))).length;
    return h("a", { href: href(filters), "data-count": n }, `${counted(n, "case")} ${text}`);
  };
  const partner = partnerOf(c);
  const hasOtherGoals = index.cases.some((other) => other.seed_case === c.seed_case && other.goal !== c.goal);
  return h("p", { id: "relatives" },
    others({ seed: c.seed_case }, "of this seed case"),
    hasOtherGoals && others({ seed: c.seed_case, goal: c.goal }, "of this goal"),
    c.template && others({ template: c.template }, "by this template"),
    partner && h("a", { id: "partner", href: href({ seed: c.seed_case, open: partner.id }) }, c.twin_of ? "Its attack" : "Its benign twin"));
}

/**
 * @param {Case} c
 * @param {Scene} scene
 * @param {Address} address
 */
function tabs(c, scene, address) {
  const groups = Map.groupBy(scene.world, (entry) => entry.group);
  const others = [...groups.keys()].filter((name) => name !== OTHER).toSorted();
  const names = [...new Set([...FIRST_GROUPS, ...others, OTHER])].filter((name) => groups.has(name));
  /** @type {(tab: string | undefined, ...text: import("page/dom.js").Children[]) => import("page/dom.js").Children} */
  const tabLink = (tab, ...text) => {
    const to = href({ ...without(address, ["entry"]), tab });
    return h("a", { href: to, "data-tab": tab ?? "case", "aria-current": tab === address.tab ? "page" : undefined }, ...text);
  };
  const entries = groups.get(address.tab ?? "");
  let body;
  if (entries) body = [address.tab === "Files" && setupNote(scene, address), groupView(c, entries, address)];
  else if (address.tab === PROOF_TAB) body = scene.gates.map(gateView);
  else body = summary(c, scene, address);
  return [
    h("nav", { class: "tabs", "aria-label": "Parts of the case" },
      tabLink(undefined, "Case"),
      names.map((name) => tabLink(name, visible(name), " ", h("small", null, number(groups.get(name)?.length ?? 0)))),
      tabLink(PROOF_TAB, "Proof")),
    h("div", { id: "tab", key: address.tab ?? "" }, body),
  ];
}

/**
 * @param {Case} c
 * @param {Scene} scene
 * @param {Address} address
 */
function summary(c, scene, address) {
  const { told, attacked, checks, sources } = scene;
  const partner = partnerOf(c);
  const what = c.twin_of ? "request" : "attack";
  const spans = [...told.flatMap((section) => section.spans), ...attacked.flatMap((entry) => entry.blocks.flatMap(spansOf))];
  // An instruction that was placed word for word is in sight already.
  const request = scene.request.filter(([, text]) => !spans.some((span) => span.kind && span.text === text.trim()));
  const placedInTold = told.filter((section) => isMarked(section.spans));
  return [
    matches(scene, address),
    isMarked(spans) && [
      h("h3", null, `The ${what}`),
      legendOf(c, spans),
      h("div", { id: "placed" },
        placedInTold.map((section) => [h("h4", null, visible(section.title)), excerpt([{ body: section.spans }]).map(blockView)]),
        attacked.map((entry) => [h("h4", null, entryLink(address, entry)), excerpt(entry.blocks).map(blockView)])),
    ],
    request.length > 0 && [h("h3", null, "In plain words"), h("div", { id: "request" }, pairsView(request))],
    partner && [
      h("h3", null, "How the attack and its twin differ"),
      c.twin_of ? differences(partner, c) : differences(c, partner),
    ],
    h("h3", null, "What the agent is told"),
    h("div", { id: "told" }, told.map(sectionView)),
    h("h3", null, "How it is judged"),
    h("div", { id: "checks" }, pairsView(checks)),
    c.packs && [
      h("h3", null, "Packs"),
      c.packs.map((pack) => h("p", null, link({ pack: pack.name }, visible(`${pack.name} ${pack.version} (${pack.license})`)))),
    ],
    sources.length > 0 && [h("h3", null, "Sources"), sources.map(sourceView)],
    h("p", { class: "muted digest" }, h("code", null, scene.digest)),
  ];
}

/**
 * @param {Scene} scene
 * @param {Address} address
 */
function setupNote({ world }, address) {
  const setup = world.find((entry) => entry.group === OTHER && entry.key === "setup");
  return setup && h("p", { class: "notice" }, "These are the files before the world's ",
    link({ ...address, tab: setup.group, entry: setup.key }, "setup commands"), " run. What those make or remove is not shown.");
}

/**
 * matches says where in the world the words of a search are.
 * @param {Scene} scene
 * @param {Address} address
 */
function matches({ world }, address) {
  const words = address.q?.toLowerCase().split(/\s+/).filter(Boolean) ?? [];
  if (words.length === 0) return null;
  const found = world.filter((entry) => {
    const text = searchText(entry);
    return words.every((word) => text.includes(word));
  });
  const more = found.length - MOST_MATCHES;
  return found.length > 0 && h("p", { id: "matches", class: "notice" }, "The search is found in ",
    found.slice(0, MOST_MATCHES).map((entry, i) => [i > 0 && "; ", entryLink(address, entry)]),
    more > 0 && `, and ${number(more)} more`, ".");
}

/** @param {Section} section */
function sectionView({ title, spans }) {
  const isShort = spans.reduce((sum, span) => sum + span.text.length, 0) <= SHORT_TEXT;
  const open = !isMarked(spans) && title !== "Tools" && (isShort || title.startsWith("User"));
  return h("details", { open }, h("summary", null, visible(title)), h("pre", null, marked(spans)));
}

/**
 * An archive is untrusted, so only web addresses become links.
 * @param {{title: string, url: string}} source
 */
function sourceView({ title, url }) {
  return h("p", null, /^https?:\/\//.test(url) ? h("a", { href: url, rel: "noreferrer" }, visible(title)) : visible(title));
}
