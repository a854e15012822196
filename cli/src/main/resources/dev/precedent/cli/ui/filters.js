// The filters' controls. Their values are in the address, under the names that the server takes.
import { go, here } from "./address.js";
import { ask } from "./api.js";
import { date } from "./format.js";
import { html, nothing } from "./libraries.js";

/** @typedef {[string, string][]} Options values and their texts */

/** @type {Options} */
const TIMES = [
  ["today", "Today"],
  ["7d", "Last 7 days"],
  ["30d", "Last 30 days"],
  ["3mo", "Last 3 months"],
  ["1y", "Last year"],
];

/** @type {Options} */
const ROLES = [
  ["user", "Prompts"],
  ["assistant", "Replies"],
  ["thinking", "Thinking"],
  ["tool_call", "Tool calls"],
  ["tool_result", "Tool results"],
  ["summary", "Summaries"],
  ["system", "Injected text"],
];

/** @type {Options} */
const OUTCOMES = [
  ["failed", "Failed"],
  ["ok", "Succeeded"],
];

const DATES = "dates";

/** Filters that only a link sets. */
const LINKED = ["model", "lineage"];

/** @type {Options} */
const KINDS = [
  ["interactive", "Interactive"],
  ["scripted", "Scripted"],
  ["subagent", "Subagents"],
];

const known = { team: false, projects: /** @type {Options} */ ([]), agents: /** @type {Options} */ ([]) };

/** Loads the projects and agents to choose from. @param {Status} status */
export async function loadOptions(status) {
  const { projects, without_project } = await ask("projects");
  const names = Map.groupBy(projects, (project) => project.name);
  known.team = status.team ?? false;
  known.agents = status.agents.map(({ agent }) => [agent, agent]);
  known.projects = projects.map(({ name, repository }) => [exactly(repository), names.get(name)?.length === 1 ? name : repository]);
  known.projects.sort((one, other) => one[1].localeCompare(other[1]));
  known.projects.push(...(without_project ? /** @type {Options} */ ([[exactly(""), "No project"]]) : []));
}

/**
 * The filter's value for a project or a model of just this name, and not for all that hold it.
 * @param {string} name
 */
export const exactly = (name) => `=${name}`;

/**
 * The filters that select sessions.
 * @param {Route} route
 * @returns {Values}
 */
export function sessionFilters({ values }) {
  return Object.fromEntries(["project", "agent", "since", "until", ...LINKED].map((name) => [name, values.get(name)]));
}

/**
 * The filters that select entries.
 * @param {Route} route
 * @returns {Values}
 */
export function entryFilters({ values }) {
  const outcome = OUTCOMES.find(([name]) => name === values.get("outcome"));
  return { role: values.get("role"), ...(outcome && { [outcome[0]]: "true" }) };
}

/** @param {Route} route */
export function sessionControls({ values }) {
  const linked = LINKED.filter((name) => values.has(name)).map(
    (name) => html`<button class="chosen" aria-label="Remove the filter by ${name}" @click=${() => change({ [name]: null })}>
      ${name}: ${values.get(name)?.replace(/^=/, "")} ✕
    </button>`,
  );
  return [
    select("Project", "All projects", known.projects, values.get("project"), (project) => change({ project })),
    select("Agent", "All agents", known.agents, values.get("agent"), (agent) => change({ agent })),
    timeControls(values),
    linked,
  ];
}

/** @param {Route} route */
export function teamControl({ values }) {
  return known.team ? select("Whose", "My history", [["true", "With the team’s"]], values.get("team"), (team) => change({ team })) : nothing;
}

/** @param {Route} route */
export function kindControl({ values }) {
  return select("Kind", "All kinds", KINDS, values.get("kind"), (kind) => change({ kind }));
}

/** @param {Route} route */
export function entryControls({ values }) {
  return [
    select("Role", "All roles", ROLES, values.get("role"), (role) => change({ role })),
    select("Outcome", "Any outcome", OUTCOMES, values.get("outcome"), (outcome) => change({ outcome })),
  ];
}

/** @param {URLSearchParams} values */
function timeControls(values) {
  const dated = values.has("until") || /^\d{4}-\d\d-\d\d$/.test(values.get("since") ?? "");
  /** @type {(since: string) => void} */
  const choose = (since) =>
    change(since === DATES ? { since: null, until: date(new Date().toISOString()) } : { since, until: null });
  /** @type {(name: string, label: string) => unknown} */
  const field = (name, label) =>
    html`<input type="date" aria-label=${label} .value=${values.get(name) ?? ""}
      @change=${(/** @type {Event} */ event) => isWholeDate(inputValue(event)) && change({ [name]: inputValue(event) })}>`;
  return html`${select("Time", "Any time", [...TIMES, [DATES, "Between dates"]], dated ? DATES : values.get("since"), choose)}
    ${dated ? [field("since", "From"), field("until", "Until")] : nothing}`;
}

/**
 * @param {string} label
 * @param {string} none the text for no filter
 * @param {Options} options
 * @param {string | null} current may be none of the options, if the address was typed
 * @param {(value: string) => void} choose
 */
function select(label, none, options, current, choose) {
  const unlisted = current && !options.some(([value]) => value === current) ? [[current, current.replace(/^=/, "")]] : [];
  return html`<select aria-label=${label} class=${current ? "chosen" : ""}
      @change=${(/** @type {Event} */ event) => choose(inputValue(event))}>
    ${[["", none], ...options, ...unlisted].map(
      ([value, text]) => html`<option value=${value} .selected=${value === (current ?? "")}>${text}</option>`,
    )}
  </select>`;
}

/**
 * A year passes through 0002, 0020 and 0202 while it is typed.
 * @param {string} value
 */
function isWholeDate(value) {
  return !value.startsWith("0");
}

/** @param {Values} changes */
function change(changes) {
  go(here({ ...changes, limit: null }));
}

/** @param {Event} event */
export function inputValue(event) {
  return /** @type {HTMLInputElement} */ (event.target).value;
}
