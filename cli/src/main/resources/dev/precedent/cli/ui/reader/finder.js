// Finds text in the whole session, also in the steps that are not loaded, and goes from one match to the next.
import { ask } from "../api.js";
import { inputValue } from "../filters.js";
import { whole } from "../format.js";
import { html } from "../libraries.js";
import { report } from "./toast.js";

const MAX_MATCHES = 1000;

export class Finder {
  /** @type {string[] | undefined} the ref of each matching entry, once they are known */
  #refs;
  #more = false;
  #at = -1;
  #asking = new AbortController();

  /**
   * @param {string} text
   * @param {() => Promise<string>} session gives its key
   * @param {(ref?: string) => void} onChange takes the ref to show, if there is a new one
   */
  constructor(text, session, onChange) {
    this.text = text;
    this.session = session;
    this.onChange = onChange;
  }

  controls() {
    const found = this.#refs?.length ? `${this.#at + 1} of ${whole(this.#refs.length)}${this.#more ? "+" : ""}` : "No matches";
    return html`<search class="finder">
      <input type="search" aria-label="Find in this session" placeholder="Find in session" autocomplete="off" spellcheck="false"
        .value=${this.text} @input=${(/** @type {Event} */ event) => this.#find(inputValue(event))}
        @keydown=${(/** @type {KeyboardEvent} */ event) => event.key === "Enter" && this.move(event.shiftKey ? -1 : 1)}>
      <small role="status">${this.#refs ? found : ""}</small>
      <button aria-label="Previous match" ?disabled=${!this.text} @click=${() => this.move(-1)}>↑</button>
      <button aria-label="Next match" ?disabled=${!this.text} @click=${() => this.move(1)}>↓</button>
    </search>`;
  }

  /** @param {number} step */
  move(step) {
    if (!this.#refs) {
      this.#find(this.text);
    } else if (this.#refs.length) {
      this.#at = (this.#at + step + this.#refs.length) % this.#refs.length;
      this.onChange(this.#refs[this.#at]);
    }
  }

  /** @param {string} text */
  async #find(text) {
    this.#asking.abort();
    this.#asking = new AbortController();
    const { signal } = this.#asking;
    this.text = text;
    this.#refs = undefined;
    this.onChange();
    if (text.trim()) {
      try {
        const values = { pattern: text, session: await this.session(), limit: MAX_MATCHES };
        const { matches, next } = await ask("grep", values, signal, "find");
        this.#refs = matches.map(({ ref, offset }) => (offset ? `${ref}@${offset}` : ref));
        this.#more = next !== null;
        this.#at = 0;
        this.onChange(this.#refs[0]);
      } catch (error) {
        report(error);
      }
    }
  }
}
