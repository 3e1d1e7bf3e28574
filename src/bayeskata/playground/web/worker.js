// Python, off the page's thread. It gets all its files from the page, and fetches nothing.
import { loadPyodide } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { info } from "pyodide/pyodide-lock.json";
import { Signals } from "./worker/signals.js";

const MOST_MEMORY = 600e6; // Python itself, and the 512 MB that the terminal allows a student
const WASM_PAGE = 65536;
const UNPACK = `
import compression.zstd, pathlib, shutil, sys

packed = pathlib.Path("/libraries.zst")
pathlib.Path("/libraries.zip").write_bytes(compression.zstd.decompress(packed.read_bytes()))
packed.unlink()
shutil.unpack_archive("/course.zip", "/course")
sys.path += ["/course", "/libraries.zip"]
`;

const signals = new Signals();
let jobs;

// Python then gets a MemoryError, before the browser would close the tab.
function limitMemory() {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (pages) {
    if (this.buffer.byteLength + pages * WASM_PAGE > MOST_MEMORY) throw new RangeError("Out of memory");
    return grow.call(this, pages);
  };
}

function wind(signal, seconds, loading) {
  signals.wind(signal, seconds);
  postMessage({ alarm: { seconds, loading } });
}

async function start({ wasm, stdlib, libraries, course }) {
  limitMemory();
  self.fetch = async (url) =>
    String(url).endsWith(".wasm")
      ? new Response(wasm, { headers: { "Content-Type": "application/wasm" } })
      : new Response(stdlib);
  const pyodide = await loadPyodide({
    createPyodideModule,
    indexURL: `${location.origin}/`,
    lockFileContents: { info, packages: {} },
    env: { PYTHONDONTWRITEBYTECODE: "1" },
  });
  for (const [path, blob] of [["/libraries.zst", libraries], ["/course.zip", course]]) {
    pyodide.FS.writeFile(path, new Uint8Array(await blob.arrayBuffer()), { canOwn: true });
  }
  pyodide.runPython(UNPACK);
  jobs = pyodide.pyimport("bayeskata.playground.inside.jobs").Jobs("/course", wind);
  pyodide.setInterruptBuffer(signals);
}

onmessage = async ({ data: { files, job, request, ticket } }) => {
  const tell = (news) => postMessage({ news: JSON.parse(news) });
  try {
    if (files) await start(files);
    else signals.during(ticket, () => jobs.do(job, JSON.stringify(request), tell));
    postMessage({ done: true });
  } catch (error) {
    postMessage({ error: String(error) });
  }
};
