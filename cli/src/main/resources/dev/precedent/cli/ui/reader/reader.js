// Opens a session at a ref, and joins its steps, its outline and the finder.
import { remember, sessionAddress, teamSwitch } from "../address.js";
import { ask } from "../api.js";
import { all, byId, contentTop } from "../elements.js";
import { titleOf } from "../format.js";
import { commandKey } from "../keys.js";
import { html, nothing, render } from "../libraries.js";
import { copy } from "./actions.js";
import { Finder } from "./finder.js";
import { bestOccurrence, mark } from "./marks.js";
import { markPrompt, side } from "./side.js";
import { StepList } from "./step-list.js";
import { report } from "./toast.js";

/** The toggles that are kept in the address. */
const VIEWS = ["messages", "injected"];

const POLL_MS = 1000;
const SETTLE_MS = 150;

/** How far below the toolbar the step that was asked for is put, in pixels. */
const TARGET_MARGIN = 70;

/** @type {View} */
export const reader = {
  title: "Session",
  section: "none",
  keys: { "/ n": "find", "j k": "step", "J K": "prompt", c: "copy ref", Esc: "back" },

  async open(visit) {
    visit.draw(html`<div id="reader">
      <div id="toolbar" class="toolbar"></div>
      <div id="steps"><p class="state" role="status">Loading…</p></div>
      <aside id="side" aria-label="About this session"></aside>
    </div>`);
    await new Reader(visit).start();
  },
};

class Reader {
  #title = "";
  #settling = 0;

  /** A session from the team is neither followed nor searched. */
  #own = true;

  /** @type {Promise<Outline & { coverage: Coverage }> | undefined} */
  #outline;

