// The keys of every view. j and k move the focus among the elements marked data-item, so Enter does what it always does.
import { addressOf, currentRoute, go } from "./address.js";
import { all, contentTop } from "./elements.js";
import { sessionFilters } from "./filters.js";

/**
 * The key, unless it was typed into a field or has a modifier.
 * @param {KeyboardEvent} event
 */
export function commandKey(event) {
  const typing = event.target instanceof HTMLInputElement || event.target instanceof HTMLSelectElement;
  return typing || event.ctrlKey || event.metaKey || event.altKey ? "" : event.key;
}

/** @param {KeyboardEvent} event */
export function onKey(event) {
  if (event.isComposing || event.defaultPrevented) {
    return;
  }
  const key = commandKey(event);
  if (key === "/") {
    focusSearch();
  } else if (key === "j" || key === "k") {
    moveFocus(key === "j" ? 1 : -1);
  } else if (key === "Escape" && history.state?.inner && currentRoute().view !== "search") {
    history.back();
  } else if (event.key === "Escape" && event.target instanceof HTMLElement) {
    event.target.blur();
  } else {
    return;
  }
  event.preventDefault();
}

function focusSearch() {
  if (!document.querySelector("input[type=search]")) {
    go(addressOf("search", sessionFilters(currentRoute())));
  }
  const box = /** @type {HTMLInputElement} */ (document.querySelector("input[type=search]"));
  box.focus();
  box.select();
}

/**
 * Starts from the focused item if that is in view, and else at the first that is.
 * @param {number} step
 */
export function moveFocus(step) {
  const top = contentTop();
  const items = all("[data-item]").filter((item) => item.checkVisibility());
  /** @param {HTMLElement} item */
  const inView = (item) => item.getBoundingClientRect().bottom > top && item.getBoundingClientRect().top < innerHeight;
  const focused = items.findIndex((item) => item.contains(document.activeElement) && inView(item));
  const next = focused < 0 ? (items.find(inView) ?? items[0]) : items[focused + step];
  next?.focus({ preventScroll: true });
  const shown = next?.closest("li") ?? next;
  shown?.scrollIntoView({ block: shown.offsetHeight > innerHeight / 2 ? "start" : "nearest" });
}
