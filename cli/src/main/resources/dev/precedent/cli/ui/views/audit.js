// Lists the audit's findings by rule, each a link to its place.
import { askFor } from "../api.js";
import { sessionControls, sessionFilters } from "../filters.js";
import { count } from "../format.js";
import { html, nothing } from "../libraries.js";
import { empty, facts, more, summaryLine, tag } from "../parts.js";

const PER_RULE = 5;

/** @type {Record<string, string>} */
const RULES = {
  "scope-write": "Writes outside the repository",
  "secret-write": "Secrets written to files",
  "destructive-git": "Destructive git commands",
  "pipe-to-shell": "Downloads run by a shell",
  "dangerous-rm": "Removal of a root or home folder",
  "contradicted-claim": "Claims that tests pass, after they failed",
  "raw-ip-egress": "Requests to a bare address",
  "malformed-log": "Malformed lines in transcripts",
};

/** @type {View} */
export const audit = {
  title: "Audit",

  controls: (route) => html`<h1>Audit</h1><div class="row">${sessionControls(route)}</div>`,

  async open(visit) {
    visit.draw(html`<p class="state" role="status">Checking every command and edit. A shorter time is quicker.</p>`);
    const report = await askFor(visit, "audit", sessionFilters(visit.route));
    const { findings, counts, coverage } = report;
    const limit = Number(visit.route.values.get("limit")) || PER_RULE;
    const rules = [...Map.groupBy(findings, (finding) => finding.rule)].map(
      ([rule, found]) => html`<h2>${RULES[rule] ?? rule} <small>${rule} · ${found.length}</small></h2>
        <ul class="list">${found.slice(0, limit).map(item)}</ul>
        ${found.length > limit ? more(found.length) : nothing}`,
    );
    const totals = `${count(counts.fail, "failure")} and ${count(counts.warn, "warning")} in ${count(report.sessions, "session")}`;
    visit.draw(html`${summaryLine(report.timed_out ? `${totals}; time ran out, so choose fewer` : totals, coverage)}
      ${findings.length ? rules : empty(coverage, "No findings", "No command, edit or claim in these sessions breaks a rule.")}
      ${report.notes.map((note) => html`<p class="note">Note: ${note}</p>`)}`);
  },
};

/** @param {AuditFinding} finding */
function item({ ref, evidence, severity, attempt, agent, related }) {
  return html`<li>
    <a data-item href="#/session/${ref}"><code class="evidence">${evidence}</code></a>
    ${facts([
      tag(severity === "fail" ? "failure" : "warning", severity),
      attempt && "only attempted",
      agent,
      ref,
      related && html`<a class="inner" href="#/session/${related.ref}">the test run</a>`,
    ])}
  </li>`;
}
