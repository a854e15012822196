// Says for a moment what an action did.
import { explain } from "../api.js";
import { byId } from "../elements.js";

const SHOWN_MS = 3000;
let timer = 0;

/** @param {string} text */
export function toast(text) {
  byId("toast").textContent = text;
  clearTimeout(timer);
  timer = setTimeout(() => byId("toast").replaceChildren(), SHOWN_MS);
}

/**
 * Shows a failure, unless the work was only cancelled.
 * @param {unknown} error
 * @returns {undefined}
 */
export function report(error) {
  if (!(error instanceof DOMException && error.name === "AbortError")) {
    toast(explain(error));
  }
}
