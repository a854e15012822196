export { html, nothing, render } from "lit-html";
export { unsafeHTML } from "lit-html/directives/unsafe-html.js";
export const hljs: import("highlight.js").HLJSApi;
export function loadChart(): Promise<typeof import("chart.js").Chart>;
