// Watches the store's status, and says above every view when a sync is under way or the server has gone.
import { ask, explain, ServerGone } from "./api.js";
import { byId } from "./elements.js";
import { whole } from "./format.js";
import { html, nothing, render } from "./libraries.js";

const SYNCING_MS = 1000;
const IDLE_MS = 5000;

/** Running agents always have a few files that are a moment ahead. */
const USUAL_PENDING = 5;

/**
 * Never returns.
 * @param {(status: Status, grewMuch: boolean) => Promise<void>} onChange called when the number of sessions changes
 */
export async function watchStatus(onChange) {
  let sessions = -1;
  let syncing = false;
  for (;;) {
    try {
      const status = await ask("status");
      /** @type {boolean} */
      const wasSyncing = syncing;
      const pending = pendingFiles(status.coverage);
      syncing = pending > (status.sessions ? USUAL_PENDING : 0);
      render(syncing ? progress(status, pending) : nothing, byId("banner"));
      if (status.sessions !== sessions || wasSyncing !== syncing) {
        sessions = status.sessions;
        await onChange(status, wasSyncing);
      }
    } catch (error) {
      syncing = false;
      render(error instanceof ServerGone ? html`<p class="gone">${explain(error)}</p>` : nothing, byId("banner"));
    }
    await new Promise((resolve) => setTimeout(resolve, syncing ? SYNCING_MS : IDLE_MS));
    while (document.hidden) {
      await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
    }
  }
}

/**
 * Only the first gaps are listed, and the pending ones come last.
 * @param {Coverage} coverage
 */
function pendingFiles({ gaps, gap_count }) {
  const first = gaps.findIndex((gap) => gap.reason === "pending" && !gap.detail);
  return first < 0 ? 0 : gap_count - first;
}

/**
 * @param {Status & { coverage: Coverage }} status
 * @param {number} pending
 */
function progress({ watching, coverage: { files } }, pending) {
  const share = `${whole(files)} of ${whole(files + pending)} files`;
  return watching
    ? html`<p>
        Reading your history, newest first: ${share}. You can search already.
        <progress aria-label="Files read" max=${files + pending} value=${files}></progress>
      </p>`
    : html`<p><span>${share} have been read. <code>precedent sync</code> reads the rest.</span></p>`;
}
