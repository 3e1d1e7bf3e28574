// Records kept in this browser, under the address of the course.
import { root } from "./page.js";

const PREFIX = `bayeskata ${root} `;
const ERASED = `${PREFIX}erased`;
const FORMATS = { results: 2 }; // by the first word of a record's name; the others are at 1

const formatOf = (name) => FORMATS[name.split(" ")[0]] ?? 1;

export class Records {
  #unstored = new Map(); // what the browser would not take, for as long as the page is open
  #writable;

  // Tried only once: each try is a change for the other tabs to hear.
  get writable() {
    return (this.#writable ??= store("probe", {}) && store("probe", null));
  }

  // The names of the records that closing the page would lose.
  get unstored() {
    return [...this.#unstored.keys()].filter((name) => this.#unstored.get(name));
  }

  // A record of an earlier format comes as it is.
  read(name) {
    if (this.#unstored.has(name)) return this.#unstored.get(name);
    const record = stored(name);
    return record?.format <= formatOf(name) ? record : null;
  }

  // null removes the record. Says whether the browser took it.
  write(name, value, lasting = true) {
    const record = value && { ...value, format: formatOf(name) };
    const kept = lasting && store(name, record);
    if (kept) this.#unstored.delete(name);
    else this.#unstored.set(name, record);
    return kept;
  }

  erase() {
    this.#unstored.clear();
    try {
      for (const key of Object.keys(localStorage)) if (key.startsWith(PREFIX)) localStorage.removeItem(key);
      localStorage.setItem(ERASED, "now"); // for the other tabs to hear
      localStorage.removeItem(ERASED);
    } catch {
      // Storage is closed to this page, so there is nothing in it.
    }
  }

  // Another tab has changed the records, or erased them all.
  listen(onChange, onErase = onChange) {
    addEventListener("storage", ({ key, newValue }) => {
      if (key === null || (key === ERASED && newValue)) {
        this.#unstored.clear();
        onErase();
      } else if (key.startsWith(PREFIX)) onChange();
    });
    // A page that comes back from the browser's history has heard nothing meanwhile.
    addEventListener("pageshow", ({ persisted }) => persisted && onErase());
  }
}

function stored(name) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + name));
  } catch {
    return null;
  }
}

function store(name, record) {
  if (stored(name)?.format > formatOf(name)) return false; // a newer site wrote it
  try {
    if (record) localStorage.setItem(PREFIX + name, JSON.stringify(record));
    else localStorage.removeItem(PREFIX + name);
    return true;
  } catch {
    return false;
  }
}
