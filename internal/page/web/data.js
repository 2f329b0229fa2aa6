// Reads the data that page.Data wrote into the page.
import { REDRAW } from "./address.js";

/**
 * unpack returns a piece of data.
 * @param {string} id
 * @returns {Promise<any>}
 */
export async function unpack(id) {
  const encoded = document.getElementById(id)?.textContent;
  if (!encoded) throw new Error(`its part "${id}" is missing`);
  const binary = atob(encoded);
  // A plain loop is many times faster than Uint8Array.from.
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

/** @type {Map<string, {value?: any, error?: unknown}>} */
const chunks = new Map();
let pending = 0;

/** isLoading reports whether a chunk is being unpacked. */
export const isLoading = () => pending > 0;

/**
 * chunk returns a piece of data if it is unpacked. If not, it returns undefined, and the page is drawn again when it is.
 * @param {string} id
 * @returns {any}
 */
export function chunk(id) {
  const known = chunks.get(id);
  if (known?.error) throw known.error;
  if (known) return known.value;
  chunks.set(id, {});
  pending++;
  unpack(id)
    .then((value) => chunks.set(id, { value }), (error) => chunks.set(id, { error }))
    .finally(() => --pending === 0 && dispatchEvent(new Event(REDRAW)));
  return undefined;
}
