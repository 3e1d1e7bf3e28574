// What Python wrote in the page: its elements, its language and its words.
export const byId = (id) => document.getElementById(id);
export const lang = document.documentElement.lang;
// Every script lies one folder below the site's root.
export const root = new URL("..", document.currentScript.src).href;

const words = JSON.parse(document.querySelector("[data-words]").dataset.words);
const megabytes = new Intl.NumberFormat(lang, { style: "unit", unit: "megabyte", maximumFractionDigits: 1 });

// Bad input. `word` names one of the page's messages.
export class Refusal extends Error {
  constructor(word, fields) {
    super(word);
    Object.assign(this, { word, fields });
  }
}

export function say(word, fields = {}) {
  return words[word].replace(/\{(\w+)\}/g, (_, name) => fields[name]);
}

export const size = (bytes) => megabytes.format(Math.max(bytes / 1e6, 0.1));

// Children that are strings go in as text.
export function make(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

export function button(action, fields, attributes = {}) {
  return make("button", { type: "button", "data-action": action, ...attributes }, say(action, fields));
}

// Each button names its action, and the handler gets the rest of its data.
export function onActions(handlers) {
  document.addEventListener("click", ({ target }) => {
    const data = target.closest("[data-action]")?.dataset;
    handlers[data?.action]?.(data);
  });
}
