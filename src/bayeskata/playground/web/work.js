// What a student has written, kept in this browser under the address of the course.
const FORMAT = 1;
const VERSIONS_KEPT = 10;

export class Work {
  #prefix;
  #unstored = new Map();
  onStored = () => {};

  constructor(root) {
    this.#prefix = `bayeskata ${root} `;
  }

  // Whether closing the page would lose something.
  get atRisk() {
    return [...this.#unstored].some(([name, value]) => value && /^(file|versions)/.test(name));
  }

  get writable() {
    return this.#store("probe", {}) && this.#store("probe", null);
  }

  read(name) {
    if (this.#unstored.has(name)) return this.#unstored.get(name);
    const record = this.#stored(name);
    return record?.format === FORMAT ? record : null;
  }

  write(name, value, store = true) {
    const stored = store && this.#store(name, value);
    if (stored) this.#unstored.delete(name);
    else this.#unstored.set(name, value);
    this.onStored();
    return stored;
  }

  // A file is {source, stub}, where `stub` names the edition that it began from; or null.
  file(kata) {
    return this.read(`file ${kata}`);
  }

  save(kata, file, store = true) {
    this.write(`file ${kata}`, file, store);
  }

  get versions() {
    return this.read("versions")?.versions ?? [];
  }

  // Put these files in place. Returns the version that undoes it, if anything changed.
  replace(files, cause) {
    const changed = Object.keys(files).filter((kata) => files[kata]?.source !== this.file(kata)?.source);
    if (!changed.length) return null;
    const version = { cause, time: Date.now(), files: Object.fromEntries(changed.map((kata) => [kata, this.file(kata)])) };
    // What is stored is overwritten only once its copy is stored too.
    const safe = this.write("versions", { versions: [version, ...this.versions].slice(0, VERSIONS_KEPT) });
    for (const kata of changed) this.save(kata, files[kata], safe);
    return version;
  }

  erase() {
    this.#unstored.clear();
    try {
      for (const key of Object.keys(localStorage)) if (key.startsWith(this.#prefix)) localStorage.removeItem(key);
    } catch {
      // Storage is closed to this page, so there is nothing in it.
    }
  }

  #stored(name) {
    try {
      return JSON.parse(localStorage.getItem(this.#prefix + name));
    } catch {
      return null;
    }
  }

  #store(name, value) {
    if (this.#stored(name)?.format > FORMAT) return false; // a newer site wrote it
    try {
      if (value) localStorage.setItem(this.#prefix + name, JSON.stringify({ ...value, format: FORMAT }));
      else localStorage.removeItem(this.#prefix + name);
      return true;
    } catch {
      return false;
    }
  }
}
