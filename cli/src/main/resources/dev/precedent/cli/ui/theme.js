// Follows the system's light or dark theme until the user chooses one.

const DARK = matchMedia("(prefers-color-scheme: dark)");

export function isDark() {
  const chosen = document.documentElement.dataset.theme;
  return chosen ? chosen === "dark" : DARK.matches;
}

/** Fires "theme" on the window after each change. */
export function startTheme() {
  document.documentElement.dataset.theme = localStorage.getItem("theme") ?? "";
  DARK.addEventListener("change", () => dispatchEvent(new Event("theme")));
}

export function switchTheme() {
  const theme = isDark() ? "light" : "dark";
  document.documentElement.dataset.theme = theme;
  localStorage.setItem("theme", theme);
  dispatchEvent(new Event("theme"));
}
