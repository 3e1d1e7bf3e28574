// Pyodide has no timers and hears no message while it runs, but it keeps reading index 0 of this
// "buffer" for a signal to raise: the alarm when it is due, and Ctrl-C once a job is cancelled.
const SIGINT = 2;
const RING_AGAIN_MS = 100;
const LOOK_AGAIN_MS = 150;

export class Signals {
  #alarm = { signal: 0, due: Infinity };
  #job = { ticket: "", look: Infinity };

  // 0 seconds calls the alarm off.
  wind(signal, seconds) {
    this.#alarm = { signal, due: seconds ? performance.now() + 1000 * seconds : Infinity };
  }

  // A ticket is a blob's address, which the page revokes to cancel the job. Shared memory would
  // be plainer, but it needs headers that a static host does not send.
  during(ticket, job) {
    this.#job = { ticket, look: performance.now() + LOOK_AGAIN_MS };
    try {
      job();
    } finally {
      this.#alarm.due = this.#job.look = Infinity;
    }
  }

  get 0() {
    const now = performance.now();
    if (now >= this.#job.look) {
      const wanted = stands(this.#job.ticket);
      this.#job.look = wanted ? performance.now() + LOOK_AGAIN_MS : Infinity;
      if (!wanted) return SIGINT;
    }
    if (now < this.#alarm.due) return 0;
    this.#alarm.due = now + RING_AGAIN_MS;
    return this.#alarm.signal;
  }

  set 0(_) {}
}

function stands(ticket) {
  const request = new XMLHttpRequest();
  try {
    request.open("GET", ticket, false);
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}
