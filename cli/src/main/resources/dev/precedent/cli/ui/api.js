// Asks the server. Addresses are relative, since the page's own holds the token.
import { withValues } from "./address.js";

const TAB = crypto.randomUUID();

/** The server has ended, or another run with another token has its port. */
export class ServerGone extends Error {}

/**
 * @param {string} name
 * @param {Values} values
 * @param {RequestInit} [options]
 */
export async function request(name, values, options) {
  const response = await fetch(`api/${name}?${withValues(values)}`, options).catch((error) => {
    throw options?.signal?.aborted ? error : new ServerGone();
  });
  if (response.status === 403) {
    throw new ServerGone();
  }
  if (!response.ok) {
    throw new Error((await response.json()).error.message);
  }
  return response;
}

/**
 * A query with a `series` ends the server's work on the one before it in that series.
 * @template {keyof Results} Name
 * @param {Name} name
 * @param {Values} values
 * @param {AbortSignal} [signal]
 * @param {string} [series]
 * @returns {Promise<Results[Name] & { coverage: Coverage }>}
 */
export async function ask(name, values = {}, signal = undefined, series = undefined) {
  const headers = new Headers(series ? { "Precedent-Series": `${TAB} ${series}` } : {});
  return (await request(name, values, { signal, headers })).json();
}

/**
 * Asks for a view's main content, which the next view's replaces.
 * @template {keyof Results} Name
 * @param {Visit} visit
 * @param {Name} name
 * @param {Values} values
 */
export function askFor(visit, name, values = {}) {
  return ask(name, values, visit.signal, "view");
}

/** @param {unknown} error */
export function explain(error) {
  if (error instanceof ServerGone) {
    return "Precedent has stopped. Run precedent ui again, and open the address that it prints.";
  }
  return error instanceof Error ? error.message : String(error);
}
