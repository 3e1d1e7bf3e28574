// The dialog "My work": every kata's standing, and downloading, loading, resetting and erasing.
import { Refusal, button, byId, lang, make, onActions, say } from "../shared/page.js";
import { progressBar, standing } from "../shared/standing.js";
import { pack, unpack } from "./archive.js";
import { unbegun } from "./syntax.js";

const moment = new Intl.DateTimeFormat(lang, { dateStyle: "short", timeStyle: "short" });
const fileNames = (katas) => katas.map((kata) => `${kata}.py`).join(", ");

export class MyWork {
  #work;
  #desk;
  #listeners;

  // The listeners are `replaced(names of katas)` and `erased()`.
  constructor(work, desk, listeners) {
    this.#listeners = listeners;
    this.#work = work;
    this.#desk = desk;
    onActions({
      work: () => this.#open(),
      close: () => byId("work").close(),
      download: () => this.#download(),
      load: () => byId("picker").click(),
      reset: () => this.#reset(),
      undo: ({ time }) => this.#restore(time),
      restore: ({ time }) => this.#restore(time),
      erase: () => this.#erase(),
    });
    const picker = byId("picker");
    picker.onchange = () => this.#load(picker.files[0]).finally(() => (picker.value = ""));
  }

  draw() {
    if (!byId("work").open) return;
    const { katas } = this.#desk;
    const standings = katas.map((kata) => standing(this.#work, kata));
    const link = ({ name, title }) => make("a", { href: `#${name}`, "data-action": "close" }, title);
    byId("katas").replaceChildren(...katas.map((kata, n) => make("li", {}, link(kata), progressBar(standings[n]))));
    byId("test-all").hidden = !standings.some(({ state }) => state === "untested");

    const version = ({ time, cause, files }) => {
      const names = make("small", {}, fileNames(Object.keys(files)));
      const when = make("span", {}, `${moment.format(time)}, ${say(`${cause}Before`)}`, names);
      return make("li", {}, when, button("restore", {}, { "data-time": time }));
    };
    byId("versions").replaceChildren(...this.#work.versions.map(version));
    byId("versions").parentElement.hidden = !this.#work.versions.length;
  }

  tell(...words) {
    byId("notice").replaceChildren(...words);
  }

  #open() {
    this.tell();
    byId("work").showModal();
    this.draw();
  }

  #download() {
    const begun = this.#desk.katas.filter((kata) => this.#work.file(kata.name));
    if (!begun.length) return this.tell(say("nothingYet"));
    const zip = pack(Object.fromEntries(begun.map((kata) => [kata.path, this.#work.file(kata.name).source])));
    const href = URL.createObjectURL(zip);
    make("a", { href, download: say("archive") }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  async #load(file) {
    if (!file) return;
    const { katas } = this.#desk;
    try {
      const sources = await unpack(file, katas.map((kata) => kata.name));
      const [files, kept] = [{}, []];
      for (const kata of katas.filter(({ name }) => Object.hasOwn(sources, name))) {
        const [source, mine] = [sources[kata.name], this.#work.file(kata.name)?.source];
        if (source === (mine ?? kata.source)) continue;
        if (mine !== undefined && unbegun(source, kata)) kept.push(kata.name);
        else files[kata.name] = { source, stub: kata.stub };
      }
      if (!this.#replace(files, "load")) this.tell(kept.length ? "" : say("unchanged"));
      if (kept.length) byId("notice").append(" ", say("keptWork", { files: fileNames(kept) }));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.tell(say(error.word, error.fields));
    }
  }

  // A second click finds nothing to reset, and leaves the first one's Undo where it is.
  #reset() {
    const done = this.#replace({ [this.#desk.kata.name]: null }, "reset");
    if (!done && !byId("notice").querySelector("button")) this.tell(say("unchanged"));
  }

  // The version is looked up each time: another tab may have erased it.
  #restore(time) {
    const version = this.#work.versions.find((each) => each.time === Number(time));
    if (!version || !this.#replace(version.files, "restore")) this.tell(say("unchanged"));
  }

  #replace(files, cause) {
    const version = this.#work.replace(files, cause);
    if (!version) return false;
    const names = Object.keys(version.files);
    const undo = button("undo", {}, { "data-time": version.time });
    this.#listeners.replaced(names);
    this.tell(say(`${cause}Done`, { files: fileNames(names) }), " ", undo);
    undo.focus();
    return true;
  }

  #erase() {
    if (!confirm(say("eraseSure"))) return;
    this.#work.erase();
    this.#listeners.erased();
  }
}
