// Lists the sessions that the filters select, such as one project's, or tells what was done in them.
import { askFor } from "../api.js";
import { sessionControls, sessionFilters } from "../filters.js";
import { count, lastName } from "../format.js";
import { html, nothing } from "../libraries.js";
import { choice, empty, more, sessionList, summaryLine } from "../parts.js";
import { recap } from "./recap.js";

const PAGE_SIZE = 50;

/** @type {View} */
export const sessions = {
  title: "Sessions",
  section: "projects",

  controls: (route) => html`<h1>${lastName(route.values.get("project") ?? "All projects")}</h1>
    <div class="row">
      ${sessionControls(route)}
      <span class="end">${choice(route, "as", "Show", [
        ["", "Latest"],
        ["largest", "Largest"],
        ["recap", "Recap"],
      ])}</span>
    </div>`,

  async open(visit) {
    visit.draw(await (visit.route.values.get("as") === "recap" ? recap(visit) : list(visit)));
  },
};

/** @param {Visit} visit */
async function list(visit) {
  const { route } = visit;
  const limit = Number(route.values.get("limit")) || PAGE_SIZE;
  const sort = route.values.get("as") === "largest" ? "importance" : "recent";
  const { sessions, total, coverage } = await askFor(visit, "sessions", { ...sessionFilters(route), limit, sort });
  return html`${summaryLine(count(total, "session"), coverage)}
    ${total ? sessionList(sessions) : empty(coverage, "No sessions", "Take a filter away.")}
    ${total > limit ? more(limit * 2) : nothing}`;
}
