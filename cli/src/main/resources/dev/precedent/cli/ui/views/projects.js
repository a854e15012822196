// Lists the projects.
import { addressOf } from "../address.js";
import { askFor } from "../api.js";
import { exactly } from "../filters.js";
import { count, date } from "../format.js";
import { html } from "../libraries.js";
import { empty, facts, summaryLine } from "../parts.js";

/** @type {View} */
export const projects = {
  title: "Projects",

  controls: () => html`<div class="row">
    <h1>Projects</h1>
    <a class="button end" href="#/sessions">All sessions</a>
    <a class="button" href="#/sessions?as=recap">Recap of all</a>
  </div>`,

  async open(visit) {
    const { projects, without_project, coverage } = await askFor(visit, "projects");
    const link = html`<a href=${addressOf("sessions", { project: exactly("") })}>${count(without_project, "session")} with no folder</a>`;
    visit.draw(html`${summaryLine([count(projects.length, "project"), without_project ? [", and ", link] : ""], coverage)}
      ${
        projects.length
          ? html`<ul class="list">${projects.map(item)}</ul>`
          : empty(coverage, "No projects", html`No session records its folder. See <a href="#/sessions">all sessions</a>.`)
      }`);
  },
};

/** @param {Project} project */
function item({ name, repository, sessions, last, agents }) {
  return html`<li>
    <div class="heading">
      <a data-item href=${addressOf("sessions", { project: exactly(repository) })}>${name}</a>
      <time>${date(last)}</time>
    </div>
    ${facts([count(sessions, "session"), agents.join(", "), repository])}
  </li>`;
}
