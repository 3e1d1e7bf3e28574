// Python for as long as the page is open: jobs take turns on one worker, which is replaced only
// if it is lost or if a new edition has come.
import { parts, same } from "./copy.js";
import { Unreachable } from "./downloads.js";
import { say } from "./page.js";
import { Python } from "./python.js";

export class Runtime {
  #updates;
  #python;
  #parts;
  #queue = Promise.resolve();
  #unasked; // cancels the unasked job that has yet to start

  constructor(updates) {
    this.#updates = updates;
  }

  // Asked for: Python is fetched if it is not here. An abort of `signal` rejects at once.
  do(job, request, { signal = new AbortController().signal, ...listeners } = {}) {
    this.#unasked?.abort();
    const turn = this.#queue.then(async () => {
      signal.throwIfAborted();
      return (await this.#current()).do(job, request, { signal, ...listeners });
    });
    this.#queue = turn.catch(() => {});
    return new Promise((resolve, reject) => {
      signal.addEventListener("abort", () => reject(signal.reason));
      turn.then(resolve, reject);
    });
  }

  // Unasked: only if Python is stored, and not if another job comes before it has started.
  async doIfStored(job, request) {
    if (!(await this.#updates.copy.kept())) return;
    const cancel = new AbortController();
    const done = this.do(job, request, { signal: cancel.signal, onStart: () => (this.#unasked = undefined) });
    this.#unasked = cancel;
    await done.catch(() => {}); // a job that is asked for will say what is wrong
  }

  async #current() {
    const { copy } = this.#updates;
    if (!(await copy.kept())) await this.#updates.fetch();
    const edition = await copy.kept();
    if (!this.#python || this.#python.ended || !same(this.#parts, parts(edition))) {
      this.#python?.end();
      this.#python = new Python(await copy.python(edition));
      this.#parts = parts(edition);
    }
    return this.#python;
  }
}

// Why a job failed, in the student's words.
export function explain(error) {
  return say(error instanceof Unreachable ? "unreachable" : "broken", { cause: error.message.slice(-200) });
}
