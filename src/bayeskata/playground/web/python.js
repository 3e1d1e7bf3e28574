// The page's hold on the worker. Python cannot interrupt a loop inside C code; ending it can.
const GRACE_SECONDS = 3;
const CHECKING_SECONDS = 60; // for the tests' own work between two calls
const STARTING_SECONDS = 300;

export class Stopped extends Error {}

class Lost extends Error {
  constructor(fault, loading, cause = fault) {
    super(cause);
    this.lost = { fault, loading };
  }
}

export class Python {
  #files;
  #worker;
  #ready;
  #fail;

  // `files()` promises the worker's script and what it needs, as blobs by name.
  constructor(files) {
    this.#files = files;
  }

  start() {
    const unlessStopped = () => {
      if (this.#ready !== ready) throw new Stopped();
    };
    const ready = (this.#ready ??= this.#files().finally(unlessStopped).then(async ({ worker, ...files }) => {
      const url = URL.createObjectURL(new Blob([worker], { type: "text/javascript" }));
      this.#worker = new Worker(url, { type: "module" });
      await this.#ask({ files }, STARTING_SECONDS).finally(() => URL.revokeObjectURL(url));
    }));
    ready.catch(() => this.#ready === ready && this.stop());
    return ready;
  }

  // Calls `show(views)` at each verdict. A worker that is lost costs one step, not the others.
  async run(kata, source, show) {
    const request = { kata, source, verdicts: [], lost: null };
    for (;;) {
      const known = request.verdicts.length;
      await this.start();
      try {
        return await this.#ask({ request }, CHECKING_SECONDS, ({ verdicts, views }) => {
          request.verdicts = verdicts;
          show(views);
        });
      } catch (error) {
        this.stop();
        if (!error.lost || (request.lost && request.verdicts.length === known)) throw error;
        request.lost = error.lost;
      }
    }
  }

  stop() {
    this.#worker?.terminate();
    this.#fail?.(new Stopped());
    this.#worker = this.#ready = this.#fail = undefined;
  }

  #ask(message, seconds, onNews) {
    let watchdog;
    let call = null; // the student's code, while it runs
    return new Promise((resolve, reject) => {
      const lose = (fault, cause) => reject(new Lost(fault, Boolean(call?.loading), cause));
      const wait = (seconds, fault) => {
        clearTimeout(watchdog);
        watchdog = setTimeout(lose, 1000 * seconds, fault);
      };
      this.#fail = reject;
      this.#worker.onerror = (event) => lose("crash", event.message);
      this.#worker.onmessage = ({ data: { alarm, news, error, done } }) => {
        if (alarm) call = alarm.seconds ? alarm : null;
        if (call) wait(call.seconds + GRACE_SECONDS, "timeout");
        else wait(seconds, "unjudged");
        if (news) onNews(news);
        if (error) lose("crash", error);
        if (done) resolve();
      };
      wait(seconds, "unjudged");
      this.#worker.postMessage(message);
    }).finally(() => clearTimeout(watchdog));
  }
}
