// Templates that several views use. They escape every value.
import { go, here, sessionAddress } from "./address.js";
import { count, lastName, time, titleOf } from "./format.js";
import { html, nothing } from "./libraries.js";

/**
 * Fills the content when there is nothing else to show.
 * @param {string} heading
 * @param {unknown} advice
 */
export function state(heading, advice, action = /** @type {unknown} */ (nothing)) {
  return html`<div class="state"><h2>${heading}</h2><p class="advice">${advice}</p>${action}</div>`;
}

/**
 * Says why an answer is empty.
 * @param {Coverage} coverage
 * @param {string} heading
 * @param {unknown} advice
 */
export function empty(coverage, heading, advice) {
  if (coverage.looked_in) {
    const places = html`<code>precedent agents</code> lists the places that were looked in.`;
    return state("No transcripts found", html`${places} <code>precedent sync PATH</code> reads another.`);
  }
  if (!coverage.files && coverage.gaps.some((gap) => gap.reason === "pending")) {
    return state("Nothing has been read yet", "Sessions appear here as they are read.");
  }
  const missed = teamGap(coverage) ? "Not everything was searched." : html`Not everything was searched; see <a href="#/health">Health</a>.`;
  return state(heading, coverage.complete ? advice : missed);
}

/**
 * A line about an answer, with what it rests on.
 * @param {unknown} text
 * @param {Coverage} coverage
 */
export function summaryLine(text, coverage) {
  const facts = [
    coverage.complete ? "complete" : "INCOMPLETE",
    count(coverage.files, "file"),
    coverage.unparsed && `${coverage.unparsed} unparsed`,
    coverage.undated && `${count(coverage.undated, "undated session")} left out`,
    coverage.gap_count && count(coverage.gap_count, "gap"),
    coverage.not_archived && `${count(coverage.not_archived.files, "file")} not archived`,
    coverage.team && count(coverage.team.publisher_count, "publisher"),
    teamGap(coverage) && `the team’s cluster: ${teamGap(coverage)}`,
  ];
  const publishers = coverage.team?.publishers.map(({ owner, until }) => `${owner}: ${until ? `up to ${time(until)}` : "not finished"}`);
  const warning = !coverage.complete || coverage.not_archived;
  return html`<p class="note summary-line" role="status">
    <span>${text}</span>
    <a class="coverage ${warning ? "incomplete" : ""}" href="#/health" title=${publishers?.join("\n") ?? nothing}>coverage: ${facts.filter(Boolean).join(", ")}</a>
  </p>`;
}

/**
 * Why the team's cluster was not searched in full, if it was not. Such a gap lies in no line of a file.
 * @param {Coverage} coverage
 */
function teamGap({ gaps }) {
  return gaps.find((gap) => gap.line === 0)?.detail;
}

/** @param {unknown[]} items those that are empty are left out */
export function facts(items) {
  return html`<div class="facts">${items.filter(Boolean).map((item) => html`<span>${item}</span>`)}</div>`;
}

/** @param {string} text */
export function tag(text, kind = "") {
  return html`<span class="tag ${kind}">${text}</span>`;
}

/** @param {ListedSession} session */
export function sessionTags(session) {
  return [
    session.live ? tag("running", "good") : nothing,
    session.kind === "interactive" ? nothing : tag(session.kind),
    session.on_disk ? nothing : tag("only in the archive"),
  ];
}

/** @param {ListedSession[]} sessions */
export function sessionList(sessions) {
  return html`<ul class="list">${sessions.map(
    (session) => html`<li>
      <div class="heading">
        <a data-item href=${sessionAddress(session.key)}>${titleOf(session)}</a>
        ${sessionTags(session)}
        <time>${time(session.ended)}</time>
      </div>
      ${facts([session.owner, lastName(session.repository ?? ""), session.agent, session.model, count(session.messages, "message")])}
    </li>`,
  )}</ul>`;
}

/**
 * Buttons of which one is pressed. The first stands for no value.
 * @param {Route} route
 * @param {string} name
 * @param {string} label
 * @param {[string, string][]} choices values and their texts
 */
export function choice(route, name, label, choices) {
  const current = route.values.get(name) ?? "";
  return html`<span class="switch" role="group" aria-label=${label}>${choices.map(
    ([value, text]) =>
      html`<button aria-pressed=${value === current} @click=${() => go(here({ [name]: value, limit: null }))}>${text}</button>`,
  )}</span>`;
}

/**
 * Lengthens a list by raising the `limit` in the address.
 * @param {number} limit
 */
export function more(limit) {
  return html`<div class="row"><button @click=${() => go(here({ limit }), { scroll: scrollY })}>Show more</button></div>`;
}
