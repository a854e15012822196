// Adds up the server's rows, one for each day and name, by name and by period.

export const UNKNOWN = "(unknown)";

/** @typedef {{ tokens: number, cost: number, partial: boolean }} Sum partial if some of the cost is not known */
/** @typedef {UsageReport["groups"]} Rows */
/** @typedef {{ since: string, until: string, rows: Rows }} Period */

const DAY_MS = 86_400_000;

/** With more periods than this, the empty ones are left out. */
const MAX_PERIODS = 1000;

/**
 * @param {Usage[]} rows
 * @returns {Sum}
 */
export function sum(rows) {
  return {
    tokens: rows.reduce((total, row) => total + row.input + row.output + row.cache_read + row.cache_write, 0),
    cost: rows.reduce((total, row) => total + (row.estimated_cost ?? 0), 0),
    partial: rows.some((row) => row.estimated_cost_partial),
  };
}

/**
 * @param {Rows} rows
 * @param {"tokens" | "cost"} measure the largest come first
 */
export function byName(rows, measure) {
  return [...Map.groupBy(rows, (row) => row.detail)]
    .map(([name, own]) => ({ name, ...sum(own) }))
    .sort((one, other) => other[measure] - one[measure]);
}

/**
 * Divides the dated rows into days, weeks or months, whichever gives a readable chart.
 * @param {Rows} rows in order of their days
 * @returns {{ unit: string, periods: Period[] }}
 */
export function byPeriod(rows) {
  const dated = rows.filter((row) => /^\d{4}-/.test(row.key));
  const [first, last] = [dated.at(0), dated.at(-1)].map((row) => Date.parse(row?.key ?? ""));
  const days = (last - first) / DAY_MS;
  const unit = days > 500 ? "month" : days > 95 ? "week" : "day";
  const filled = Map.groupBy(dated, (row) => bounds(Date.parse(row.key), unit)[0]);
  const periods = [];
  for (let at = first; at <= last; at = bounds(at, unit)[1] + DAY_MS) {
    const [start, end] = bounds(at, unit);
    periods.push({ since: isoDate(start), until: isoDate(end), rows: filled.get(start) ?? [] });
  }
  return { unit, periods: periods.length > MAX_PERIODS ? periods.filter((period) => period.rows.length) : periods };
}

/**
 * The first and last day of the period that holds a day. Days are counted in UTC, where all have the same length.
 * @param {number} day
 * @param {string} unit
 */
function bounds(day, unit) {
  const date = new Date(day);
  if (unit === "month") {
    return [Date.UTC(date.getUTCFullYear(), date.getUTCMonth(), 1), Date.UTC(date.getUTCFullYear(), date.getUTCMonth() + 1, 0)];
  }
  const monday = day - ((date.getUTCDay() + 6) % 7) * DAY_MS;
  return unit === "week" ? [monday, monday + 6 * DAY_MS] : [day, day];
}

/** @param {number} day */
function isoDate(day) {
  return new Date(day).toISOString().slice(0, 10);
}
