// Lays out the hits of a search or a trail.
import { sessionAddress } from "../address.js";
import { count, date, lastName, titleOf } from "../format.js";
import { html, nothing } from "../libraries.js";
import { facts, tag } from "../parts.js";

/** A session's further hits are folded, so that they do not hide the other sessions. */
const PER_SESSION = 2;

/** @type {Record<string, string>} */
const CAVEATS = { abandoned: "undone", gone: "only in the archive", superseded: "changed later", subagent: "subagent" };

/**
 * @param {Hit[]} hits
 * @param {boolean} asTrail
 */
export function hitList(hits, asTrail) {
  if (asTrail) {
    return html`<ol class="list trail">${hits.map(hit)}</ol>`;
  }
  const bySession = Map.groupBy(hits, ({ excerpt }) => excerpt.session.key);
  const items = hits.map((one) => {
    const same = bySession.get(one.excerpt.session.key) ?? [];
    const place = same.indexOf(one) + 1;
    const folded = bySession.size > 1 ? same.slice(PER_SESSION) : [];
    return folded.includes(one) ? nothing : [hit(one), place === PER_SESSION && folded.length ? fold(folded) : nothing];
  });
  return html`<ol class="list">${items}</ol>`;
}

/** @param {Hit[]} hits */
function fold(hits) {
  return html`<li class="same"><details>
    <summary data-item>${hits.length} more in this session</summary><ol class="list">${hits.map(hit)}</ol>
  </details></li>`;
}

/** @param {Hit} hit */
function hit({ excerpt, parts, copy_count }) {
  const { session, copies } = excerpt;
  return html`<li>
    <div class="heading">
      <a data-item href=${placeOf(excerpt)}>${titleOf(session)}</a>
      ${excerpt.status === "error" ? tag("failed", "error") : nothing}
      ${excerpt.caveats.map((caveat) => tag(CAVEATS[caveat], caveat === "abandoned" ? "warn" : ""))}
      <time>${date(excerpt.time)}</time>
    </div>
    ${facts([session.owner, lastName(session.repository ?? ""), session.agent, excerpt.fragments[0].start.split("@")[0]])}
    ${parts.map((part) => passage(part, session))}
    ${
      copy_count
        ? html`<details class="copies">
            <summary>${count(copy_count, "copy", "copies")}</summary>
            ${copies.map((ref) => html`<a class="copy" href=${placeOf(excerpt, ref)}>${ref}</a> `)}
            ${copy_count > copies.length ? `and ${copy_count - copies.length} more` : nothing}
          </details>`
        : nothing
    }
  </li>`;
}

/**
 * @param {Hit["parts"][number]} part
 * @param {Session} session that of the hit
 */
function passage({ relation, excerpt }, session) {
  const where = excerpt.session.key === session.key ? "" : `, in “${titleOf(excerpt.session)}”`;
  const label = excerpt.role === "tool_result" ? "result" : (excerpt.tool ?? excerpt.role);
  return html`<div class="passage ${relation === "hit" ? "" : "context"} ${excerpt.role.startsWith("tool") ? "tool" : ""}">
    <span>${relation === "later" ? relation : label}</span>
    <span>
      ${relation === "later" ? html`<a href=${placeOf(excerpt)}>${date(excerpt.time)}${where}:</a>` : nothing}
      ${excerpt.fragments.map(marked)}
    </span>
  </div>`;
}

/**
 * @param {Fragment} fragment
 * @param {number} index
 */
function marked({ text, marks, cut_before, cut_after }, index) {
  const pieces = marks.map(
    ({ start, end }, at) => html`${text.slice(marks[at - 1]?.end ?? 0, start)}<mark>${text.slice(start, end)}</mark>`,
  );
  return [cut_before && index === 0 ? "… " : "", pieces, text.slice(marks.at(-1)?.end ?? 0), cut_after ? " … " : " "];
}

/**
 * The reader's address for an excerpt, with its matches to be marked.
 * @param {Excerpt} excerpt
 */
function placeOf({ fragments }, ref = fragments[0].start) {
  const words = fragments.flatMap(({ text, marks }) => marks.map(({ start, end }) => text.slice(start, end).toLowerCase()));
  return sessionAddress(ref, { mark: [...new Set(words)] });
}
