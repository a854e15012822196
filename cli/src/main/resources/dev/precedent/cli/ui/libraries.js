export { unsafeHTML } from "./lib/lit-html/directives/unsafe-html.js";
export { html, nothing, render } from "./lib/lit-html/lit-html.js";

/** It is no module, so index.html loads it. */
export const hljs = globalThis.hljs;

export async function loadChart() {
  await import("./lib/chart.js/dist/chart.umd.min.js");
  return globalThis.Chart;
}
