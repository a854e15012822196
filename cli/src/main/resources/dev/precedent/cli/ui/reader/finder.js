// Finds text in the whole session, also in the steps that are not loaded, and goes from match to match.
import { ask } from "../api.js";
import { inputValue } from "../filters.js";
import { whole } from "../format.js";
import { html } from "../libraries.js";
import { report } from "./toast.js";

const MAX_MATCHES = 1000;

/**
 * @typedef {object} Owner
 * @property {() => Promise<Values>} filters select the entries that are shown
 * @property {() => string} position the ref that the user is at
 * @property {(ref?: string) => void} onChange takes the ref to show, if there is a new one
 */

export class Finder {
  /** @type {string[] | undefined} the ref of each matching entry, once they are known */
  #refs;
  #more = false;
  #at = -1;
  #asking = new AbortController();

  /** Where typing began. A word's first letters match elsewhere, and must not move the start of the search. */
  #origin = "";

  /**
   * @param {string} text
   * @param {Owner} owner
   */
  constructor(text, owner) {
    this.text = text;
    this.owner = owner;
  }

  controls() {
    const total = `${whole(this.#refs?.length ?? 0)}${this.#more ? "+" : ""}`;
    const found = this.#at >= 0 ? `${this.#at + 1} of ${total}` : `${total} found`;
    return html`<search class="finder">
      <input type="search" aria-label="Find in this session" placeholder="Find in session" autocomplete="off" spellcheck="false"
        .value=${this.text} @input=${(/** @type {Event} */ event) => this.find(inputValue(event), 0)}
        @focus=${() => this.#begin()}
        @keydown=${(/** @type {KeyboardEvent} */ event) => event.key === "Enter" && this.move(event.shiftKey ? -1 : 1)}>
      <small role="status">${this.#refs ? found : ""}</small>
      <button aria-label="Previous match" ?disabled=${!this.text} @click=${() => this.move(-1)}>↑</button>
      <button aria-label="Next match" ?disabled=${!this.text} @click=${() => this.move(1)}>↓</button>
    </search>`;
  }

  #begin() {
    this.#origin = this.owner.position();
  }

  /**
   * Goes on from where the user is, and round at the ends.
   * @param {number} step 1 for the next match, -1 for the one before, 0 for the first from where typing began
   */
  move(step) {
    const refs = this.#refs ?? [];
    const from = step === 0 ? this.#origin : this.owner.position();
    const [source, line] = parts(from);
    const current = refs.indexOf(from);
    const ahead = refs.findIndex((ref) => parts(ref)[0] === source && parts(ref)[1] >= line);
    const atMatch = ahead >= 0 && parts(refs[ahead])[1] === line;
    const next = current >= 0 ? current + step : Math.max(ahead, 0) + (step > 0 && !atMatch ? 0 : step);
    if (refs.length) {
      this.#at = (next + refs.length) % refs.length;
      this.owner.onChange(refs[this.#at]);
    }
  }

  /**
   * @param {string} text
   * @param {number} [step] as for move; with none, the matches are only counted
   */
  async find(text, step) {
    this.#asking.abort();
    this.#asking = new AbortController();
    const { signal } = this.#asking;
    this.text = text;
    this.#refs = undefined;
    this.owner.onChange();
    if (!text.trim()) {
      return;
    }
    try {
      const values = { ...(await this.owner.filters()), pattern: text, limit: MAX_MATCHES };
      const { matches, next } = await ask("grep", values, signal, "find");
      this.#refs = matches.map(({ ref, offset }) => (offset ? `${ref}@${offset}` : ref));
      this.#more = next !== null;
      this.#at = this.#refs.indexOf(this.owner.position());
      this.owner.onChange();
      if (step !== undefined) {
        this.move(step);
      }
    } catch (error) {
      report(error);
    }
  }
}

/**
 * @param {string} ref
 * @returns {[string, number]} its source and its line
 */
function parts(ref) {
  const [source, line] = ref.split(":");
  return [source, Number.parseInt(line, 10)];
}
