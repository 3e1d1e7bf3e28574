// Fetching Python and the site, and keeping them. service-worker.js serves what is kept here.
const FORMAT = 1;
const EDITION = "playground/edition.json";
const STALL_MS = 30_000;
const IMPATIENT_MS = 6000; // with a copy at hand, a network that hangs is not worth a long wait

export class Unreachable extends Error {}

const weight = (files) => files.reduce((sum, file) => sum + file.size, 0);

export class Copy {
  #root;
  #cache; // none on plain http, or where the browser keeps nothing
  #held = new Map(); // what the cache would not take
  #pending = new Map();
  #downloads = new Set();
  #latest;
  #sizes = { fetched: 0, total: 0 };
  onProgress = () => {};

  constructor(root) {
    this.#root = root;
    this.#cache = Promise.resolve(self.caches?.open(`bayeskata-${FORMAT} ${root}`)).catch(() => {});
  }

  // Whether Python was fetched once already, and the bytes that the published site would take now.
  async survey() {
    const kept = await this.#keptEdition();
    const edition = await this.#edition();
    return { kept: Boolean(kept), missing: weight(await this.#missing(edition.files)) };
  }

  // Python's files by name. If the latest cannot be had, the last that came whole will do.
  async python() {
    let edition = await this.#edition();
    try {
      await this.#fetchPython(edition);
    } catch (error) {
      if (!(edition = await this.#keptEdition())) throw error;
    }
    const parts = {};
    for (const file of edition.files.filter((file) => file.part)) {
      const blob = this.#held.get(file.uri) ?? (await this.#fetchOnce(file));
      (parts[file.part] ??= []).push(blob);
    }
    const inflate = async ([name, blobs]) => {
      const stream = new Blob(blobs).stream().pipeThrough(new DecompressionStream("gzip"));
      return [name, await new Response(stream).blob()];
    };
    return Object.fromEntries(await Promise.all(Object.entries(parts).map(inflate)));
  }

  // Bring the whole copy up to date, and say whether the site now works offline.
  async complete() {
    const cache = await this.#cache;
    if (!cache || !navigator.serviceWorker) return false;
    const edition = await this.#edition();
    await this.#fetchPython(edition);
    if (this.#held.size || !(await this.#serve())) return false;
    await this.#fetchAll(await this.#missing(edition.files));
    if (edition !== (await this.#latest)) return !this.#held.size;
    const wanted = new Set([EDITION, ...edition.files.map((file) => file.uri)].map((uri) => this.#url(uri)));
    for (const request of await cache.keys()) if (!wanted.has(request.url)) await cache.delete(request);
    return !this.#held.size;
  }

  abort() {
    for (const download of this.#downloads) download.abort();
  }

  async #serve() {
    const workers = navigator.serviceWorker;
    const known = (await workers.getRegistration(this.#root).catch(() => {}))?.scope === this.#root;
    return known || workers.register(this.#url("service-worker.js")).then(() => workers.ready, () => false);
  }

  async #edition() {
    const kept = await this.#keptEdition();
    this.#latest ??= this.#download(EDITION, Date.now(), kept ? IMPATIENT_MS : STALL_MS)
      .then(async (blob) => JSON.parse(await blob.text()))
      .then((edition) => (edition.format === FORMAT ? edition : undefined))
      .catch(() => {});
    const edition = (await this.#latest) ?? kept;
    if (edition) return edition;
    this.#latest = undefined;
    throw new Unreachable();
  }

  async #keptEdition() {
    return (await this.#kept(EDITION))?.json();
  }

  async #fetchPython(edition) {
    const missing = await this.#missing(edition.files.filter((file) => file.part));
    if (!this.#pending.size) this.#sizes = { fetched: 0, total: weight(missing) };
    try {
      await this.#fetchAll(missing);
    } catch (error) {
      this.#latest = undefined; // the site may have been republished since
      throw error;
    }
    if (!this.#held.size) await this.#keep(EDITION, new Blob([JSON.stringify(edition)]), "");
  }

  async #fetchAll(files) {
    const queue = [...files];
    const lane = async () => {
      try {
        while (queue.length) await this.#fetchOnce(queue.shift());
      } finally {
        queue.length = 0; // one failure stops the other lanes too
      }
    };
    const failure = (await Promise.allSettled([lane(), lane(), lane()])).find((end) => end.reason);
    if (failure) throw failure.reason;
  }

  #fetchOnce(file) {
    if (!this.#pending.has(file.uri)) {
      this.#pending.set(file.uri, this.#fetch(file).finally(() => this.#pending.delete(file.uri)));
    }
    return this.#pending.get(file.uri);
  }

  async #fetch({ uri, version, size, part }) {
    const kept = await this.#kept(uri, version);
    if (kept || this.#held.has(uri)) return kept?.blob() ?? this.#held.get(uri);
    const count = (bytes) => part && this.onProgress((this.#sizes.fetched += bytes), this.#sizes.total);
    const blob = await this.#download(uri, version, STALL_MS, count);
    if (part && blob.size !== size) throw new Unreachable(); // a login page came in its place
    if (!(await this.#keep(uri, blob, version))) this.#held.set(uri, blob);
    return blob;
  }

  // `?version` takes the request past the service worker, and past any stale copy on the way.
  async #download(uri, version, patience, count = () => {}) {
    const stall = new AbortController();
    this.#downloads.add(stall);
    let timer = setTimeout(() => stall.abort(), patience);
    const transform = (chunk, stream) => {
      clearTimeout(timer);
      timer = setTimeout(() => stall.abort(), patience);
      count(chunk.length);
      stream.enqueue(chunk);
    };
    try {
      const response = await fetch(`${this.#url(uri)}?version=${version}`, { signal: stall.signal, cache: "no-store" });
      if (!response.ok) throw new Error(response.statusText);
      const body = response.body.pipeThrough(new TransformStream({ transform }));
      return await new Response(body, { headers: response.headers }).blob();
    } catch (cause) {
      throw new Unreachable(uri, { cause });
    } finally {
      clearTimeout(timer);
      this.#downloads.delete(stall);
    }
  }

  async #missing(files) {
    const has = await Promise.all(files.map((file) => this.#held.has(file.uri) || this.#kept(file.uri, file.version)));
    return files.filter((_, n) => !has[n]);
  }

  async #kept(uri, version) {
    const response = await (await this.#cache)?.match(this.#url(uri));
    return !version || response?.headers.get("ETag") === version ? response : undefined;
  }

  async #keep(uri, blob, version) {
    const response = new Response(blob, { headers: { ETag: version } });
    return (await this.#cache)?.put(this.#url(uri), response).then(() => true, () => false);
  }

  #url(uri) {
    return this.#root + encodeURI(uri).replace(/[#?]/g, encodeURIComponent);
  }
}
