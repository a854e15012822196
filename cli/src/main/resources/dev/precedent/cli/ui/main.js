// Opens the view that the address names, inside the page's frame.
import { addressOf, currentRoute, go, refresh, remember } from "./address.js";
import { explain } from "./api.js";
import { watchStatus } from "./banner.js";
import { all, byId } from "./elements.js";
import { loadOptions, sessionFilters } from "./filters.js";
import { onKey } from "./keys.js";
import { html, nothing, render } from "./libraries.js";
import { state } from "./parts.js";
import { reader } from "./reader/reader.js";
import { isDark, startTheme, switchTheme } from "./theme.js";
import { usage } from "./usage/usage.js";
import { audit } from "./views/audit.js";
import { health } from "./views/health.js";
import { projects } from "./views/projects.js";
import { search } from "./views/search.js";
import { sessions } from "./views/sessions.js";

/** @type {Map<string, View>} */
const VIEWS = new Map(Object.entries({ search, projects, usage, audit, health, sessions, session: reader }));

/** @type {View} */
const UNKNOWN = {
  title: "Not found",
  open: async ({ draw }) => draw(state("There is no such view", html`Go to the <a href="#/search">search</a>.`)),
};

const LIST_KEYS = { "/": "search", "j k": "move", Enter: "open" };

const content = byId("content");
let lastSearch = "#/search";
let visit = new AbortController();

/** @type {View | undefined} */
let shown;

async function show() {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const route = currentRoute();
  const view = VIEWS.get(route.view) ?? UNKNOWN;
  const place = history.state ?? {};
  document.title = `${view.title} · Precedent`;
  lastSearch = view === search ? location.hash || lastSearch : lastSearch;
  document.body.dataset.view = route.view;
  drawFrame();
  // A list stays until its successor is ready, so that typing does not make it flicker.
  if (view !== shown || view === reader) {
    render(html`<p class="state" role="status">Loading…</p>`, content);
    if (view === search && !place.focus) {
      byId("query").focus();
    }
  }
  shown = view;
  content.ariaBusy = "true";
  /** @param {unknown} template */
  const draw = (template) => {
    if (!signal.aborted) {
      render(template, content);
      content.ariaBusy = "false";
    }
  };
  try {
    await view.open({ route, signal, draw });
    if (view !== reader && !signal.aborted) {
      restore(place);
    }
  } catch (error) {
    draw(state("That did not work", explain(error), html`<button @click=${refresh}>Try again</button>`));
  }
}

function drawFrame() {
  const route = currentRoute();
  const view = VIEWS.get(route.view);
  const links = [...VIEWS]
    .filter(([, one]) => !one.section)
    .map(([name, one]) => {
      const current = name === (view?.section ?? route.view);
      const filters = one === health || one === projects ? {} : sessionFilters(route);
      const address = one === search && route.view === "session" ? lastSearch : addressOf(name, filters);
      return html`<a href=${address} aria-current=${current ? "page" : nothing}>${one.title}</a>`;
    });
  const keys = Object.entries(view?.keys ?? LIST_KEYS).map(
    ([names, purpose]) => html`<span>${names.split(" ").map((name) => html`<kbd>${name}</kbd> `)}${purpose}</span>`,
  );
  const theme = `Switch to the ${isDark() ? "light" : "dark"} theme`;
  render(
    html`<a class="brand" href="#/search" aria-label="Precedent"><img src="icon.svg" alt="" width="20" height="20"><span>Precedent</span></a>
      <nav aria-label="Views">${links}</nav>
      <small class="keys">${keys}</small>
      <button aria-label=${theme} title=${theme} @click=${switchTheme}>◐</button>`,
    byId("top"),
  );
  render(view?.controls?.(route), byId("controls"));
}

/** @param {{ scroll?: number, focus?: string }} place where the user was in this list before */
function restore({ scroll = 0, focus }) {
  scrollTo(0, scroll);
  if (!(document.activeElement instanceof HTMLInputElement)) {
    all("[data-item]")
      .find((item) => item.getAttribute("href") === focus)
      ?.focus({ preventScroll: true });
  }
}

/** @param {MouseEvent} event */
function followLink(event) {
  const address = event.target instanceof Element && event.target.closest("a[href^='#/']")?.getAttribute("href");
  if (address && !event.defaultPrevented && !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey)) {
    event.preventDefault();
    remember({ scroll: scrollY, focus: address });
    go(address);
  }
}

history.scrollRestoration = "manual";
startTheme();
addEventListener("route", show);
addEventListener("popstate", show);
addEventListener("theme", drawFrame);
addEventListener("keydown", onKey);
addEventListener("click", followLink);
addEventListener("scrollend", () => content.ariaBusy === "false" && remember({ scroll: scrollY }));
show();
watchStatus(async (status, grewMuch) => {
  await loadOptions(status);
  drawFrame();
  if (grewMuch && shown !== reader && content.ariaBusy === "false") {
    refresh();
  }
});