  /** @param {Visit} visit */
  constructor({ route, signal }) {
    this.ref = route.subject;
    this.marks = route.values.getAll("mark");
    this.signal = signal;
    this.root = byId("reader");
    this.toolbar = byId("toolbar");
    this.side = byId("side");
    this.steps = new StepList(byId("steps"), signal);
    this.root.classList.add(...VIEWS.filter((name) => route.values.getAll("show").includes(name)));
    this.finder = new Finder(route.values.get("find") ?? "", {
      filters: async () => ({ session: await this.#key(), role: this.#roles() }),
      position: () => this.steps.position(),
      onChange: (ref) => this.#onFind(ref),
    });
  }

  async start() {
    const { signal, steps } = this;
    this.#drawToolbar();
    steps.addEventListener("change", () => mark(steps.element, this.#words()));
    steps.addEventListener("change", () => this.#drawToolbar());
    steps.element.addEventListener("click", (event) => this.#onClick(event), { signal });
    addEventListener("keydown", (event) => this.#onKey(event), { signal });
    addEventListener("scroll", () => this.#onScroll(), { signal, passive: true });
    const place = history.state?.place;
    // The steps come first, since the outline of a long session takes as long again.
    steps.addEventListener("change", () => this.#loadOutline().catch(report), { once: true });
    await (place ? steps.restore(place) : this.#show(this.ref, true));
    this.finder.find(this.finder.text);
    this.#followAgent();
  }

  async #key() {
    return (await (this.#outline ?? this.#loadOutline())).session.key;
  }

  /** The roles whose steps are shown. */
  #roles() {
    const tools = this.root.classList.contains("messages") ? [] : ["thinking", "tool_call", "tool_result", "unparsed"];
    return ["user", "assistant", "summary", ...tools, ...(this.root.classList.contains("injected") ? ["system"] : [])];
  }

  #words() {
    return this.finder.text ? [this.finder.text] : this.marks;
  }

  #address() {
    const show = VIEWS.filter((name) => this.root.classList.contains(name));
    return sessionAddress(this.ref, { mark: this.marks, find: this.finder.text, show });
  }

  /**
   * Unfolds the step of a ref, and scrolls to its marked words.
   * @param {string} ref
   * @param {boolean} takeFocus
   */
  async #show(ref, takeFocus) {
    const item = await this.steps.open(ref);
    const words = this.#words();
    for (const details of item ? all("details", item) : []) {
      details.toggleAttribute("open", details.matches(".step") || (words.length > 0 && !bestOccurrence(item ?? details, words)));
    }
    if (takeFocus) {
      item?.focus({ preventScroll: true });
    }
    const found = item && bestOccurrence(item, words);
    const far = found && found.getBoundingClientRect().top - item.getBoundingClientRect().top > innerHeight / 2;
    scrollTo(0, 0);
    await this.steps.showAt(far ? found : item, far ? innerHeight / 3 : contentTop() + TARGET_MARGIN);
    this.#settle();
  }

  async #loadOutline() {
    this.#outline = ask("outline", { ref: this.ref, ...teamSwitch() }, this.signal);
    const outline = await this.#outline;
    this.#own = outline.own;
    this.#title = titleOf(outline.session);
    document.title = `${this.#title} · Precedent`;
    this.#drawToolbar();
    render(
      side(outline, (ref) => this.#goTo(ref)),
      this.side,
    );
    markPrompt(this.side, this.steps.place()?.index ?? 0);
    return outline;
  }

  /** Asks again and again, since any session may be resumed. The banner tells of a server that has gone. */
  async #followAgent() {
    while (!this.signal.aborted && this.#own) {
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      if (!document.hidden && !this.signal.aborted && (await this.steps.update().catch(() => false))) {
        await this.#loadOutline().catch(report);
      }
    }
  }

  #drawToolbar() {
    /** @type {(name: string, text: string, title: string) => unknown} */
    const toggle = (name, text, title) =>
      html`<button class="toggle-${name}" title=${title} aria-pressed=${this.root.classList.contains(name)} @click=${() => this.#toggle(name)}>${text}</button>`;
    const back = async () => this.#goTo(await this.#key());
    render(
      html`<h1>${this.#title}</h1>
        ${this.steps.fileAlone ? html`<button class="chosen" @click=${back}>One file of the session · show the conversation</button>` : nothing}
        ${this.#own ? this.finder.controls() : nothing}
        <span class="tools">
          ${toggle("about", "Outline", "Show the outline and the session's facts")}
          ${toggle("messages", "Messages only", "Hide tool calls and thinking")}
          ${toggle("injected", "Injected", "Also show the text that the agent's program added")}
          <button title="Go to the start (g)" @click=${() => this.steps.showStart().catch(report)}>Start</button>
          <button title="Go to the end, and follow the agent (G)" @click=${() => this.steps.showEnd().catch(report)}>End</button>
        </span>`,
      this.toolbar,
    );
  }

  /** @param {string} name */
  #toggle(name) {
    const anchor = all(".item:has(> section)", this.root).find((item) => item.getBoundingClientRect().bottom > contentTop());
    const top = anchor?.getBoundingClientRect().top ?? 0;
    this.root.classList.toggle(name);
    this.finder.find(this.finder.text);
    this.steps.showAt(anchor, top).catch(report);
  }

  /** @param {string} ref */
  #goTo(ref) {
    this.ref = ref;
    history.pushState({ inner: true }, "", this.#address());
    this.root.classList.remove("about");
    this.#drawToolbar();
    this.#show(ref, true).catch(report);
  }

  /** @param {string} [ref] */
  #onFind(ref) {
    if (this.signal.aborted) {
      return;
    }
    this.ref = ref ?? this.ref;
    remember({}, this.#address());
    this.#drawToolbar();
    mark(this.steps.element, this.#words());
    if (ref) {
      this.#show(ref, false).catch(report);
    }
  }

  #onScroll() {
    this.steps.fill().catch(report);
    clearTimeout(this.#settling);
    this.#settling = setTimeout(() => this.#settle(), SETTLE_MS);
  }

  /** Keeps the place for a reload or a return, and marks it in the outline. */
  #settle() {
    const place = this.steps.place();
    if (place && !this.signal.aborted) {
      remember({ place });
      const lower = all(".item", this.root).find((item) => item.getBoundingClientRect().bottom > contentTop() + TARGET_MARGIN + 1);
      markPrompt(this.side, Number(lower?.dataset.index ?? place.index));
    }
  }

  /** @param {MouseEvent} event */
  #onClick(event) {
    const ref = event.target instanceof Element && event.target.closest(".ref")?.textContent;
    if (ref && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
      event.preventDefault();
      copy(ref, ref);
    }
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const key = commandKey(event);
    const item = event.target instanceof HTMLElement ? event.target.closest(".item") : null;
    const ref = item?.getAttribute("data-ref");
    if (key === "g" || key === "Home") {
      this.steps.showStart().catch(report);
    } else if (key === "G" || key === "End") {
      this.steps.showEnd().catch(report);
    } else if ((key === "n" || key === "N") && !this.finder.text && this.#own) {
      this.finder.find(this.marks[0] ?? "", key === "n" ? 1 : -1);
    } else if (key === "n" || key === "N") {
      this.finder.move(key === "n" ? 1 : -1);
    } else if (key === "J" || key === "K") {
      const prompts = all("nav a", this.side);
      prompts[prompts.findIndex((link) => link.ariaCurrent) + (key === "J" ? 1 : -1)]?.click();
    } else if (key === "c" && ref) {
      copy(ref, ref);
    } else if (key === "Enter" && item === event.target) {
      item?.querySelector("details")?.toggleAttribute("open");
    } else {
      return;
    }
    event.preventDefault();
  }
}
