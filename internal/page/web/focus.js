// Moves the focus and the scroll position as the address changes.

/** @import { Address } from "./address.js" */

/** @param {string} selector */
const find = (selector) => /** @type {HTMLElement | null} */ (document.querySelector(selector));

/** rememberLinks notes in the history which link left an address, so that Back returns to it. */
export function rememberLinks() {
  addEventListener("click", (event) => {
    const link = /** @type {Element} */ (event.target).closest("main a[href^='#']");
    if (link) history.replaceState({ link: link.getAttribute("href"), scrollY }, "");
  });
}

/** showOpenRow scrolls the list, and not the page, if the open item's row is out of sight. */
function showOpenRow() {
  const list = find("#list");
  const row = find('#list a[aria-current="true"]')?.getBoundingClientRect();
  if (!list || !row) return;
  const { top, bottom } = list.getBoundingClientRect();
  if (row.top < top || row.bottom > Math.min(bottom, innerHeight)) list.scrollTop += row.top - top - row.height;
}

/**
 * moveFocus is called once an address is drawn.
 * @param {Address | undefined} from undefined when the page has just loaded
 * @param {Address} to
 */
export function moveFocus(from, to) {
  const opened = to.open && to.open !== from?.open;
  if (document.activeElement?.id === "search" && !opened) {
    if (from?.q !== to.q) scrollTo(0, 0);
    return;
  }
  const inMenu = document.activeElement?.matches("select");
  const left = from && !inMenu && history.state?.link && find(`main a[href="${CSS.escape(history.state.link)}"]`);
  if (left && left.checkVisibility()) {
    scrollTo(0, history.state.scrollY);
    left.focus();
  } else if (opened) {
    scrollTo(0, 0);
    showOpenRow();
    find("#detail h2")?.focus();
  } else if (!from || inMenu) {
    return;
  } else if (to.view !== from.view) {
    scrollTo(0, 0);
    find("main h1")?.focus();
  } else if (from.open && !to.open) {
    (find(`#list a[data-key="${CSS.escape(from.open)}"]`) ?? find("#count"))?.focus();
  } else if (!document.activeElement?.matches("a[href], button, summary, [tabindex]")) {
    // What had the focus is gone, as a filter is once it is lifted.
    const heading = find("#detail h2") ?? find("#count") ?? find("main h1");
    heading?.focus();
  }
}
