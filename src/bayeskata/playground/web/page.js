// One kata's editor: what the student's actions do to their work, to Python and to the view.
import { Refusal, pack, unpack } from "./archive.js";
import { Editor } from "./editor.js";
import { Copy, Unreachable } from "./offline.js";
import { Python, Stopped } from "./python.js";
import { View, fileNames } from "./view.js";
import { Work } from "./work.js";

const QUIET_UPDATE_BYTES = 1.5e6; // anything heavier waits for the student to ask for a run
const PARTIAL_MS = 400; // a quick run is shown once, whole

const lang = document.documentElement.lang;

export async function open(box, root, asked) {
  const [data] = await Promise.all([
    fetch(`${root}playground/${lang}/${box.dataset.kata}.json`, { cache: "no-cache" }).then((response) => response.json()),
    new Promise((onload, onerror) => {
      const link = { rel: "stylesheet", href: `${root}playground/page.css`, onload, onerror };
      document.head.append(Object.assign(document.createElement("link"), link));
    }),
  ]);
  const page = new Page(box, root, data);
  if (asked) page.editor.focus();
}

class Page {
  constructor(box, root, data) {
    Object.assign(this, { box, data, name: box.dataset.kata, work: new Work(root), copy: new Copy(root) });
    this.kata = data.katas.find((kata) => kata.name === this.name);
    this.python = new Python(() => this.fetchPython());
    const file = `${this.name}.py`;
    const view = (this.view = new View(box, data.words, file, data.stub));
    this.editor = new Editor(view.code, {
      label: view.say("editor", { file }),
      describedBy: view.shortcuts.id,
      onEdit: () => this.edited(),
      onRun: () => this.run(),
    });
    this.writable = this.work.writable;
    this.work.onStored = () => this.drawStorage();
    this.copy.onProgress = (done, size) => this.running && view.showFetching(done, size);
    this.listen();
    this.draw();
    this.survey().catch(() => {}); // with no connection, a run will say so
  }

  listen() {
    const { editor, view } = this;
    const actions = {
      run: () => this.run(),
      stop: () => this.stop(),
      command: (button) => editor.command(button.dataset.name),
      type: (button) => editor.type(button.textContent),
      line: (button) => editor.goTo(Number(button.dataset.line)),
      hint: (button) => this.hint(button.closest("[data-step]")),
      download: () => this.download(),
      load: () => view.picker.click(),
      reset: () => this.replace({ [this.name]: null }, "reset"),
      undo: () => this.replace(this.lastVersion.files, "restore"),
      restore: (button) => this.replace(this.work.versions[button.dataset.index].files, "restore"),
      erase: () => this.erase(),
    };
    this.box.onclick = ({ target }) => actions[target.dataset.action]?.(target);
    view.keyboard.onmousedown = (event) => event.preventDefault(); // the phone's keyboard stays up
    view.picker.onchange = () => this.load(view.picker.files[0]).finally(() => (view.picker.value = ""));
    // Another tab may have written since: this one must not put back what it last saw.
    addEventListener("storage", () => this.draw());
    addEventListener("pageshow", ({ persisted }) => persisted && this.draw());
    addEventListener("beforeunload", (event) => this.work.atRisk && event.preventDefault());
  }

  draw() {
    const file = this.work.file(this.name);
    this.editor.source = file?.source ?? this.data.stub;
    this.view.newStub.hidden = !file || file.stub === this.kata.stub;
    this.view.showVersions(this.work.versions);
    this.drawStorage();
    if (!this.running) this.drawResults();
  }

  drawStorage() {
    const stored = Boolean(this.work.file(this.name)) && !this.work.atRisk;
    this.view.tell("saved", stored && "saved");
    const warn = this.work.atRisk || (!this.writable && !stored);
    if (warn !== this.view.unsaved.hasChildNodes()) this.view.tell("unsaved", warn && "unsaved");
  }

  drawResults() {
    const last = (name) => this.work.read(`results ${name}`)?.views[lang];
    this.view.showReport(last(this.name) ?? { report: this.data.report, progress: this.kata.progress }, this.hints);
    this.view.showOverview(this.data.katas.map((kata) => ({ ...kata, progress: last(kata.name)?.progress ?? kata.progress })));
    this.drawAge();
  }

  drawAge() {
    const results = this.work.read(`results ${this.name}`);
    const stale = Boolean(results) && (results.source !== this.work.file(this.name)?.source || results.tests !== this.data.tests);
    if (stale !== this.box.classList.contains("stale")) this.view.tell("status", stale && "changed");
    this.box.classList.toggle("stale", stale);
  }

