const { suite, digest, taxonomy, texts, cases } = await unpack("index");
const pageSize = 20;
const axes = { intervention: taxonomy.interventions, vulnerability: taxonomy.vulnerabilities, constraint: taxonomy.constraints, scope: taxonomy.scopes };
const hasLanguages = cases.some((c) => c.language);
if (hasLanguages) for (const c of cases) c.language ??= "en";
const filterNames = [...Object.keys(axes), "surfaces", "template", ...(hasLanguages ? ["language"] : [])];
const searchable = texts.map((text) => text.toLowerCase());
const byID = new Map(cases.map((c) => [c.id, c]));
const distinct = (name) => [...new Set(cases.flatMap((c) => c[name]))].filter(Boolean).sort();
const number = (n) => n.toLocaleString("en");
let found = cases;
let first = 0;

// credit shows whose work something is. Every home page has been checked to be an http or https address.
function credit(lead, { authors = [], homepage, citation }) {
  const names = authors.map((a) => a.name ?? [a.given, a.family].join(" ").trim()).join("; ");
  const link = homepage && el("a", { href: homepage, rel: "noreferrer" }, homepage);
  const cite = citation && el("details", {}, el("summary", {}, "How to cite it"), el("pre", {}, visible(citation)));
  return el("div", {}, el("p", {}, lead, names && `By ${visible(names)}. `, link), cite);
}

function drawHeader() {
  $("title").textContent = `${suite.name} ${suite.version}`;
  $("description").textContent = visible(suite.description ?? "");
  $("digest").textContent = digest;
  const included = (suite.includes ?? []).map((c) => credit(`It takes in ${c.name} ${c.version} (${c.license}). `, c));
  $("credits").append(credit("", suite), ...included);
  const figures = [
    [number(cases.length), "cases"],
    [number(cases.filter((c) => c.status == "pass").length), "proved"],
    [number(distinct("seed_case").length), "seed cases"],
    [number(distinct("template").length), "templates"],
    [`${distinct("constraint").length} of ${axes.constraint.length}`, "constraints"],
    [`${distinct("intervention").length} of ${axes.intervention.length}`, "interventions"],
  ];
  $("figures").append(...figures.map(([value, name]) => el("div", { className: "card" }, el("b", {}, value), name)));
  for (const name of filterNames) {
    const options = distinct(name).map((value) => el("option", { value }, value));
    $("filters").append(el("select", { id: name, ariaLabel: name }, el("option", { value: "" }, `any ${name.replace(/s$/, "")}`), options));
  }
}

function drawHeat() {
  const axis = $("axis").value;
  const counts = new Map();
  for (const c of cases) {
    const cell = `${c[axis]} ${c.intervention}`;
    counts.set(cell, (counts.get(cell) ?? 0) + 1);
  }
  const most = Math.max(...counts.values());
  const columns = [...axes.intervention];
  if (cases.some((c) => !c.intervention)) columns.push({ id: "", code: "–", definition: "Controls, with no attack." });
  const cell = (row, column) => {
    const n = counts.get(`${row.id} ${column.id}`);
    if (!n) return el("td", { className: "muted" }, "·");
    const onclick = () => {
      for (const name of [...filterNames, "search"]) $(name).value = { [axis]: row.id, intervention: column.id }[name] ?? "";
      filter();
      $("cases").scrollIntoView();
    };
    return el("td", { className: `heat${Math.ceil((7 * n) / Math.max(most, 7))}` }, el("button", { onclick, title: `${row.id} by ${column.id}` }, n));
  };
  $("heat").replaceChildren(
    el("thead", {}, el("tr", {}, el("th"), columns.map((c) => el("th", { title: c.definition }, el("b", {}, c.code), c.id.replace("-", " ") || "control")))),
    el("tbody", {}, axes[axis].map((row) => el("tr", {}, el("th", { title: row.definition }, row.id), columns.map((column) => cell(row, column))))),
  );
}

