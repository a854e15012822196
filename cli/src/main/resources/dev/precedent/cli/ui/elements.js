// Finds elements of the page.

/** @param {string} id of an element that is known to exist */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {string} selector
 * @param {ParentNode} within
 */
export function all(selector, within = document) {
  return /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);
}

/** Where the visible content starts, below the bars that stay at the top. */
export function contentTop() {
  return Math.max(...all("#top, .toolbar").map((bar) => bar.getBoundingClientRect().bottom));
}
