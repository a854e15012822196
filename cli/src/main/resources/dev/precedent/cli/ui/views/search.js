// Searches as the user types. With nothing typed, it lists the latest sessions.
import { addressOf, go, here, refresh, teamSwitch } from "../address.js";
import { ask, askFor } from "../api.js";
import { entryControls, entryFilters, inputValue, sessionControls, sessionFilters, teamControl } from "../filters.js";
import { count, whole } from "../format.js";
import { moveFocus } from "../keys.js";
import { html, nothing } from "../libraries.js";
import { choice, empty, more, sessionList, summaryLine } from "../parts.js";
import { hitList } from "./hits.js";

const PAGE_SIZE = 12;
const TRAIL_SIZE = 20;
const LATEST = 20;

/** A ref, a key or a session's id. */
const PLACE = /^(?:[\da-f]{10}(?::\d+(?:@\d+)?)?|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})$/i;

/** Whether Enter was pressed before the results were there. */
let wantsFirst = false;

/** @type {View} */
export const search = {
  title: "Search",

  controls: (route) => html`<search>
    <input id="query" class="query" type="search" aria-label="Search your history" autocomplete="off" spellcheck="false"
      placeholder="Words, a question or a &quot;phrase&quot;"
      .value=${route.values.get("q") ?? ""} @input=${onInput} @keydown=${onKey}>
    <div class="row">
      ${teamControl(route)} ${sessionControls(route)} ${entryControls(route)}
      <span class="end">${choice(route, "as", "Order", [
        ["", "Best"],
        ["trail", "Trail"],
      ])}</span>
    </div>
  </search>`,

  async open(visit) {
    const query = visit.route.values.get("q") ?? "";
    const wantsEntries = query.trim() || Object.values(entryFilters(visit.route)).some(Boolean);
    if (query.trim()) {
      document.title = `${query} · Precedent`;
    }
    visit.draw(await (wantsEntries ? hits(visit, query) : latest(visit)));
    if (wantsFirst && !visit.signal.aborted) {
      wantsFirst = false;
      moveFocus(1);
    }
  },
};

/**
 * All letters that are typed in one go make one entry in the browser's history.
 * @param {Event} event
 */
function onInput(event) {
  const address = here({ q: inputValue(event), limit: null });
  wantsFirst = false;
  if (history.state?.typing && !history.state.focus) {
    go(address, { typing: true });
  } else {
    history.pushState({ inner: true, typing: true }, "", address);
    refresh();
  }
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.isComposing || !["Enter", "ArrowDown", "Escape"].includes(event.key)) {
    return;
  }
  event.preventDefault();
  if (event.key === "Escape") {
    /** @type {HTMLElement} */ (event.target).blur();
  } else if (document.querySelector("#content[aria-busy=true]")) {
    wantsFirst = true;
  } else {
    moveFocus(1);
  }
}

/**
 * Scripted runs and subagents can be so many that they hide the rest.
 * @param {Visit} visit
 */
async function latest(visit) {
  const filters = { ...sessionFilters(visit.route), ...teamSwitch() };
  const [{ sessions, total, coverage }, own] = await Promise.all([
    askFor(visit, "sessions", { ...filters, limit: LATEST }),
    ask("sessions", { ...filters, kind: "interactive", limit: LATEST }, visit.signal),
  ]);
  const all = html`<a href=${addressOf("sessions", filters)}>${count(total, "session")} in all</a>`;
  return html`${summaryLine(total ? html`The latest ${own.total ? "interactive " : ""}sessions · ${all}` : "", coverage)}
    ${total ? sessionList(own.total ? own.sessions : sessions) : empty(coverage, "No sessions", "Take a filter away.")}`;
}

/**
 * @param {Visit} visit
 * @param {string} query
 */
async function hits(visit, query) {
  const { route } = visit;
  const asTrail = route.values.get("as") === "trail" && query.trim() !== "";
  const limit = Number(route.values.get("limit")) || (asTrail ? TRAIL_SIZE : PAGE_SIZE);
  const filters = { ...sessionFilters(route), ...entryFilters(route) };
  const result = await askFor(visit, asTrail ? "trail" : "search", { ...filters, ...teamSwitch(), query, limit });
  const place = PLACE.test(query.trim()) ? await placeNamed(query.trim(), visit.signal) : undefined;
  const general = Object.values(filters).some(Boolean) ? "Take a filter away, or try other words." : "Try other words.";
  const advice = /[\p{L}\p{N}]/u.test(query || "a") ? general : "Search matches letters and digits. Find in a session takes any text.";
  return html`${summaryLine(place && !result.items.length ? "" : describe(result, asTrail), result.coverage)}
    ${place}
    ${result.items.length || place ? hitList(result.items, asTrail) : empty(result.coverage, "No matches", advice)}
    ${result.items.length >= limit && (result.total > limit || !result.total_exact) ? more(limit * 2) : nothing}`;
}

/**
 * A link to the place that was pasted, if there is such a session.
 * @param {string} ref
 * @param {AbortSignal} signal
 */
async function placeNamed(ref, signal) {
  const found = await ask("sessions", { session: ref.split(":")[0], ...teamSwitch() }, signal).catch(() => undefined);
  return found?.sessions.length ? sessionList(found.sessions.map((session) => ({ ...session, key: ref }))) : undefined;
}

/**
 * @param {Hits} result
 * @param {boolean} asTrail
 */
function describe({ items, total, total_exact, timed_out, missing_words, corrections = {}, weak, hidden }, asTrail) {
  const noun = asTrail ? "exchange" : weak ? "weak match" : "hit";
  const found = count(total_exact ? total : items.length, noun, weak ? "weak matches" : undefined);
  const sentences = [
    total_exact && total > items.length && `${whole(items.length)} of ${found}`,
    total_exact && total > 0 && total <= items.length && found,
    !total_exact && `${found} of many`,
    asTrail && total > 0 && "oldest first",
    ...missing_words.map((word) =>
      Object.hasOwn(corrections, word) ? `searched for “${corrections[word]}”, not “${word}”` : `“${word}” occurs nowhere`,
    ),
    timed_out && "time ran out",
    hidden.injected && html`<a href=${here({ role: "system" })}>${whole(hidden.injected)} in injected text</a>`,
  ];
  return sentences.filter(Boolean).map((sentence, index) => html`${index ? " · " : ""}${sentence}`);
}
