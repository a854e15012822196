// Copies from a session, and saves it as a file.
import { ask, request } from "../api.js";
import { html, nothing } from "../libraries.js";
import { report, toast } from "./toast.js";

/** @param {ListedSession} session */
export function actions({ key, resume }) {
  const handoff = () => ask("handoff", { session: key }).then((answer) => answer.handoff);
  return html`<div class="row actions" role="group" aria-label="Copy">
      <small>Copy</small>
      ${resume ? html`<button title=${resume} @click=${() => copy("the resume command", resume)}>Resume command</button>` : nothing}
      <button @click=${() => copy("the handoff", handoff())}>Handoff</button>
    </div>
    <div class="row actions" role="group" aria-label="Export">
      <small>Export</small>
      <button @click=${() => save(key, "html").catch(report)}>HTML</button>
      <button @click=${() => save(key, "md").catch(report)}>Markdown</button>
    </div>`;
}

/**
 * Browsers allow writing only straight after a click, so the clipboard is given text that is still to come.
 * @param {string} what
 * @param {string | Promise<string>} text
 */
export async function copy(what, text) {
  const content = Promise.resolve(text).then((ready) => new Blob([ready], { type: "text/plain" }));
  try {
    await Promise.all([content, navigator.clipboard.write([new ClipboardItem({ "text/plain": content })])]);
    toast(`Copied ${what}`);
  } catch (error) {
    report(error);
  }
}

/**
 * @param {string} session
 * @param {string} form
 */
async function save(session, form) {
  toast("Exporting…");
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await (await request("export", { session, as: form })).blob());
  link.download = `${session}.${form}`;
  link.click();
  URL.revokeObjectURL(link.href);
  toast(`Exported ${link.download}. Read it before you share it.`);
}