  edited() {
    const { source } = this.editor;
    const stub = this.work.file(this.name)?.stub ?? this.kata.stub;
    this.work.save(this.name, source === this.data.stub ? null : { source, stub });
    if (!this.running) this.drawAge();
    if (this.preheat) this.python.start().catch(() => {}); // it is ready by the time the code is
    this.preheat = false;
  }

  get hints() {
    return new Map(this.work.read(`hints ${this.name}`)?.counts);
  }

  hint(step) {
    const { hints } = this;
    hints.set(step.dataset.step, (hints.get(step.dataset.step) ?? 0) + 1);
    this.work.write(`hints ${this.name}`, { counts: [...hints] });
    this.view.showHints(hints);
    [...step.querySelectorAll(".hint:not([hidden])")].pop().focus();
  }

  async run() {
    if (this.running) return;
    const { view } = this;
    const results = { source: this.work.file(this.name)?.source, tests: this.data.tests };
    const { source } = this.editor;
    let partial;
    this.setRunning(true);
    view.tell("status", "starting");
    try {
      await this.python.start();
      view.tell("status", "running");
      await this.python.run(this.name, source, (views) => {
        results.views = views;
        partial ??= setTimeout(() => ((partial = undefined), view.showReport(results.views[lang], this.hints)), PARTIAL_MS);
      });
      if (results.views) this.work.write(`results ${this.name}`, results);
      view.status.textContent = (results.views?.[lang] ?? this.kata).progress.news;
      this.drawResults();
      (view.report.querySelector("li > details[open]") ?? view.standing).scrollIntoView({ block: "nearest" });
    } catch (error) {
      const word = error instanceof Stopped ? "stopped" : error instanceof Unreachable ? "unreachable" : "broken";
      view.tell("status", word, { cause: error.message.slice(-200) });
    } finally {
      clearTimeout(partial);
      this.setRunning(false);
    }
    if (this.incomplete) this.keepOffline();
  }

  stop() {
    if (!this.view.fetching.hidden) this.copy.abort();
    this.python.stop();
  }

  setRunning(running) {
    const { box, view } = this;
    if (document.activeElement === view.stop) view.run.focus();
    this.running = running;
    box.classList.toggle("running", running);
    if (running) box.classList.remove("stale");
    view.run.setAttribute("aria-disabled", running);
    view.stop.hidden = !running;
    view.fetching.hidden = true;
  }

  async survey() {
    const { kept, missing } = await this.copy.survey();
    this.preheat = kept && missing <= QUIET_UPDATE_BYTES;
    if (this.preheat) return this.keepOffline();
    const first = navigator.serviceWorker ? "willFetch" : "willFetchEachTime";
    if (!this.view.network.hasChildNodes()) this.view.tell("network", kept ? "willUpdate" : first, { size: missing });
  }

  async fetchPython() {
    const files = await this.copy.python();
    this.view.fetching.hidden = true;
    navigator.storage?.persist?.(); // or a browser short of room may drop the work and the copy
    this.keepOffline();
    return files;
  }

  async keepOffline() {
    this.incomplete = false;
    this.view.tell("network", "copying");
    const word = await this.copy.complete().then((kept) => (kept ? "offline" : "notOffline"), () => "partlyOffline");
    this.incomplete = word === "partlyOffline";
    this.view.tell("network", word);
  }

  download() {
    const source = ({ name }) => (name === this.name ? this.editor.source : this.work.file(name)?.source);
    const started = this.data.katas.filter((kata) => source(kata) !== undefined);
    const href = URL.createObjectURL(pack(Object.fromEntries(started.map((kata) => [kata.path, source(kata)]))));
    Object.assign(document.createElement("a"), { href, download: this.view.say("archive") }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  async load(file) {
    if (!file) return;
    try {
      const sources = await unpack(file, this.data.katas.map((kata) => kata.name));
      const found = this.data.katas.filter(({ name }) => Object.hasOwn(sources, name));
      this.replace(Object.fromEntries(found.map(({ name, stub }) => [name, { source: sources[name], stub }])), "load");
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.view.tell("notice", error.word, error.fields);
    }
  }

  replace(files, cause) {
    const version = this.work.replace(files, cause);
    if (!version) return this.view.tell("notice", "unchanged");
    this.lastVersion = version;
    const undo = this.view.button("undo");
    this.view.tell("notice", `${cause}Done`, { files: fileNames(version.files) }, " ", undo);
    this.draw();
    undo.focus();
  }

  erase() {
    if (!confirm(this.view.say("eraseSure"))) return;
    this.stop();
    this.work.erase();
    for (const line of ["notice", "status"]) this.view.tell(line);
    this.draw();
  }
}
