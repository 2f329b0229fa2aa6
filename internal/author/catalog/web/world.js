// Browses one group of a world's entries: its files as a tree, and anything else as a list.
import { href } from "page/address.js";
import { counted, h, tag, visible } from "page/dom.js";
import { isAttacked, spansOf } from "./data.js";
import { blockView, legendOf } from "./text.js";

/** @import { Address } from "page/address.js" */
/** @import { Children } from "page/dom.js" */
/** @import { Case, Entry } from "./data.js" */

/** A world with no more files than this starts with every folder open. */
const FEW_FILES = 25;

/**
 * entryLink leads to an entry in its group.
 * @param {Address} address
 * @param {Entry} entry
 */
export function entryLink(address, { group, key, title }) {
  return h("a", { href: href({ ...address, tab: group, entry: key }) }, visible(`${group}: ${title ?? key}`));
}

/**
 * @param {Case} c
 * @param {Entry[]} entries of one group
 * @param {Address} address
 */
export function groupView(c, entries, address) {
  /** @type {(entry: Entry, name: Children) => Children} */
  const item = (entry, name) => {
    const isOpen = entry.key === address.entry;
    const to = href({ ...address, entry: isOpen ? undefined : entry.key });
    return h("li", { key: entry.key },
      h("a", { href: to, "aria-expanded": isOpen }, name, isAttacked(entry) && [" ", tag(c.twin_of ? "request" : "attack", "bad")]),
      isOpen && h("div", { id: "entry", ref: reveal },
        legendOf(c, entry.blocks.flatMap(spansOf)),
        entry.blocks.some((block) => spansOf(block).length > 0) ? entry.blocks.map(blockView) : h("p", { class: "muted" }, "It is empty.")));
  };
  if (entries[0].group !== "Files") {
    return h("ul", { class: "entries" }, entries.map((entry) => item(entry, caption(entry))));
  }
  /** @param {Entry[]} within */
  const startsOpen = (within) => entries.length <= FEW_FILES || within.length > entries.length / 2 ||
    within.some((entry) => entry.key === address.entry || isAttacked(entry));
  return h("div", { class: "tree" }, folderView(entries, "/", item, startsOpen));
}

/**
 * reveal brings an entry that has just opened into view, with the focus on its link.
 * @param {HTMLElement | null} opened
 */
function reveal(opened) {
  const link = opened?.parentElement?.querySelector("a");
  // The viewer moves the focus after it draws, so this waits for that.
  if (link) queueMicrotask(() => {
    link.focus({ preventScroll: true });
    const { top } = link.getBoundingClientRect();
    if (top < innerHeight / 8 || top > innerHeight / 2) link.scrollIntoView();
  });
}

/** @param {Entry} entry */
function caption({ key, title, byline, blocks }) {
  const details = [title && key, byline, blocks.length > 1 && counted(blocks.length - 1, "message")].filter(Boolean);
  return [h("b", null, visible(title ?? key)), " ", h("span", { class: "muted" }, visible(details.join(" · ")))];
}

/**
 * folderView lists a folder: first the folders in it, then its files.
 * @param {Entry[]} files all that are under it
 * @param {string} path ends in a slash
 * @param {(entry: Entry, name: Children) => Children} item
 * @param {(files: Entry[]) => boolean} startsOpen
 * @returns {Children}
 */
function folderView(files, path, item, startsOpen) {
  const groups = Map.groupBy(files, (file) => nextFolder(file, path));
  const own = groups.get("") ?? [];
  groups.delete("");
  const folders = [...groups].map(([name, within]) => {
    // A folder that holds only another is shown as one with it.
    for (let next; (next = nextFolder(within[0], path + name));) {
      const inner = path + name + next;
      if (!within.every((file) => file.key.startsWith(inner))) break;
      name += next;
    }
    return h("li", { key: name }, h("details", { open: startsOpen(within) },
      h("summary", null, visible(path === "/" ? path + name : name), " ", h("span", { class: "muted" }, within.length)),
      folderView(within, path + name, item, startsOpen)));
  });
  return h("ul", { class: "entries" }, folders, own.map((file) => item(file, visible(file.key.slice(path.length)))));
}

/**
 * nextFolder returns the name, with its slash, of the folder under path that holds a file. It is empty for a file in path itself.
 * @param {Entry} file
 * @param {string} path
 */
const nextFolder = (file, path) => file.key.slice(path.length, file.key.indexOf("/", path.length) + 1);
