// Running the tests, one request at a time: a new one cancels what is left of the last.
import { Unreachable } from "../shared/downloads.js";
import { byId, lang, say } from "../shared/page.js";
import { Lost } from "../shared/python.js";
import { explain } from "../shared/runtime.js";

export class Testing {
  #runtime;
  #work;
  #onChange;
  #cancel = new AbortController();
  partial; // {kata, results}: the verdicts of a run that is under way, or was stopped

  constructor(runtime, work, onChange) {
    this.#runtime = runtime;
    this.#work = work;
    this.#onChange = onChange;
  }

  get running() {
    return byId("app").classList.contains("running");
  }

  // `onVerdict()` hears that a kata is judged. If `search` names a step, the search for faulty
  // lines goes on after the verdict, from that step. Returns the signal that a later request aborts.
  async run(katas, { search, onVerdict }) {
    const { signal } = this.#restart();
    this.#show(say("starting"), true);
    try {
      for (const kata of katas) {
        const judged = (results) => {
          if (kata === katas.at(-1)) this.#show(search ? results.views[lang].progress.news : "", false, true);
          onVerdict?.();
        };
        await this.#judge(kata, search, signal, judged);
      }
    } catch (error) {
      if (!signal.aborted) this.#show(explain(error), false);
    }
    return signal;
  }

  stop() {
    this.#cancel.abort();
    this.#show(say("stopped"), false);
  }

  // The code is gone, and nothing of it may be stored or shown from now on.
  forget() {
    this.#restart();
    this.#show("", false);
  }

  #restart() {
    this.#cancel.abort();
    this.partial = undefined;
    return (this.#cancel = new AbortController());
  }

  // A `tally` only sums up the verdicts.
  #show(words, running, tally = false) {
    if (!running && document.activeElement === byId("stop")) byId("run").focus();
    byId("app").classList.toggle("running", running);
    byId("stop").hidden = !running;
    byId("status").classList.toggle("tally", tally);
    byId("status").textContent = words;
  }

  // A worker that is lost costs one step: the next worker is given the verdicts so far.
  async #judge(kata, search, signal, onJudged) {
    const results = { source: this.#work.file(kata.name)?.source, views: {} };
    const request = { kata: kata.name, source: results.source ?? kata.source, search, verdicts: {}, lost: null };
    let whole = false;
    const onStart = () => this.#show(say("running"), true);
    const onNews = (news) => {
      const wasWhole = whole;
      whole = news.whole;
      Object.assign(request.verdicts, news.verdicts);
      merge(results, news);
      this.partial = whole ? undefined : { kata: kata.name, results };
      if (whole) this.#work.write(`results ${kata.name}`, results);
      if (whole && !wasWhole) onJudged(results);
      this.#onChange();
    };
    while (!whole) {
      const known = Object.keys(request.verdicts).length;
      try {
        await this.#runtime.do("test", request, { signal, onStart, onNews });
        if (!whole) throw new Unreachable(); // the copy at hand does not have this kata yet
      } catch (error) {
        if (whole && error instanceof Lost) return;
        const stuck = request.lost && Object.keys(request.verdicts).length === known;
        if (!(error instanceof Lost) || stuck) throw error;
        request.lost = { fault: error.fault, loading: error.loading };
      }
    }
  }
}

function merge(results, { tests, views }) {
  results.tests ??= tests;
  for (const [language, { progress, steps }] of Object.entries(views)) {
    results.views[language] = { progress, steps: { ...results.views[language]?.steps, ...steps } };
  }
}
