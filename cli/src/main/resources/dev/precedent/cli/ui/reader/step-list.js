// Keeps only the pages of a session that are near the window, so that any length scrolls alike.
import { teamSwitch } from "../address.js";
import { ask } from "../api.js";
import { all, contentTop } from "../elements.js";
import { Page } from "./page.js";
import { report } from "./toast.js";

/** In window heights: how far pages are loaded ahead, and beyond what they are dropped. */
const AHEAD = 3;
const KEPT = 8;

/** The server takes a page past the end for the last. */
const LAST_PAGE = 2 ** 30;

/** How near the end, in pixels, the user must be for new steps to be followed. */
const FOLLOW_DISTANCE = 40;

/** @typedef {{ ref: string, page: number, index: number, top: number }} Place a step, and where it is in the window */

/** Fires "change" after it has drawn. */
export class StepList extends EventTarget {
  /** @type {Page[]} in order, with none missing between them */
  #pages = [];
  #pageCount = 0;
  #version = "";
  #ref = "";

  /** Whether it shows a side file or a replaced version, in place of the conversation. */
  fileAlone = false;

  /** @type {number | null} the index of the step that the ref names */
  #target = null;

  /** Aborted by each jump, to drop what was being loaded for the place before. */
  #loading = new AbortController();
  #busy = false;

  /**
   * @param {HTMLElement} element
   * @param {AbortSignal} signal
   */
  constructor(element, signal) {
    super();
    this.element = element;
    this.signal = signal;
  }

  /**
   * Shows a page, by default that of the ref. Returns the step that the ref names, if it is there.
   * @param {string} ref
   * @param {number} [page]
   */
  async open(ref, page) {
    this.#loading.abort();
    const loading = new AbortController();
    this.#loading = loading;
    this.#busy = true;
    try {
      const answer = await this.#ask({ ref, page });
      this.fileAlone = answer.file_alone;
      this.#ref = ref;
      this.#version = answer.version;
      this.#target = answer.target;
      this.#pages = [this.#create(answer)];
      this.element.replaceChildren(this.#pages[0].element);
      this.#changed();
    } finally {
      this.#busy &&= loading !== this.#loading;
    }
    return this.#item(this.#target);
  }

  /** @param {Place} place */
  async restore({ ref, page, index, top }) {
    await this.open(ref, page);
    await this.showAt(this.#item(index), top);
  }

  async showStart() {
    await this.open(this.#ref, 0);
    scrollTo(0, 0);
    await this.fill();
  }

  async showEnd() {
    await this.open(this.#ref, LAST_PAGE);
    await this.#follow();
  }

  /**
   * Scrolls something to a height in the window, once more after the pages around it have made room.
   * @param {Element | Range | undefined} shown
   * @param {number} top
   */
  async showAt(shown, top) {
    const offset = () => (shown?.getBoundingClientRect().top ?? top) - top;
    scrollBy(0, offset());
    const reached = Math.abs(offset()) < 1;
    await this.fill();
    if (!reached) {
      scrollBy(0, offset());
    }
  }

  /** @returns {Place | undefined} */
  place() {
    const item = this.#firstVisible();
    const page = this.#pages.find(({ element }) => element === item?.parentElement);
    if (!item || !page) {
      return undefined;
    }
    return { ref: this.#ref, page: page.number, index: Number(item.dataset.index), top: item.getBoundingClientRect().top };
  }

  /** The ref of the step that was asked for if that is in view, and else of the first that is. */
  position() {
    const box = this.#item(this.#target)?.getBoundingClientRect();
    const atTarget = box && box.bottom > contentTop() && box.top < innerHeight;
    return atTarget ? this.#ref : (this.#firstVisible()?.dataset.ref ?? "");
  }

  /** Loads pages until those near the window are there. */
  fill() {
    return this.#alone(() => this.#fill());
  }

  /** Takes up what the agent has written since. Returns whether there was anything. */
  async update() {
    let changed = false;
    await this.#alone(async () => {
      const answer = await this.#ask({ page: this.#pages.at(-1)?.number, known: this.#version });
      changed = answer.version !== undefined;
      if (changed) {
        // On any page, a call may have got its result, or a branch may have been undone.
        const earlier = await Promise.all(this.#pages.slice(0, -1).map(({ number }) => this.#ask({ page: number })));
        const following = this.#isAtEnd();
        this.#version = answer.version;
        this.#pageCount = answer.pages;
        this.#keepingPlace(() => {
          for (const [index, { items }] of [...earlier, answer].entries()) {
            this.#pages[index].draw(items);
          }
        });
        await this.#fill(following);
      }
    });
    return changed;
  }

  #follow() {
    return this.#alone(() => this.#fill(true));
  }

  /** @param {() => Promise<void>} work is skipped while other loading goes on, which ends by filling */
  async #alone(work) {
    if (this.#busy || !this.#pages.length) {
      return;
    }
    const loading = this.#loading;
    this.#busy = true;
    try {
      await work();
    } catch (error) {
      if (!loading.signal.aborted) {
        throw error;
      }
    } finally {
      this.#busy &&= loading !== this.#loading;
    }
  }

