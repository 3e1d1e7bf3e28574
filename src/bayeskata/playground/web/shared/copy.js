// The student's copy of the site. An edition lists its files: {uri, version, size}, and `part`
// for the pieces of Python. The edition that is kept is the last whose Python came whole.
import { Unreachable, download } from "./downloads.js";
import { lang } from "./page.js";
import { Shelf } from "./shelf.js";

const FORMAT = 2;
const EDITION = { uri: "playground/edition.json" };
const IMPATIENT_MS = 6000; // with a copy at hand, a network that hangs is not worth a long wait
const LANES = 3;

// The site was published again, in a form that this script cannot read.
export class Outdated extends Unreachable {}

const weight = (files) => files.reduce((sum, file) => sum + file.size, 0);
export const parts = (edition) => edition.files.filter((file) => file.part);
export const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

export class Copy {
  #shelf = new Shelf();

  async kept() {
    const edition = await (await this.#shelf.find(EDITION))?.json().catch(() => {});
    return edition?.format === FORMAT ? edition : undefined;
  }

  async published(signal) {
    const patience = (await this.kept()) && IMPATIENT_MS;
    const blob = await download({ ...EDITION, version: Date.now() }, { patience, signal });
    const edition = await new Response(blob).json().catch(() => {});
    if (!edition?.format) throw new Unreachable(); // a login page came in its place
    if (edition.format !== FORMAT) throw new Outdated();
    return edition;
  }

  async missingBytes(edition) {
    return weight(await this.#shelf.missing(edition.files));
  }

  // Fetch the files named `first`, so that this page outlasts any cut, then Python.
  async fetchPython(edition, first, { signal, onProgress }) {
    await this.#shelf.serve();
    await this.#fetch(edition.files.filter((file) => first.includes(file.uri)), { signal });
    await this.#fetch(parts(edition), { signal, onProgress });
    await this.#shelf.put(EDITION, new Blob([JSON.stringify(edition)]), this.#shelf.lasting);
  }

  // Fetch the other pages, and say whether the site now works offline.
  async fetchRest(edition) {
    if (!this.#shelf.lasting || !(await this.#shelf.serve())) return false;
    const urgency = ({ uri }) => 2 * uri.startsWith("assets/") + uri.startsWith(`${lang}/`);
    await this.#fetch([...edition.files].sort((one, other) => urgency(other) - urgency(one)));
    // A later edition may be arriving, here or in another tab, and its files must stay.
    const latest = await this.published().catch(() => {});
    if (same(edition, latest)) await this.#shelf.keepOnly([EDITION, ...edition.files].map((file) => file.uri));
    return this.#shelf.lasting;
  }

  async json(uri) {
    return (await this.#shelf.find({ uri })).json();
  }

  // Python's files, as blobs by name.
  async python(edition) {
    const pieces = {};
    for (const file of parts(edition)) (pieces[file.part] ??= []).push(await (await this.#shelf.find(file)).blob());
    const inflate = async ([name, blobs]) => {
      const stream = new Blob(blobs).stream().pipeThrough(new DecompressionStream("gzip"));
      return [name, await new Response(stream).blob()];
    };
    return Object.fromEntries(await Promise.all(Object.entries(pieces).map(inflate)));
  }

  async #fetch(files, { signal, onProgress } = {}) {
    const queue = await this.#shelf.missing(files);
    const total = weight(queue);
    let fetched = 0;
    const one = async (file) => {
      const blob = await download(file, { signal, onBytes: (bytes) => onProgress?.((fetched += bytes), total) });
      if (file.part && blob.size !== file.size) throw new Unreachable(); // a login page, again
      await this.#shelf.put(file, blob);
    };
    const lane = async () => {
      try {
        while (queue.length) await one(queue.shift());
      } finally {
        queue.length = 0; // one failure stops the other lanes too
      }
    };
    const failure = (await Promise.allSettled(Array.from({ length: LANES }, lane))).find((end) => end.reason);
    if (failure) throw failure.reason;
  }
}
