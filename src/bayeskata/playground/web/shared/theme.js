// Light or dark: as chosen in the site's header, or else as the device is.
import { make, root } from "./page.js";

export function followTheme() {
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const apply = () => document.documentElement.classList.toggle("dark", chosenDark() ?? dark.matches);
  dark.addEventListener("change", apply);
  apply();
  document.head.append(make("link", { rel: "icon", href: "data:," })); // or the browser asks the host for one
}

function chosenDark() {
  try {
    return JSON.parse(localStorage.getItem(`${new URL(root).pathname}.__palette`)).color.scheme === "slate";
  } catch {
    return undefined;
  }
}
