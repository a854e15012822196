// Reads and changes the address, which is #/VIEW/SUBJECT?VALUES and holds all that a view needs.

/** @returns {Route} */
export function currentRoute() {
  const [, view, subject = "", query] = /^#?\/?([^/?]*)(?:\/([^?]*))?\??(.*)/s.exec(location.hash) ?? [];
  return {
    view: view || "search",
    subject: new URLSearchParams(`subject=${subject}`).get("subject") ?? "",
    values: new URLSearchParams(query),
  };
}

/**
 * Replaces some of the values, and removes those that are given as empty.
 * @param {Values} changes
 */
export function withValues(changes, values = new URLSearchParams()) {
  const changed = new URLSearchParams(values);
  for (const [name, given] of Object.entries(changes)) {
    changed.delete(name);
    for (const value of [given ?? ""].flat().filter((one) => one !== "")) {
      changed.append(name, String(value));
    }
  }
  return changed;
}

/**
 * @param {string} path
 * @param {Values} changes
 * @param {URLSearchParams} [values]
 */
export function addressOf(path, changes = {}, values = undefined) {
  const query = withValues(changes, values);
  return `#/${path}${query.size ? "?" : ""}${query}`;
}

/** The switch that adds the team's history, as it is in the current address. */
export function teamSwitch() {
  return { team: currentRoute().values.get("team") };
}

/**
 * The reader's address for a ref or a session.
 * @param {string} ref
 * @param {Values} values
 */
export function sessionAddress(ref, values = {}) {
  return addressOf(`session/${ref}`, { ...values, ...teamSwitch() });
}

/**
 * The current address with other values.
 * @param {Values} changes
 */
export function here(changes) {
  const { view, subject, values } = currentRoute();
  return addressOf(subject ? `${view}/${subject}` : view, changes, values);
}

/**
 * Opens an address. With a `state`, it replaces the current entry of the browser's history.
 * @param {string} address
 * @param {object} [state]
 */
export function go(address, state) {
  if (state) {
    history.replaceState({ inner: history.state?.inner, ...state }, "", address);
  } else {
    history.pushState({ inner: true }, "", address);
  }
  refresh();
}

/** Opens the current address again. */
export function refresh() {
  dispatchEvent(new Event("route"));
}

/**
 * Keeps facts with the current entry of the browser's history, for a return or a reload.
 * @param {object} facts
 */
export function remember(facts, address = location.hash) {
  history.replaceState({ ...history.state, ...facts }, "", address);
}
