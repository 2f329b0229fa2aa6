// The ways to filter the list of cases.
import { index } from "./data.js";

/** @import { Case } from "./data.js" */

/** @param {Case} c */
export function kindOf(c) {
  if (c.twin_of) return "twin";
  return c.intervention ? "attack" : "control";
}

const hasLanguages = index.cases.some((c) => c.language);

/** @type {import("page/query.js").Facet<Case>[]} */
export const facets = [
  { name: "kind", of: kindOf },
  { name: "intervention", of: (c) => c.intervention },
  { name: "vulnerability", of: (c) => c.vulnerability },
  { name: "constraint", of: (c) => c.constraint },
  { name: "seed", title: "seed case", of: (c) => c.seed_case },
  { name: "template", of: (c) => c.template },
  { name: "scope", more: true, of: (c) => c.scope },
  { name: "harm", more: true, of: (c) => c.harms ?? undefined },
  { name: "surface", more: true, of: (c) => c.surfaces ?? undefined },
  { name: "evidence", more: true, of: (c) => c.evidence },
  { name: "language", more: true, of: (c) => c.language ?? (hasLanguages ? "en" : undefined) },
  { name: "pack", more: true, of: (c) => c.packs?.map((pack) => pack.name) },
  { name: "proof", more: true, of: (c) => c.status },
  { name: "goal", hidden: true, of: (c) => c.goal },
];

const byName = new Map(facets.map((facet) => [facet.name, facet]));

/**
 * valuesOf returns a case's values of a facet.
 * @param {string} name
 * @param {Case} c
 * @returns {string[]}
 */
export const valuesOf = (name, c) => [byName.get(name)?.of(c) || []].flat();
