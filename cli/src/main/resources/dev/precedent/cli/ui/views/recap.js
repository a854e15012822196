// Tells what was done, by project and day, the latest day first.
import { askFor } from "../api.js";
import { count, date } from "../format.js";
import { html, nothing } from "../libraries.js";
import { empty, facts, summaryLine, tag } from "../parts.js";

/**
 * With no time given, it takes the week that ends with the latest session, so that an idle project has a recap too.
 * @param {Visit} visit
 * @param {Values} filters
 */
export async function recap(visit, filters) {
  const open = !filters.since && !filters.until;
  const last = open ? (await askFor(visit, "sessions", { ...filters, limit: 1 })).sessions[0]?.ended : null;
  const until = last ? date(last) : filters.until;
  const { projects, coverage } = await askFor(visit, "recap", { ...filters, until });
  const sections = projects.map(
    ({ name, days }) => html`${projects.length > 1 || !filters.project ? html`<h2>${name ?? "No project"}</h2>` : nothing}
      ${days.toReversed().map(day)}`,
  );
  return html`${summaryLine(filters.since ? "Requests and their outcomes" : `The 7 days up to ${until ?? "today"}`, coverage)}
    ${sections.length ? sections : empty(coverage, "Nothing was done in this time", "Choose a longer one.")}`;
}

/** @param {RecapDay} day */
function day({ date, requests, commits, pull_requests }) {
  return html`<h3 class="day">${date ?? "Undated"}</h3>
    <ul class="list">${requests.map(
      ({ ref, text, outcome, agent, files_edited }) => html`<li>
        <a data-item href="#/session/${ref}">${text}</a>
        <div class="result">${outcome?.text}</div>
        ${facts([agent, files_edited && `${count(files_edited, "file")} changed`])}
      </li>`,
    )}</ul>
    ${commits.map(
      ({ ref, hash, subject }) =>
        html`<a class="delivery" data-item href="#/session/${ref}">${tag(`commit ${hash ?? ""}`)} ${subject}</a>`,
    )}
    ${pull_requests.map(
      ({ ref, action, name, title }) =>
        html`<a class="delivery" data-item href="#/session/${ref}">${tag(`${action} ${name}`, "good")} ${title}</a>`,
    )}`;
}
