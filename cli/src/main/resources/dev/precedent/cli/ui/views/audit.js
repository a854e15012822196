// Lists the audit's findings by rule, each a link to its place.
import { askFor } from "../api.js";
import { sessionControls, sessionFilters } from "../filters.js";
import { count, date, lastName, titleOf } from "../format.js";
import { html, nothing } from "../libraries.js";
import { empty, facts, more, summaryLine, tag } from "../parts.js";

const PER_RULE = 5;

/** The most sessions whose titles are looked up. */
const MAX_NAMED = 500;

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
    const byRule = [...Map.groupBy(findings, (finding) => finding.rule)].map(([rule, found]) => ({
      rule,
      total: found.length,
      repeats: [...Map.groupBy(found, ({ session, evidence, severity }) => `${session} ${severity} ${evidence}`).values()],
    }));
    const sessions = await sessionsOf(byRule.flatMap(({ repeats }) => repeats.slice(0, limit).map(([first]) => first)), visit);
    const rules = byRule.map(
      ({ rule, total, repeats }) => html`<h2>${RULES[rule] ?? rule} <small>${rule} · ${total}</small></h2>
        <ul class="list">${repeats.slice(0, limit).map((same) => item(same, sessions))}</ul>
        ${repeats.length > limit ? more(repeats.length) : nothing}`,
    );
    const totals = `${count(counts.fail, "failure")} and ${count(counts.warn, "warning")} in ${count(report.sessions, "session")}`;
    visit.draw(html`${summaryLine(report.timed_out ? `${totals}; time ran out, so choose fewer` : totals, coverage)}
      ${findings.length ? rules : empty(coverage, "No findings", "No command, edit or claim in these sessions breaks a rule.")}
      ${report.notes.map((note) => html`<p class="note">From <code>precedent audit</code>: ${note}</p>`)}`);
  },
};

/**
 * @param {AuditFinding[]} findings
 * @param {Visit} visit
 */
async function sessionsOf(findings, visit) {
  const keys = [...new Set(findings.map(({ ref }) => ref.split(":")[0]))].slice(0, MAX_NAMED);
  return keys.length ? (await askFor(visit, "sessions", { session: keys, limit: 0 })).sessions : [];
}

/**
 * @param {AuditFinding[]} same one finding and its repeats
 * @param {Session[]} sessions
 */
function item(same, sessions) {
  const [{ ref, evidence, severity, attempt, agent, related, session: id }] = same;
  const session = sessions.find(({ key }) => ref.startsWith(key)) ?? sessions.find((one) => one.session === id);
  return html`<li>
    <a data-item href="#/session/${ref}"><code class="evidence">${evidence}</code></a>
    ${facts([
      tag(severity === "fail" ? "fails the audit" : "warning", severity),
      same.length > 1 && `${same.length} times`,
      attempt && "only attempted",
      session && date(session.started),
      lastName(session?.repository ?? ""),
      agent,
      session && titleOf(session),
      related && html`<a class="inner" href="#/session/${related.ref}">the test run</a>`,
    ])}
  </li>`;
}
