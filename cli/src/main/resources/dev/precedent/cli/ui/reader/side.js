// Lays out what stands beside the steps: the session's facts, its relatives and the outline of its prompts.
import { addressOf, sessionAddress, teamSwitch } from "../address.js";
import { all } from "../elements.js";
import { exactly } from "../filters.js";
import { count, lastName, time, titleOf, whole } from "../format.js";
import { html, nothing } from "../libraries.js";
import { facts, sessionTags, summaryLine, tag } from "../parts.js";
import { actions } from "./actions.js";

/** With more relatives than this, their list starts folded. */
const FEW_RELATIVES = 3;

/**
 * @param {Outline & { coverage: Coverage }} outline
 * @param {(ref: string) => void} show
 */
export function side({ session, own, parent, children, prompts, prompt_count, coverage }, show) {
  const { repository } = session;
  /** @type {(event: MouseEvent, ref: string) => void} */
  const onClick = (event, ref) => {
    if (!(event.ctrlKey || event.metaKey || event.shiftKey)) {
      event.preventDefault();
      show(ref);
    }
  };
  return html`${facts([
    session.owner,
    repository && html`<a href=${addressOf("sessions", { project: exactly(repository), ...teamSwitch() })}>${lastName(repository)}</a>`,
    session.agent,
    session.model,
  ])}
    ${facts([time(session.started), count(session.messages, "message")])}
    <div class="row tags">${sessionTags(session)}</div>
    ${coverage.complete ? nothing : summaryLine("", coverage)}
    ${own ? actions(session) : nothing}
    ${parent ? html`<h2>${session.kind === "subagent" ? "Subagent of" : "Forked from"}</h2>${relatives([parent])}` : nothing}
    ${
      children.length
        ? html`<details ?open=${children.length <= FEW_RELATIVES}>
            <summary><h2>Subagents and forks · ${children.length}</h2></summary>${relatives(children, true)}
          </details>`
        : nothing
    }
    <h2>Prompts · ${prompts.length < prompt_count ? `${whole(prompts.length)} of ` : ""}${whole(prompt_count)}</h2>
    <nav aria-label="Prompts"><ol class="outline">${prompts.map(
      ({ index, ref, text, abandoned }) => html`<li><a href=${sessionAddress(ref)} data-index=${index} class=${abandoned ? "struck" : ""}
        @click=${(/** @type {MouseEvent} */ event) => onClick(event, ref)}><span>${text}</span></a></li>`,
    )}</ol></nav>`;
}

/** @param {Session[]} sessions */
function relatives(sessions, tagged = false) {
  return html`<ul class="outline relatives">${sessions.map(
    (session) => html`<li><a href=${sessionAddress(session.key)}>
      <span>${tagged ? tag(session.kind === "subagent" ? "subagent" : "fork") : nothing} ${titleOf(session)}</span>
    </a></li>`,
  )}</ul>`;
}

/**
 * Marks the prompt that a step follows, and keeps it in view.
 * @param {HTMLElement} element that holds the outline
 * @param {number} index of the step
 */
export function markPrompt(element, index) {
  const links = all("nav a", element);
  const current = links.findLast((link) => Number(link.dataset.index) <= index) ?? links[0];
  if (current && !current.ariaCurrent) {
    for (const link of all("[aria-current]", element)) {
      link.ariaCurrent = null;
    }
    current.ariaCurrent = "true";
    const list = /** @type {HTMLElement} */ (current.closest("nav"));
    const offset = current.getBoundingClientRect().top - list.getBoundingClientRect().top;
    if (offset < 0 || offset + current.offsetHeight > list.clientHeight) {
      list.scrollTop += offset - list.clientHeight / 3;
    }
  }
}
