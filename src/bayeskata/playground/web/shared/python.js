// The page's hold on one worker. Nothing interrupts a loop inside C code, but ending it does.
const GRACE_SECONDS = 1.5; // past the student's own time
const CANCEL_SECONDS = 1.5;
const CHECKING_SECONDS = 60; // for our own work between two calls of the student's code
const STARTING_SECONDS = 300;

// The worker had to be ended. `loading` says that the student's file had not run to its end.
export class Lost extends Error {
  constructor(fault, loading, cause = fault) {
    super(cause);
    Object.assign(this, { fault, loading });
  }
}

export class Python {
  #worker;
  #ready;
  ended = false;

  // Takes the worker's script and what it needs, as blobs by name.
  constructor({ worker, ...files }) {
    const url = URL.createObjectURL(new Blob([worker], { type: "text/javascript" }));
    this.#worker = new Worker(url, { type: "module" });
    this.#ready = this.#ask({ files }, STARTING_SECONDS).finally(() => URL.revokeObjectURL(url));
  }

  // One job at a time: see inside/jobs.py.
  async do(job, request, { signal, onStart, onNews }) {
    await this.#ready;
    signal.throwIfAborted();
    onStart?.();
    const ticket = URL.createObjectURL(new Blob(["wanted"]));
    const revoke = () => URL.revokeObjectURL(ticket);
    signal.addEventListener("abort", revoke);
    return this.#ask({ job, request, ticket }, CHECKING_SECONDS, signal, onNews).finally(revoke);
  }

  end() {
    this.#worker.terminate();
    this.ended = true;
  }

  #ask(message, seconds, signal, onNews) {
    const listening = new AbortController();
    let watchdog;
    let call = null; // the student's code, while it runs
    return new Promise((resolve, reject) => {
      const lose = (fault, cause) => {
        this.end();
        reject(new Lost(fault, Boolean(call?.loading), cause));
      };
      const wait = (seconds, fault) => {
        clearTimeout(watchdog);
        watchdog = setTimeout(lose, 1000 * seconds, fault);
      };
      signal?.addEventListener("abort", () => wait(CANCEL_SECONDS, "unjudged"), { signal: listening.signal });
      this.#worker.onerror = (event) => lose("crash", event.message);
      this.#worker.onmessage = ({ data: { alarm, news, error, done } }) => {
        if (done) return resolve();
        if (error) return lose("crash", error);
        if (signal?.aborted) return;
        if (alarm) call = alarm.seconds ? alarm : null;
        if (call) wait(call.seconds + GRACE_SECONDS, "timeout");
        else wait(seconds, "unjudged");
        if (news) onNews?.(news);
      };
      wait(seconds, "unjudged");
      this.#worker.postMessage(message);
    }).finally(() => {
      clearTimeout(watchdog);
      listening.abort();
    });
  }
}
