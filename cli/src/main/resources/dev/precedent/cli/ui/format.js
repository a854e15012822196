// Spells numbers, times and names.

const WHOLE = new Intl.NumberFormat("en");
const SHORT = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 1 });
const DOLLARS = new Intl.NumberFormat("en", { style: "currency", currency: "USD", trailingZeroDisplay: "stripIfInteger" });

/** @param {number} number */
export const whole = (number) => WHOLE.format(number);

/** @param {number} number */
export const short = (number) => SHORT.format(number);

/** @param {number} amount */
export const dollars = (amount) => DOLLARS.format(amount);

/**
 * @param {number} number
 * @param {string} noun
 */
export const count = (number, noun, plural = `${noun}s`) => `${whole(number)} ${number === 1 ? noun : plural}`;

/**
 * A sum that leaves something out is marked as a lower bound.
 * @param {number | null} amount
 * @param {boolean} partial
 */
export function cost(amount, partial) {
  return amount || !partial ? `${partial ? "≥ " : ""}${dollars(amount ?? 0)}` : "unknown";
}

/** @param {number} bytes */
export const size = (bytes) => (bytes < 1e9 ? `${(bytes / 1e6).toFixed(1)} MB` : `${(bytes / 1e9).toFixed(1)} GB`);

/**
 * The local date and time, in the order that the commands print.
 * @param {string | null} instant
 */
export function time(instant) {
  if (!instant) {
    return "undated";
  }
  const moment = new Date(instant);
  return new Date(moment.getTime() - moment.getTimezoneOffset() * 60_000).toISOString().slice(0, 16).replace("T", " ");
}

/** @param {string | null} instant */
export const date = (instant) => time(instant).slice(0, 10);

/** @param {string} path */
export const lastName = (path) => path.split(/[/\\]/).findLast(Boolean) ?? path;

/** @param {Session} session */
export const titleOf = (session) => session.title ?? `Session ${session.key}`;
