// The page's elements. Every word comes from Python, and goes in as text.
import { COMMANDS } from "./editor.js";

const SIGNS = { indent: "⇥", dedent: "⇤", undoEdit: "↶", redoEdit: "↷" };
const SYMBOLS = "()[]{}:_=*/"; // a phone's keyboard hides them two screens away

const lang = document.documentElement.lang;
const megabytes = new Intl.NumberFormat(lang, { style: "unit", unit: "megabyte", maximumFractionDigits: 1 });
const moment = new Intl.DateTimeFormat(lang, { dateStyle: "short", timeStyle: "short" });

function make(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

export class View {
  #words;

  constructor(box, words, file, stub) {
    this.#words = words;
    const named = (name, tag, attributes = {}, ...children) => (this[name] = make(tag, { class: name, ...attributes }, ...children));
    const fold = (name, ...children) => named(name, "details", {}, make("summary", {}, this.say(name)), ...children);
    const key = (attributes, sign) => make("button", { tabindex: -1, ...attributes }, sign);
    box.replaceChildren(
      named("unsaved", "p", { role: "alert" }),
      fold("newStub", make("pre", {}, stub)),
      make("p", { class: "file" }, make("b", {}, file), " ", named("saved", "small")),
      named("code", "div"),
      named("keyboard", "div", {},
        ...Object.keys(COMMANDS).map((name) => key({ "data-action": "command", "data-name": name, "aria-label": this.say(name) }, SIGNS[name])),
        ...[...SYMBOLS].map((symbol) => key({ "data-action": "type" }, symbol)),
      ),
      named("shortcuts", "p", { id: "playground-keys" }, this.say("keys")),
      named("launch", "p", {},
        (this.run = this.button("run", { class: "md-button md-button--primary" })),
        (this.stop = this.button("stop", { hidden: "" })),
      ),
      named("network", "p"),
      named("status", "p", { role: "status" }),
      named("fetching", "p", { hidden: "" }),
      named("standing", "p"),
      named("report", "ol"),
      named("tools", "p", { class: "tools actions" }, ...["download", "load", "reset"].map((name) => this.button(name))),
      named("picker", "input", { type: "file", accept: ".zip,.py", hidden: "" }),
      named("notice", "p", { role: "status" }),
      fold("versions", named("versionList", "ul")),
      fold("overview", named("kataList", "ul"), make("p", {}, this.button("erase"))),
    );
  }

  // The fields `size` and `done` are in bytes.
  say(word, fields = {}) {
    const written = (name) => (/^(size|done)$/.test(name) ? megabytes.format(fields[name] / 1e6) : fields[name]);
    return this.#words[word].replace(/\{(\w+)\}/g, (_, name) => written(name));
  }

  // Put a message in one of the named lines; with no word, clear it.
  tell(line, word, fields, ...more) {
    this[line].replaceChildren(...(word ? [this.say(word, fields), ...more] : []));
  }

  button(action, attributes = {}, word = action) {
    return make("button", { "data-action": action, ...attributes }, this.say(word));
  }

  showFetching(done, size) {
    const words = this.say("fetching", { done: Math.min(done, size), size });
    this.fetching.replaceChildren(make("progress", { value: done, max: size, "aria-label": words }), words);
    this.fetching.hidden = false;
  }

  // `report` is the runner's own HTML, in which a student's text is escaped.
  showReport({ report, progress }, hints) {
    this.report.innerHTML = report;
    for (const printed of this.report.querySelectorAll("details details")) printed.open = true;
    this.standing.replaceChildren(...bar(progress));
    this.showHints(hints);
  }

  showHints(counts) {
    for (const step of this.report.querySelectorAll("li:has(details)")) {
      const hints = [...step.querySelectorAll(".hint")];
      const count = counts.get(step.dataset.step) ?? 0;
      hints.forEach((hint, n) => (hint.hidden = n >= count));
      step.querySelector("[data-action=hint]").hidden = count >= hints.length;
    }
  }

  showOverview(katas) {
    const row = ({ title, page, progress }) =>
      make("li", {}, make("a", { href: `${page}#playground` }, title), make("span", {}, ...bar(progress)));
    this.kataList.replaceChildren(...katas.map(row));
  }

  showVersions(versions) {
    const row = ({ time, cause, files }, index) =>
      make("li", {},
        make("span", {}, `${moment.format(time)}, ${this.say(`${cause}Before`)}`, make("small", {}, fileNames(files))),
        this.button("restore", { "data-index": index }),
      );
    this.versions.hidden = !versions.length;
    this.versionList.replaceChildren(...versions.map(row));
  }
}

export const fileNames = (files) => Object.keys(files).map((kata) => `${kata}.py`).join(", ");

function bar({ done, total, words, solved }) {
  return [make("progress", { value: done, max: total, "aria-hidden": true }), solved ? `${words} ✓` : words];
}
