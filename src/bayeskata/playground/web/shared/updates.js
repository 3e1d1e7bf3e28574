// Keeping the copy up to date, and saying in the line #network how that stands.
import { Copy, Outdated, parts, same } from "./copy.js";
import { button, byId, make, onActions, say, size } from "./page.js";

const QUIET_BYTES = 1.5e6; // anything heavier waits to be asked for

export class Updates {
  copy = new Copy();
  #first;
  #onArrival;
  #fetching; // the update under way
  #stop;
  #copied; // the edition that is being copied, or is whole
  #outcome = "copying";

  // `first()` names the files of the page in use. `onArrival()` hears that they are up to date.
  constructor(first, onArrival) {
    this.#first = first;
    this.#onArrival = onArrival;
    onActions({ fetch: () => this.fetch().catch(() => {}) });
  }

  // Unasked: fetch a small change, or else give the size of the download.
  async survey() {
    const kept = await this.copy.kept();
    const edition = await this.copy.published().catch((error) => kept && this.#failed(error, "unchecked"));
    if (!edition) return;
    const bytes = await this.copy.missingBytes(edition);
    if (this.#fetching) return;
    if (kept && bytes <= QUIET_BYTES) return this.fetch(edition).catch(() => {});
    const word = kept ? "willUpdate" : navigator.serviceWorker ? "willFetch" : "willFetchEachTime";
    tell(word, { size: size(bytes) }, " ", button("fetch"));
  }

  // Asked for: fetch the published Python, whatever its size. The other pages follow.
  fetch(edition) {
    return (this.#fetching ??= this.#fetch(edition).finally(() => (this.#fetching = undefined)));
  }

  stop() {
    this.#stop?.abort();
  }

  async #fetch(edition) {
    const { signal } = (this.#stop = new AbortController());
    const kept = await this.copy.kept();
    try {
      edition ??= await this.copy.published(signal);
      edition = await this.#fetchLatest(edition, signal);
    } catch (error) {
      const changed = kept && edition && !same(parts(kept), parts(edition));
      this.#failed(error, !kept ? "interrupted" : changed ? "behind" : "unchecked");
      throw error;
    }
    if (!kept) navigator.storage?.persist?.(); // or a browser short of room may drop it all
    await this.#onArrival();
    this.#copyRest(edition);
  }

  // A site that is published again during the download loses the files that we were after.
  async #fetchLatest(edition, signal) {
    try {
      await this.copy.fetchPython(edition, this.#first(), { signal, onProgress: showProgress });
      return edition;
    } catch (error) {
      const latest = await this.copy.published(signal);
      if (same(latest, edition)) throw error;
      return this.#fetchLatest(latest, signal);
    }
  }

  async #copyRest(edition) {
    if (same(edition, this.#copied)) return tell(this.#outcome);
    this.#copied = edition;
    tell((this.#outcome = "copying"));
    try {
      this.#outcome = (await this.copy.fetchRest(edition)) ? "offline" : "notOffline";
    } catch {
      [this.#outcome, this.#copied] = ["partlyOffline", undefined];
    }
    if (byId("network").dataset.state === "copying") tell(this.#outcome);
  }

  #failed(error, word) {
    tell(error instanceof Outdated ? "outdated" : word);
  }
}

function tell(word, fields, ...more) {
  byId("network").dataset.state = word;
  byId("network").replaceChildren(say(word, fields), ...more);
}

function showProgress(done, total) {
  const bar = make("progress", { value: done, max: total, "aria-hidden": true });
  tell("fetching", { done: size(Math.min(done, total)), size: size(total) }, " ", bar);
}
