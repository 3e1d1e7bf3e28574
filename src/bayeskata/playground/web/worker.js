// Python, off the page's thread. It gets all its files from the page, and fetches nothing.
import { loadPyodide } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { info } from "pyodide/pyodide-lock.json";

const RING_AGAIN_MS = 100;

// Pyodide has no timers, but it keeps looking at index 0 of this "buffer" for a signal.
const alarm = {
  due: Infinity,
  signal: 0,
  get 0() {
    if (performance.now() < this.due) return 0;
    this.due = performance.now() + RING_AGAIN_MS;
    return this.signal;
  },
  set 0(_) {},
};

function wind(signal, seconds, loading) {
  Object.assign(alarm, { signal, due: seconds ? performance.now() + 1000 * seconds : Infinity });
  postMessage({ alarm: { seconds, loading } });
}

async function start({ wasm, stdlib, libraries, course }) {
  self.fetch = async (url) =>
    String(url).endsWith(".wasm")
      ? new Response(wasm, { headers: { "Content-Type": "application/wasm" } })
      : new Response(stdlib);
  const pyodide = await loadPyodide({
    createPyodideModule,
    indexURL: `${location.origin}/`,
    lockFileContents: { info, packages: {} },
    env: { PYTHONDONTWRITEBYTECODE: "1", PYTHONPATH: "/course:/libraries.zip" },
    fsInit: async (FS) => {
      FS.mkdir("/course");
      FS.writeFile("/libraries.zip", new Uint8Array(await libraries.arrayBuffer()), { canOwn: true });
    },
  });
  pyodide.unpackArchive(await course.arrayBuffer(), "zip", { extractDir: "/course" });
  const bench = pyodide.pyimport("bayeskata.playground.inside.attempt").Bench("/course", wind);
  pyodide.setInterruptBuffer(alarm);
  return bench;
}

let bench;
onmessage = async ({ data: { files, request } }) => {
  try {
    if (files) bench = await start(files);
    else bench.run(JSON.stringify(request), (news) => postMessage({ news: JSON.parse(news) }));
    postMessage({ done: true });
  } catch (error) {
    postMessage({ error: String(error) });
  }
};
