// Lists the sessions that the filters select, such as one project's, or tells what was done in them.
import { teamSwitch } from "../address.js";
import { askFor } from "../api.js";
import { kindControl, sessionControls, sessionFilters, teamControl } from "../filters.js";
import { cost, count, lastName, short, time } from "../format.js";
import { html, nothing } from "../libraries.js";
import { choice, empty, facts, more, sessionList, summaryLine } from "../parts.js";
import { sum } from "../usage/sums.js";
import { recap } from "./recap.js";

const PAGE_SIZE = 50;

/** @type {View} */
export const sessions = {
  title: "Sessions",
  section: "projects",

  controls: (route) => html`<h1>${lastName((route.values.get("project") ?? "All projects").replace(/^=/, "")) || "No project"}</h1>
    <div class="row">
      ${route.values.has("as") ? nothing : teamControl(route)} ${sessionControls(route)} ${kindControl(route)}
      <span class="end">${choice(route, "as", "Show", [
        ["", "Latest"],
        ["cost", "Costliest"],
        ["recap", "Recap"],
      ])}</span>
    </div>`,

  async open(visit) {
    const { values } = visit.route;
    const filters = { ...sessionFilters(visit.route), kind: values.get("kind") };
    const list = values.get("as") === "recap" ? recap : values.get("as") === "cost" ? costliest : latest;
    visit.draw(await list(visit, filters, Number(values.get("limit")) || PAGE_SIZE));
  },
};

/** @typedef {(visit: Visit, filters: Values, limit: number) => Promise<unknown>} List */

/** @type {List} */
async function latest(visit, filters, limit) {
  const { sessions, total, coverage } = await askFor(visit, "sessions", { ...filters, ...teamSwitch(), limit });
  return html`${summaryLine(count(total, "session"), coverage)}
    ${total ? sessionList(sessions) : empty(coverage, "No sessions", "Take a filter away.")}
    ${total > limit ? more(limit * 2) : nothing}`;
}

/** @type {List} */
async function costliest(visit, filters, limit) {
  const { groups, total, coverage } = await askFor(visit, "usage", filters);
  const items = groups
    .toSorted((one, other) => (other.estimated_cost ?? 0) - (one.estimated_cost ?? 0))
    .slice(0, limit)
    .map(
      (group) => html`<li>
        <div class="heading">
          <a data-item href="#/session/${group.key}">${group.detail ?? `Session ${group.key}`}</a>
          <time>${time(group.time)}</time>
        </div>
        ${facts([cost(group.estimated_cost, group.estimated_cost_partial), `${short(sum([group]).tokens)} tokens`])}
      </li>`,
    );
  const estimate = cost(total.estimated_cost, total.estimated_cost_partial);
  return html`${summaryLine(`${count(groups.length, "session")} with usage; estimated cost ${estimate}`, coverage)}
    ${items.length ? html`<ul class="list">${items}</ul>` : empty(coverage, "No usage is recorded", "Take a filter away.")}
    ${groups.length > limit ? more(limit * 2) : nothing}`;
}
