// Shows what the store holds, what could not be read, and what doctor finds.
import { addressOf } from "../address.js";
import { askFor } from "../api.js";
import { count, date, size, whole } from "../format.js";
import { html, nothing } from "../libraries.js";
import { empty, summaryLine, tag } from "../parts.js";

/** @type {View} */
export const health = {
  title: "Health",

  controls: () => html`<h1>Health</h1>`,

  async open(visit) {
    const status = await askFor(visit, "status");
    visit.draw(page(status, html`<p class="note" role="status">Checking the archive and the index…</p>`));
    // A check would compete with a first sync, which also opens this view again at each step.
    if (status.coverage.gaps.length < status.coverage.gap_count && status.coverage.gaps.at(-1)?.reason === "pending") {
      visit.draw(page(status, html`<p class="note">The check follows when the history has been read.</p>`));
      return;
    }
    const { findings } = await askFor(visit, "doctor");
    const items = findings.map(
      ({ severity, message, ref }) =>
        html`<p>${tag(severity, severity)} ${message} ${ref ? html`<a data-item href="#/session/${ref}">${ref}</a>` : nothing}</p>`,
    );
    visit.draw(page(status, items.length ? items : html`<p>${tag("ok", "good")} The archive and the index are sound.</p>`));
  },
};

/**
 * @param {Status & { coverage: Coverage }} status
 * @param {unknown} check
 */
function page({ sessions, store, agents, bytes, coverage }, check) {
  return html`${summaryLine(count(sessions, "session"), coverage)}
    <h2>Gaps</h2>
    ${gaps(coverage)}
    <h2>Check of the store</h2>
    ${check}
    <h2>Agents</h2>
    ${agents.length ? agentTable(agents) : empty(coverage, "No sessions", "They appear here once an agent has written one.")}
    <h2>Store</h2>
    <p><code>${store}</code> keeps ${size(bytes.transcripts)} of transcripts in an archive of ${size(bytes.archive)}
      and an index of ${size(bytes.index)}. <code>precedent backup FILE</code> copies it.</p>`;
}

/** @param {Coverage} coverage */
function gaps({ gaps, gap_count, not_archived }) {
  const groups = [...Map.groupBy(gaps, (gap) => `${gap.reason} ${gap.detail}`).values()].map(
    (same) => html`<div class="gap">
      <p>${tag(same[0].reason, same[0].reason === "pending" ? "" : "warn")} ${same[0].detail ? `${same[0].detail}.` : ""} ${remedy(same[0])}</p>
      <pre>${same.map(({ file, line }) => `${file}:${line}`).join("\n")}</pre>
    </div>`,
  );
  return html`${gap_count ? groups : html`<p>${tag("none", "good")} Every transcript that was found has been read to its end.</p>`}
    ${gap_count > gaps.length ? html`<p class="note">And ${whole(gap_count - gaps.length)} more.</p>` : nothing}
    ${
      not_archived
        ? html`<p>${tag("not archived", "error")} ${count(not_archived.files, "file")} can be searched, but will be lost if
            the agent deletes them. The store cannot be written: ${not_archived.cause}.</p>`
        : nothing
    }`;
}

/** @param {Gap} gap */
function remedy({ reason, detail }) {
  if (reason === "pending") {
    return html`It has not been read yet. If that lasts, run <code>precedent sync</code>.`;
  }
  if (reason === "oversized") {
    return html`The line is too long to index. It is archived, and <code>precedent grep --raw</code> searches it.`;
  }
  return detail?.includes("archive")
    ? html`Run <code>precedent sync --verify</code> to repair it from the transcript, or <code>precedent restore</code> a backup.`
    : html`Fix that in the file, and it is read again.`;
}

/** @param {Status["agents"]} agents */
function agentTable(agents) {
  return html`<div class="wide"><table class="full">
    <tr><th>Agent</th><th class="number">Sessions</th><th class="number">Only in the archive</th><th>First</th><th>Latest</th></tr>
    ${agents.map(
      ({ agent, sessions, gone, first, last }) => html`<tr>
        <td><a data-item href=${addressOf("sessions", { agent })}>${agent}</a></td>
        <td class="number">${whole(sessions)}</td>
        <td class="number">${whole(gone)}</td>
        <td>${date(first)}</td>
        <td>${date(last)}</td>
      </tr>`,
    )}
  </table></div>`;
}