  async #fill(toEnd = false) {
    for (;;) {
      if (toEnd) {
        scrollTo(0, document.documentElement.scrollHeight);
      }
      const { top, bottom } = this.element.getBoundingClientRect();
      const first = this.#pages[0].number;
      const next = first + this.#pages.length;
      const below = next < this.#pageCount ? bottom - innerHeight : Number.POSITIVE_INFINITY;
      const above = first > 0 ? -top : Number.POSITIVE_INFINITY;
      if (Math.min(below, above) >= AHEAD * innerHeight) {
        return;
      }
      const number = below <= above ? next : first - 1;
      const page = this.#create(await this.#ask({ page: number }));
      if (page.number !== number) {
        return;
      }
      this.#keepingPlace(() => this.#add(page, number === next));
    }
  }

  /**
   * Adds a page at one end, and drops the distant ones at the other.
   * @param {Page} page
   * @param {boolean} atEnd
   */
  #add(page, atEnd) {
    const kept = this.#pages.filter(({ element }) => {
      const { top, bottom } = element.getBoundingClientRect();
      return (atEnd ? -bottom : top - innerHeight) < KEPT * innerHeight;
    });
    for (const distant of this.#pages.filter((one) => !kept.includes(one))) {
      distant.element.remove();
    }
    this.#pages = atEnd ? [...kept, page] : [page, ...kept];
    this.element.insertBefore(page.element, atEnd ? null : this.element.firstChild);
  }

  /**
   * Some browsers do this by themselves, but none at the very top.
   * @param {() => void} change
   */
  #keepingPlace(change) {
    const anchor = this.#firstVisible();
    const top = anchor?.getBoundingClientRect().top ?? 0;
    change();
    const moved = anchor?.isConnected ? anchor.getBoundingClientRect().top - top : 0;
    if (Math.abs(moved) >= 1) {
      scrollBy(0, moved);
    }
    this.#changed();
  }

  #changed() {
    this.#item(this.#target)?.classList.add("target");
    this.dispatchEvent(new Event("change"));
  }

  #isAtEnd() {
    const remaining = document.documentElement.scrollHeight - scrollY - innerHeight;
    return this.#pages[0].number + this.#pages.length >= this.#pageCount && remaining < FOLLOW_DISTANCE;
  }

  #firstVisible() {
    const top = contentTop();
    return all(".item", this.element).find((item) => item.getBoundingClientRect().bottom > top);
  }

  /** @param {number | null} index */
  #item(index) {
    return all(`[data-index="${index}"]`, this.element).at(0);
  }

  /** @param {StepPage} answer */
  #create(answer) {
    const page = new Page(answer.page, (whole) => this.#ask({ whole }).then(({ items }) => items[0], report));
    this.#pageCount = answer.pages;
    page.draw(answer.items);
    return page;
  }

  /** @param {Values} values */
  #ask(values) {
    return ask("steps", { ref: this.#ref, ...teamSwitch(), ...values }, AbortSignal.any([this.signal, this.#loading.signal]));
  }
}
