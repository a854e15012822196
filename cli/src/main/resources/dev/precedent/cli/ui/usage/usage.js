// Shows tokens and cost over time, by project, model or agent. Each bar and row leads to its sessions.
import { addressOf, go } from "../address.js";
import { askFor } from "../api.js";
import { byId } from "../elements.js";
import { exactly, sessionControls, sessionFilters } from "../filters.js";
import { cost, count, dollars, lastName, short } from "../format.js";
import { html, nothing } from "../libraries.js";
import { choice, empty, summaryLine } from "../parts.js";
import { drawBars } from "./chart.js";
import { byName, byPeriod, sum, UNKNOWN } from "./sums.js";

/** The names after this many share one colour. */
const COLOURS = 6;

/** @type {View} */
export const usage = {
  title: "Usage",

  controls: (route) => html`<h1>Usage</h1>
    <div class="row">
      ${sessionControls(route)}
      <span class="end">${choice(route, "by", "Group by", [
        ["", "Project"],
        ["model", "Model"],
        ["agent", "Agent"],
      ])}</span>
      ${choice(route, "measure", "Measure", [
        ["", "Cost"],
        ["tokens", "Tokens"],
      ])}
    </div>`,

  async open(visit) {
    const { route } = visit;
    const by = route.values.get("by") ?? "project";
    const measure = route.values.get("measure") === "tokens" ? "tokens" : "cost";
    const filters = sessionFilters(route);
    const report = await askFor(visit, "daily", { ...filters, by: by === "project" ? "repository" : by });
    const line = summaryLine(count(report.sessions, "session"), report.coverage);
    if (!report.groups.length) {
      visit.draw(html`${line}${empty(report.coverage, "No usage is recorded", "Take a filter away. Some agents record no tokens.")}`);
      return;
    }
    const names = byName(report.groups, measure);
    const { unit, periods } = byPeriod(report.groups);
    /** @type {(name?: string, period?: import("./sums.js").Period) => string} */
    const sessionsOf = (name, period) =>
      addressOf("sessions", {
        ...filters,
        ...(name && name !== UNKNOWN && { [by]: by === "agent" ? name : exactly(name) }),
        ...(name === UNKNOWN && by === "project" && { project: exactly("") }),
        ...(period && { since: period.since, until: period.until }),
        as: "cost",
      });
    /** @param {string} name */
    const label = (name) => (name === UNKNOWN ? `No ${by}` : by === "project" ? lastName(name) : name);
    const heading = `${measure === "cost" ? "Estimated cost" : "Tokens"} by ${unit}`;
    const nameRows = names.map((one, index) => ({
      ...one,
      label: html`<span class="swatch series-${Math.min(index, COLOURS)}"></span>
        ${one.name === UNKNOWN && by !== "project" ? "Not recorded" : html`<a data-item href=${sessionsOf(one.name)} title=${one.name}>${label(one.name)}</a>`}`,
    }));
    const periodRows = periods
      .filter((period) => period.rows.length)
      .map((period) => ({ ...sum(period.rows), label: html`<a data-item href=${sessionsOf(undefined, period)}>${period.since}</a>` }));
    visit.draw(html`${line}${totals(report)}
      <h2>${heading}</h2>
      <div class="chart"><canvas id="chart" role="img" aria-label="${heading}. The tables below have the same figures."></canvas></div>
      ${table(by, nameRows, measure)}
      <details class="periods"><summary>Each ${unit} as a table</summary>${table(unit, periodRows.toReversed(), measure)}</details>
      ${notes(report)}`);

    const coloured = names.slice(0, COLOURS).map(({ name }) => name);
    const series = [...coloured, ...(names.length > COLOURS ? [undefined] : [])].map((name) => ({
      label: name ? label(name) : "Others",
      data: periods.map(({ rows }) => sum(rows.filter(({ detail }) => (name ? detail === name : !coloured.includes(detail))))[measure]),
    }));
    await drawBars(
      /** @type {HTMLCanvasElement} */ (byId("chart")),
      {
        labels: periods.map(({ since }) => (unit === "month" ? since.slice(0, 7) : since)),
        series,
        format: measure === "cost" ? dollars : short,
        choose: (bar, index) => go(sessionsOf(coloured[index], periods[bar])),
      },
      visit.signal,
    );
  },
};

/** @param {UsageReport} report */
function totals({ total }) {
  const figures = [
    ["Estimated cost", cost(total.estimated_cost, total.estimated_cost_partial)],
    ...(total.cost ? [["Recorded cost", cost(total.cost, total.cost_partial)]] : []),
    ["Input tokens", short(total.input + total.cache_write)],
    ["Read from cache", short(total.cache_read)],
    ["Output tokens", short(total.output)],
  ];
  return html`<dl class="totals">${figures.map(([name, value]) => html`<div><dt>${name}</dt><dd>${value}</dd></div>`)}</dl>`;
}

/**
 * @param {string} heading
 * @param {(import("./sums.js").Sum & { label: unknown })[]} rows
 * @param {"tokens" | "cost"} measure
 */
function table(heading, rows, measure) {
  const largest = Math.max(...rows.map((row) => row[measure]));
  return html`<table class="full shares">
    <tr><th>${heading}</th><th>Share</th><th class="number">Tokens</th><th class="number">Estimated cost</th></tr>
    ${rows.map(
      (row) => html`<tr>
        <td>${row.label}</td>
        <td><progress aria-label="Share of the largest" max=${largest || 1} value=${row[measure]}></progress></td>
        <td class="number">${short(row.tokens)}</td>
        <td class="number">${cost(row.cost, row.partial)}</td>
      </tr>`,
    )}
  </table>`;
}

/** @param {UsageReport} report */
function notes({ prices_as_of, unpriced_models, partial_sessions, groups, timed_out }) {
  return html`<p class="note">
    ≥ marks a sum that leaves something out. The estimate uses list prices of ${prices_as_of}, whatever plan you pay for. Only some agents record a cost, and that is not added to it.
    ${unpriced_models.length ? `It leaves out models with no price: ${unpriced_models.join(", ")}.` : nothing}
    ${partial_sessions ? `Tokens are missing from ${count(partial_sessions, "session")}.` : nothing}
    ${groups.some((row) => row.key === UNKNOWN) ? "Usage with no date is not in the chart." : nothing}
    ${timed_out ? "Time ran out before all sessions were counted; choose fewer." : nothing}
  </p>`;
}
