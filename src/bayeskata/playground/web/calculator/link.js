// A question as the end of an address, which no server sees. `end` shows that a link is whole.
import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";

export const LARGEST_FILE = 5e6;
const LONGEST_PACKED = 30_000;

export const base64 = (bytes) => btoa(strFromU8(bytes, true));

// `file` is {name, bytes}. Returns the link, and whether the file fits in it.
export function write({ table, file, ...fields }) {
  const link = new URLSearchParams(Object.entries(fields).filter(([, value]) => value));
  if (table) link.set("table", JSON.stringify(table));
  const packed = file && base64(deflateSync(file.bytes));
  const whole = !file || packed.length <= LONGEST_PACKED;
  if (file && whole) Object.entries({ file: file.name, size: file.bytes.length, packed }).forEach((pair) => link.set(...pair));
  return { hash: `#${link}&end`, whole };
}

// Throws if the link is damaged: half a question would be answered as if it were whole.
export function read(hash) {
  const { end, table, file, size, packed, ...fields } = Object.fromEntries(new URLSearchParams(hash.slice(1)));
  if (end === undefined || size > LARGEST_FILE) throw new SyntaxError();
  const rows = table && JSON.parse(table).map((row) => row.map(String));
  if (rows && !(rows[0].length >= 3 && rows.every((row) => row.length === rows[0].length))) throw new SyntaxError();
  const bytes = file && inflateSync(strToU8(atob(packed), true), { out: new Uint8Array(Number(size)) });
  return { ...fields, table: rows, file: file && { name: file, bytes } };
}
