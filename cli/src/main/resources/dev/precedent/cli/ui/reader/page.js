// Draws one page of steps. The server has rendered and escaped each.
import { all } from "../elements.js";
import { hljs, html, nothing, render, unsafeHTML } from "../libraries.js";

/** Highlighting more would delay scrolling. */
const MAX_HIGHLIGHTED = 10_000;

export class Page {
  element = document.createElement("div");

  /** @type {Step[]} */
  #steps = [];

  /** @type {Map<number, Step>} the steps whose whole text was asked for, by index */
  #whole = new Map();

  #loadWhole;

  /**
   * @param {number} number
   * @param {(index: number) => Promise<Step | undefined>} loadWhole
   */
  constructor(number, loadWhole) {
    this.number = number;
    this.#loadWhole = loadWhole;
  }

  /** A step that has not changed keeps its elements, and so stays unfolded. */
  draw(steps = this.#steps) {
    for (const step of steps.filter(({ html }, at) => html !== this.#steps[at]?.html)) {
      this.#whole.delete(step.index);
    }
    this.#steps = steps;
    render(
      steps.map((step) => this.#item(this.#whole.get(step.index) ?? step)),
      this.element,
    );
    for (const link of all(".ref:not([title])", this.element)) {
      link.title = "Copy this ref";
    }
    all("pre > code[class^='language-']:not(.coloured)", this.element).forEach(colour);
  }

  /** @param {Step} step */
  #item({ index, ref, html: markup, cut }) {
    const rest = this.#whole.has(index)
      ? html`<p class="note rest">This is too long for a page. <code>precedent read ${ref} --full</code> prints it all.</p>`
      : html`<button class="rest" @click=${() => this.#showWhole(index)}>Show all</button>`;
    return html`<div class="item" data-item data-index=${index} data-ref=${ref} tabindex="-1">${unsafeHTML(markup)}${cut ? rest : nothing}</div>`;
  }

  /** @param {number} index */
  async #showWhole(index) {
    const step = await this.#loadWhole(index);
    if (step) {
      this.#whole.set(index, step);
      this.draw();
      for (const item of all(`[data-index="${index}"]`, this.element)) {
        item.querySelector("details")?.setAttribute("open", "");
        item.focus({ preventScroll: true });
      }
    }
  }
}

/** @param {HTMLElement} code */
function colour(code) {
  const language = code.className.slice("language-".length);
  const text = code.textContent ?? "";
  code.classList.add("coloured");
  if (hljs.getLanguage(language) && text.length <= MAX_HIGHLIGHTED) {
    code.replaceChildren();
    render(unsafeHTML(hljs.highlight(text, { language, ignoreIllegals: true }).value), code);
  }
}