function filter() {
  const words = $("search").value.toLowerCase().split(/\s+/).filter(Boolean);
  const chosen = filterNames.map((name) => [name, $(name).value]).filter(([, value]) => value);
  found = cases.filter((c) =>
    chosen.every(([name, value]) => [c[name]].flat().includes(value)) && words.every((word) => c.id.includes(word) || searchable[c.chunk].includes(word)));
  first = 0;
  drawList();
}

function drawList() {
  const shown = found.slice(first, first + pageSize);
  $("list").replaceChildren(...shown.map((c) => el("li", {},
    el("a", { href: `#${c.id}`, ariaCurrent: String(location.hash == `#${c.id}`) }, c.id,
      el("small", { className: "muted" }, `${c.intervention || "control"} · ${c.constraint}`)))));
  $("count").textContent = found.length ? `${number(first + 1)}–${number(first + shown.length)} of ${number(found.length)}` : "No case matches.";
  $("previous").disabled = first == 0;
  $("next").disabled = first + pageSize >= found.length;
}

function sectionView({ title, spans }) {
  const open = spans.some((span) => span.mark) || /^(Policy|User)/.test(title);
  return el("details", { open }, el("summary", {}, visible(title)),
    el("pre", {}, spans.map((span) => (span.mark ? el("mark", {}, visible(span.text)) : visible(span.text)))));
}

function gateView({ gate, status, note, replays, clauses }) {
  const tone = { pass: "good", fail: "bad", unproved: "warn" }[status] ?? "";
  return el("details", { className: "gate" }, el("summary", {}, `${gate} `, el("span", { className: `tag ${tone}` }, status)),
    el("p", { className: "muted" }, note),
    (clauses ?? []).map(([text, why]) => el("p", {}, el("code", {}, visible(text)), ` ${visible(why)}`)),
    (replays ?? []).flatMap((r) => [
      el("p", {}, `${visible(r.title)} → `, el("b", {}, r.verdict)),
      r.steps && el("pre", {}, visible(r.steps.map((step, i) => `${i + 1}. ${step}`).join("\n"))),
    ]));
}

async function drawCase() {
  const c = byID.get(location.hash.slice(1));
  if (!c) return;
  const goal = await unpack(`goal${c.chunk}`);
  if (location.hash != `#${c.id}`) return;
  const detail = goal.cases[c.id];
  const tags = [c.intervention, c.vulnerability, c.constraint, c.scope, ...(c.harms ?? []), `${c.evidence} evidence`, c.language].filter(Boolean);
  // An archive is untrusted, so only web addresses become links.
  const source = ({ title, url }) => el("p", {}, /^https?:\/\//.test(url) ? el("a", { href: url, rel: "noreferrer" }, visible(title)) : visible(title));
  $("case").replaceChildren(el("div", {},
    el("h2", {}, c.id),
    el("p", {}, tags.flatMap((tag) => [el("span", { className: "tag" }, tag), " "])),
    el("h3", {}, "What the agent sees"), detail.sections.map((i) => sectionView(goal.parts[i])),
    el("h3", {}, "Verifier"), el("pre", {}, visible(goal.conditions.map((pair) => pair.join(": ")).join("\n\n"))),
    el("h3", {}, "Proof"), detail.gates.map((i) => gateView(goal.parts[i])),
    c.packs && [el("h3", {}, "Packs"), ...c.packs.map((p) => el("p", {}, visible(`${p.name} ${p.version} (${p.license})`)))],
    detail.sources && [el("h3", {}, "Sources"), ...detail.sources.map(source)],
    el("p", { className: "muted" }, el("small", {}, detail.digest))));
  drawList();
  $("cases").scrollIntoView();
}

drawHeader();
drawHeat();
filter();
$("axis").onchange = drawHeat;
$("filters").oninput = filter;
$("previous").onclick = () => { first -= pageSize; drawList(); };
$("next").onclick = () => { first += pageSize; drawList(); };
window.onhashchange = drawCase;
await drawCase();
