// A student's work as a zip of katas/NN_name/name.py, as `bayeskata grade` takes it.
import { strToU8, unzipSync, zipSync } from "fflate";
import { Refusal, size } from "../shared/page.js";

const LARGEST_ZIP = 20e6;
const LARGEST_FILE = 200e3;
// A zipped workspace also holds stubs and solutions, under the same names as the work.
const NOT_THE_WORK = /(^|\/)(\.bayeskata|__MACOSX|solutions)\//;
// What a browser or a file manager adds to a name that is taken: " (1)", "-2", " - Copie".
const COPY = /([ _-]*(\(\d+\)|\d+|copy|copie))*\.py$/;

export function pack(sources) {
  const entries = Object.entries(sources).map(([path, source]) => [path, strToU8(source)]);
  return new Blob([zipSync(Object.fromEntries(entries))], { type: "application/zip" });
}

// The source of each of these katas that a zip holds, by name. One .py file will do too.
export async function unpack(file, katas) {
  if (file.size > LARGEST_ZIP) throw new Refusal("tooLarge", { file: file.name, size: size(LARGEST_ZIP) });
  let unpacked = 0;
  const filter = ({ name, originalSize }) => {
    if (!kataOf(name, katas)) return false;
    if (originalSize > LARGEST_FILE) throw new Refusal("tooLarge", { file: name, size: size(LARGEST_FILE) });
    if ((unpacked += originalSize) > LARGEST_ZIP) throw new Refusal("tooLarge", { file: file.name, size: size(LARGEST_ZIP) });
    return true;
  };

  const found = Object.entries(await entries(file, filter));
  const sources = {};
  for (const kata of katas) {
    const all = found.filter(([path]) => kataOf(path, katas) === kata);
    const named = all.filter(([path]) => fileName(path) === `${kata}.py`); // a copy gives way to it
    const texts = new Set((named.length ? named : all).map(([path, bytes]) => decoded(path, bytes)));
    if (texts.size > 1) throw new Refusal("ambiguous", { file: `${kata}.py` });
    if (texts.size) [sources[kata]] = texts;
  }
  if (!Object.keys(sources).length) throw new Refusal("noKata", { file: file.name });
  return sources;
}

const fileName = (path) => path.split(/[\\/]/).pop().toLowerCase();

function kataOf(path, katas) {
  if (NOT_THE_WORK.test(path.replaceAll("\\", "/"))) return undefined;
  const named = (name) => katas.find((kata) => name === `${kata}.py`);
  return named(fileName(path)) ?? named(fileName(path).replace(COPY, ".py"));
}

async function entries(file, filter) {
  try {
    const bytes = new Uint8Array(await file.arrayBuffer());
    if (!/\.py$/i.test(file.name)) return unzipSync(bytes, { filter });
    return filter({ name: file.name, originalSize: file.size }) ? { [file.name]: bytes } : {};
  } catch (error) {
    throw error instanceof Refusal ? error : new Refusal("notAZip", { file: file.name });
  }
}

function decoded(file, bytes) {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes).replace(/\r\n?/g, "\n");
  } catch {
    throw new Refusal("notUtf8", { file });
  }
}
