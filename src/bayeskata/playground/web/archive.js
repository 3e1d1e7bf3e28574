// A student's work as a zip of katas/NN_name/name.py, as `bayeskata grade` takes it.
import { strToU8, unzipSync, zipSync } from "fflate";

const LARGEST_ZIP = 20e6;
const LARGEST_FILE = 200e3;
// A zipped workspace also holds stubs and solutions, under the same names as the work.
const NOT_THE_WORK = /(^|\/)(\.bayeskata|__MACOSX|solutions)\//;

// `word` names one of the page's messages.
export class Refusal extends Error {
  constructor(word, fields) {
    super(word);
    Object.assign(this, { word, fields });
  }
}

export function pack(sources) {
  const entries = Object.entries(sources).map(([path, source]) => [path, strToU8(source)]);
  return new Blob([zipSync(Object.fromEntries(entries))], { type: "application/zip" });
}

// The source of each of these katas that a zip holds, by name. One .py file will do too.
export async function unpack(file, katas) {
  if (file.size > LARGEST_ZIP) throw new Refusal("tooLarge", { file: file.name, size: LARGEST_ZIP });
  const kataOf = (entry) => {
    const path = entry.replaceAll("\\", "/");
    const name = path.split("/").pop().toLowerCase();
    return !NOT_THE_WORK.test(path) && katas.find((kata) => name === `${kata}.py`);
  };
  let unpacked = 0;
  const filter = ({ name, originalSize }) => {
    if (!kataOf(name)) return false;
    if (originalSize > LARGEST_FILE) throw new Refusal("tooLarge", { file: name, size: LARGEST_FILE });
    if ((unpacked += originalSize) > LARGEST_ZIP) throw new Refusal("tooLarge", { file: file.name, size: LARGEST_ZIP });
    return true;
  };

  const sources = {};
  for (const [path, bytes] of Object.entries(await entries(file, filter))) {
    const source = decoded(path, bytes);
    if ((sources[kataOf(path)] ??= source) !== source) throw new Refusal("ambiguous", { file: `${kataOf(path)}.py` });
  }
  if (!Object.keys(sources).length) throw new Refusal("noKata", { file: file.name });
  return sources;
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
