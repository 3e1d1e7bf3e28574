// The site's files in the browser's cache, where service-worker.js finds them.
import { address } from "./downloads.js";
import { root } from "./page.js";

export class Shelf {
  // There is no cache on plain http, or where the browser keeps nothing.
  #cache = Promise.resolve(self.caches?.open(`bayeskata-1 ${root}`)).catch(() => {});
  #held = new Map(); // what the cache would not take, for as long as the page is open

  // Whether all that was put here will still be at the next visit.
  get lasting() {
    return !this.#held.size;
  }

  // A response, if that version is here; with no version, any will do.
  async find({ uri, version }) {
    const response = this.#held.get(uri)?.() ?? (await (await this.#cache)?.match(address(uri)).catch(() => {}));
    return !version || response?.headers.get("ETag") === version ? response : undefined;
  }

  async missing(files) {
    const found = await Promise.all(files.map((file) => this.find(file)));
    return files.filter((_, n) => !found[n]);
  }

  async put({ uri, version = "" }, blob, lasting = true) {
    const response = () => new Response(blob, { headers: { ETag: version } });
    const cache = lasting ? await this.#cache : undefined;
    const kept = await cache?.put(address(uri), response()).then(() => true, () => false);
    if (kept) this.#held.delete(uri);
    else this.#held.set(uri, response);
  }

  async keepOnly(uris) {
    const cache = await this.#cache;
    const wanted = new Set(uris.map(address));
    for (const request of await cache.keys()) if (!wanted.has(request.url)) await cache.delete(request);
  }

  // Have the service worker answer from here, and say whether it can.
  async serve() {
    const workers = navigator.serviceWorker;
    if (!workers || !(await this.#cache)) return false;
    const known = (await workers.getRegistration(root).catch(() => {}))?.scope === root;
    return known || workers.register(address("service-worker.js")).then(() => true, () => false);
  }
}
